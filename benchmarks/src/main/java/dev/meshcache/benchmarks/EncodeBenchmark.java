package dev.meshcache.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.benchmarks.parsers.DirectEncoder;
import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.rig.Folders;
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
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A level's first import with BC textures, beside the calls into stb that it takes. */
public class EncodeBenchmark extends Defaults {
  /** An empty cache. */
  @State(Scope.Benchmark)
  public static class Importing {
    private List<Path> files;
    private Path directory;
    private @Nullable ModelCache cache;

    @Setup
    public void choose() throws Exception {
      files =
          Arrays.stream(TexturedLevel.get().names("meshcache-bc"))
              .map(Settings.level()::resolve)
              .toList();
    }

    @Setup(Level.Invocation)
    public void makeDirectory() throws IOException {
      directory = Folders.scratch();
    }

    @TearDown(Level.Invocation)
    public void close() throws IOException {
      try (ModelCache used = requireNonNull(cache)) {
        check(used.keys().size() == files.size(), "not every model was stored");
      }
      Folders.delete(directory);
    }
  }

  /** The level's distinct images, already read, largest first. */
  @State(Scope.Benchmark)
  public static class Images {
    private List<DirectEncoder> jobs;

    @Setup
    public void find() throws Exception {
      TexturedLevel level = TexturedLevel.get();
      Parser sources = Parser.of("meshcache", Settings.level(), level.cache("meshcache"));
      Map<String, DirectEncoder> distinct = new HashMap<>();
      for (Object model : sources.readAll(level.names("meshcache-bc"))) {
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
  }

  @Benchmark
  public Object firstImport(Importing state) {
    state.cache =
        ModelCache.builder(state.directory)
            .assetRoot(Settings.level())
            .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.BC))
            .open();
    return state.cache.preload(state.files).join();
  }

  @Benchmark
  public long direct(Images images) {
    return images.jobs.stream().mapToLong(DirectEncoder::run).sum();
  }

  @Benchmark
  public long directOnAllCores(Images images) {
    AtomicInteger next = new AtomicInteger();
    // Each takes the next job, so that no thread is left with the large ones.
    return images.jobs.parallelStream()
        .mapToLong(any -> images.jobs.get(next.getAndIncrement()).run())
        .sum();
  }
}
