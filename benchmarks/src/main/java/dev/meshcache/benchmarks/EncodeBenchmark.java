package dev.meshcache.benchmarks;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.parsers.DirectEncoder;
import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.rig.FirstImport;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.loader.internal.texture.TextureUses;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/** A level's first import with BC textures, beside the library calls that it takes. */
public class EncodeBenchmark extends InTurns {
  /** The calls on one thread or on all, or an import into a kind of segment. */
  @Param("direct+parallel+PLAIN+CHRONICLE")
  public String sides = "";

  private Turns turns;
  private long encodedBytes = -1;
  private List<Path> files;
  // The level's distinct images, already read, largest first.
  private List<DirectEncoder> jobs;

  @Setup
  public void findImages() throws Exception {
    TexturedLevel level = TexturedLevel.get();
    String[] names = level.names("meshcache-bc");
    files = Arrays.stream(names).map(Settings.level()::resolve).toList();
    Parser sources = Parser.of("meshcache", Settings.level(), level.cache("meshcache"));
    Map<String, DirectEncoder> distinct = new HashMap<>();
    for (Object model : sources.readAll(names)) {
      TextureUses.Split split = TextureUses.split(((Model) model).toData());
      for (int i = 0; i < split.files().size(); i++) {
        Image image = split.model().images().get(split.files().get(i));
        TextureUse use = split.uses().get(i);
        distinct.put(image.contentId() + " " + use, new DirectEncoder(image.bytes(), use));
      }
    }
    sources.release();
    jobs =
        distinct.values().stream()
            .sorted(Comparator.comparingInt(job -> -job.file().limit()))
            .toList();
    turns =
        new Turns(
            sides,
            side ->
                switch (side) {
                  case "direct" -> () -> encode(jobs.stream());
                  case "parallel" -> () -> encode(jobs.parallelStream());
                  default -> () -> importAll(SegmentKind.valueOf(side));
                });
  }

  @Benchmark
  public void firstImport(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  private double encode(Stream<DirectEncoder> threads) {
    AtomicInteger next = new AtomicInteger();
    long start = System.nanoTime();
    // Each takes the next job, so that no thread is left with the large ones.
    long bytes = threads.mapToLong(any -> jobs.get(next.getAndIncrement()).run()).sum();
    long nanos = System.nanoTime() - start;
    check(encodedBytes < 0 || bytes == encodedBytes, "the direct calls disagree");
    encodedBytes = bytes;
    return (double) nanos;
  }

  private double importAll(SegmentKind kind) throws IOException {
    ImportOptions options = ImportOptions.DEFAULT.withTextures(TextureTarget.BC);
    return new FirstImport(Settings.level(), files, options, kind).byPreload();
  }
}
