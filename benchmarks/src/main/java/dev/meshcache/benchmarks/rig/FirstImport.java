package dev.meshcache.benchmarks.rig;

import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Times opening an empty cache and importing files into it, in nanoseconds. */
public record FirstImport(Path root, List<Path> files, ImportOptions options, SegmentKind kind) {
  public double byLoadModel() throws IOException {
    return time(cache -> files.forEach(cache::loadModel));
  }

  public double byPreload() throws IOException {
    return time(cache -> cache.preload(files).join());
  }

  private double time(Consumer<ModelCache> imports) throws IOException {
    Path directory = Folders.scratch();
    long nanos;
    long start = System.nanoTime();
    try (ModelCache cache =
        ModelCache.builder(directory)
            .assetRoot(root)
            .importOptions(options)
            .segments(kind)
            .open()) {
      imports.accept(cache);
      nanos = System.nanoTime() - start;
      if (cache.keys().size() != files.size()) {
        throw new IllegalStateException("not every model was stored");
      }
    }
    Folders.delete(directory);
    return (double) nanos;
  }
}
