package dev.meshcache.benchmarks.rig;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** As many small GLB files as the stock has small models, and a cache that holds them. */
public record PropFiles(Path directory) {
  public static PropFiles get() throws Exception {
    return new PropFiles(Fixtures.get(Fixtures.PROP_FILES));
  }

  public Path[] paths(MeshKey[] keys) {
    return Arrays.stream(keys).map(key -> directory.resolve(key.text)).toArray(Path[]::new);
  }

  public ModelCache open() {
    return ModelCache.builder(directory.resolve("cache"))
        .assetRoot(directory)
        .segments(SegmentKind.PLAIN)
        .open();
  }

  void write() throws IOException {
    Path[] files = paths(Stock.props());
    Files.createDirectories(files[0].getParent());
    for (int i = 0; i < files.length; i++) {
      Files.write(files[i], GlbBytes.of(Streams.random(1024, i)).array());
    }
    try (ModelCache cache = open()) {
      cache.preload(List.of(files)).join();
    }
  }
}
