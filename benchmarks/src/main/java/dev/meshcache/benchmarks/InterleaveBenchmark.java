package dev.meshcache.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.VertexLayout;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Hills;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;

/** {@code copyVerticesTo} beside the loop over {@code getFloat} that an adapter would write. */
public class InterleaveBenchmark extends InTurns {
  private static final VertexLayout LAYOUT =
      VertexLayout.EMPTY
          .with("POSITION", ComponentType.FLOAT, 3, false)
          .with("NORMAL", ComponentType.FLOAT, 3, false)
          .with("TEXCOORD_0", ComponentType.FLOAT, 2, false)
          .with("COLOR_0", ComponentType.UNSIGNED_BYTE, 4, true);

  private Path folder;
  private Turns turns;

  @Setup
  public void fill() throws Exception {
    folder = Folders.scratch();
    Hills.write(folder.resolve("hills.glb"), false);
    turns = new Turns("layout/floats+loop/floats+layout/quantised+loop/quantised", this::side);
  }

  @Benchmark
  public void copy(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  @TearDown
  public void delete() throws Exception {
    Folders.delete(folder);
  }

  private Turns.Side side(String name) {
    ImportOptions options = ImportOptions.DEFAULT.withQuantize(name.endsWith("quantised"));
    Geometry geometry;
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("cache"))
            .assetRoot(folder)
            .importOptions(options)
            .open()) {
      geometry =
          cache
              .loadModel(folder.resolve("hills.glb"))
              .meshes()
              .get(0)
              .primitives()
              .get(0)
              .geometry();
    }
    ByteBuffer target = Streams.direct(geometry.vertexCount() * LAYOUT.stride());
    ByteBuffer looped = Streams.direct(target.limit());
    geometry.copyVerticesTo(LAYOUT, target, 0);
    loop(geometry, looped);
    check(target.equals(looped), "the vertices differ");
    boolean layout = Turns.contender(name).equals("layout");
    return () -> {
      long start = System.nanoTime();
      if (layout) {
        geometry.copyVerticesTo(LAYOUT, target, 0);
      } else {
        loop(geometry, target);
      }
      return (double) (System.nanoTime() - start);
    };
  }

  private static void loop(Geometry geometry, ByteBuffer target) {
    Attribute positions = requireNonNull(geometry.attribute("POSITION"));
    Attribute normals = requireNonNull(geometry.attribute("NORMAL"));
    Attribute uvs = requireNonNull(geometry.attribute("TEXCOORD_0"));
    Attribute colors = requireNonNull(geometry.attribute("COLOR_0"));
    for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
      int at = vertex * LAYOUT.stride();
      int color = 0xFF << 24;
      for (int i = 0; i < 3; i++) {
        target.putFloat(at + 4 * i, positions.getFloat(vertex, i));
        target.putFloat(at + 12 + 4 * i, normals.getFloat(vertex, i));
        color |= (int) Math.rint(colors.getFloat(vertex, i) * 255.0) << (8 * i);
      }
      target.putFloat(at + 24, uvs.getFloat(vertex, 0)).putFloat(at + 28, uvs.getFloat(vertex, 1));
      target.putInt(at + 32, color);
    }
  }
}
