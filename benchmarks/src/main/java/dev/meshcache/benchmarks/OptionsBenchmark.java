package dev.meshcache.benchmarks;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Primitive;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Imports;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.loader.ModelCache;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/** Opens a cache, restores the user's models and copies or decodes each mesh's streams once. */
public class OptionsBenchmark extends InTurns {
  /** Names of {@link Imports#FLAGS}. */
  @Param("default+all+smallest")
  public String sides = "";

  private final Map<String, Long> packBytes = new HashMap<>();
  private List<Path> files;
  private ByteBuffer staging = Streams.direct(0);
  private Turns turns;

  @Setup
  public void choose() throws Exception {
    files = Survey.get().files().stream().map(Settings.models()::resolve).toList();
    turns = new Turns(sides, this::side);
  }

  @Benchmark
  public void restore(IterationParams iteration) throws Exception {
    turns.round(iteration);
    packBytes.forEach((options, bytes) -> Gauges.bytes(options + " pack", bytes.doubleValue()));
  }

  private Turns.Side side(String options) throws Exception {
    Path fixture = Fixtures.get(Fixtures.cache(options));
    packBytes.put(options, Folders.bytes(fixture.resolve("pack")));
    return () -> {
      long start = System.nanoTime();
      try (ModelCache cache = Imports.open(options, fixture)) {
        copyAll(cache);
        return (double) (System.nanoTime() - start);
      }
    };
  }

  private void copyAll(ModelCache opened) {
    for (Path file : files) {
      for (Mesh mesh : opened.loadModel(file).meshes()) {
        for (Primitive primitive : mesh.primitives()) {
          // A view would be decoded once and then shared by all later invocations.
          Geometry geometry = primitive.geometry();
          geometry.copyIndicesTo(room(geometry.indexCount() * geometry.indexType().bytes()), 0);
          for (Attribute attribute : geometry.attributes()) {
            attribute.copyTo(room(attribute.byteSize()), 0);
          }
        }
      }
    }
  }

  private ByteBuffer room(int bytes) {
    if (staging.capacity() < bytes) {
      staging = Streams.direct(bytes);
    }
    return staging;
  }
}
