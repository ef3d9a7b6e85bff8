package dev.meshcache.benchmarks;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.benchmarks.parsers.DirectEncoder;
import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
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
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;

/**
 * A level's first import with BC textures, beside the library calls that it takes. They take turns
 * within each iteration, since a machine's speed moves by more than the goal. The gauges are the
 * times.
 */
@BenchmarkMode(Mode.SingleShotTime)
public class EncodeBenchmark extends Defaults {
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
  }

  @Benchmark
  public void inTurns() throws IOException {
    long start = System.nanoTime();
    long bytes = jobs.stream().mapToLong(DirectEncoder::run).sum();
    Gauges.nanos("direct", (double) (System.nanoTime() - start));

    AtomicInteger next = new AtomicInteger();
    start = System.nanoTime();
    // Each takes the next job, so that no thread is left with the large ones.
    long again =
        jobs.parallelStream().mapToLong(any -> jobs.get(next.getAndIncrement()).run()).sum();
    Gauges.nanos("parallel", (double) (System.nanoTime() - start));
    check(bytes == again, "the direct calls disagree");

    Path directory = Folders.scratch();
    start = System.nanoTime();
    try (ModelCache cache =
        ModelCache.builder(directory)
            .assetRoot(Settings.level())
            .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.BC))
            .open()) {
      cache.preload(files).join();
      Gauges.nanos("import", (double) (System.nanoTime() - start));
      check(cache.keys().size() == files.size(), "not every model was stored");
    }
    Folders.delete(directory);
  }
}
