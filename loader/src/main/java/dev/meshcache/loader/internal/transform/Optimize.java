package dev.meshcache.loader.internal.transform;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.codec.IndexCodec;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Welds equal vertices, orders triangle lists for the vertex cache and then for overdraw, and
 * orders vertices as they are fetched. Other modes keep their drawing order.
 */
public final class Optimize {
  // How much worse the vertex cache may fare for the sake of less overdraw.
  private static final float OVERDRAW_THRESHOLD = 1.05f;

  private Optimize() {}

  public static ModelData apply(ModelData data) {
    Scratch memory = Scratch.onHeap();
    return Primitives.map(data, geometry -> optimize(geometry, memory));
  }

  private static Geometry optimize(Geometry geometry, Scratch memory) {
    // A point cloud would only gain indices.
    if (geometry.vertexCount() == 0
        || (geometry.mode() == PrimitiveMode.POINTS && !geometry.isIndexed())) {
      return geometry;
    }
    List<Geometry> levels = new ArrayList<>(List.of(geometry));
    geometry.lods().forEach(lod -> levels.add(lod.geometry()));
    List<int[]> lists =
        levels.stream()
            .map(level -> isTriangleList(level) ? Topology.list(level) : Topology.indices(level))
            .toList();
    Vertices.weld(geometry, lists);
    int[] welded = Vertices.renumber(lists, geometry.vertexCount());
    try (Arena arena = new Arena()) {
      FloatBuffer positions = Vertices.positions(geometry.attribute("POSITION"), welded, arena);
      for (int i = 0; i < levels.size(); i++) {
        if (isTriangleList(levels.get(i))) {
          reorder(lists.get(i), positions);
        }
      }
    }
    int[] order = Vertices.renumber(lists, welded.length);
    Arrays.setAll(order, i -> welded[order[i]]);
    for (int i = 0; i < levels.size(); i++) {
      if (isTriangleList(levels.get(i))) {
        alignCorners(lists.get(i));
      }
    }
    // Renumbering may bring in the value that restarts a primitive, where none was before.
    IndexType width =
        IndexType.fitting(Math.max(0, order.length - 1)) == IndexType.UINT32
            ? IndexType.UINT32
            : Topology.width(geometry, order.length);
    return Primitives.rebuild(
        geometry,
        Vertices.pick(geometry.attributes(), order, memory),
        Primitives.mapTargets(geometry, streams -> Vertices.pick(streams, order, memory)),
        level ->
            Geometry.builder().mode(level.mode()).indices(width, lists.get(levels.indexOf(level))));
  }

  private static boolean isTriangleList(Geometry geometry) {
    return geometry.mode() == PrimitiveMode.TRIANGLES;
  }

  static void reorder(int[] triangles, FloatBuffer positions) {
    try (Arena arena = new Arena()) {
      IntBuffer indices = arena.copyOf(triangles);
      Meshoptimizer meshopt = Meshoptimizer.get();
      meshopt.optimizeVertexCache(indices, positions.limit() / 3);
      meshopt.optimizeOverdraw(indices, positions, OVERDRAW_THRESHOLD);
      indices.get(0, triangles);
    }
  }

  static void alignCorners(int[] triangles) {
    try (Arena arena = new Arena()) {
      IntBuffer indices = arena.copyOf(triangles);
      IndexCodec.alignCorners(indices);
      indices.get(0, triangles);
    }
  }
}
