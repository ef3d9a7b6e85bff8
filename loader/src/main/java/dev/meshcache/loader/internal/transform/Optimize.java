package dev.meshcache.loader.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.codec.IndexCodec;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Welds equal vertices, orders triangle lists for the vertex cache and then for overdraw, and
 * orders vertices as they are fetched. Other modes keep their drawing order. Primitives that draw
 * much the same vertices of the same streams go on sharing them.
 */
public final class Optimize {
  /** Changes when this step would give other output. */
  public static final String VERSION = "optimize/2";

  // How much worse the vertex cache may fare for the sake of less overdraw.
  private static final float OVERDRAW_THRESHOLD = 1.05f;

  // Streams of its own let a primitive have narrow indices and tight bounds, which is worth this.
  private static final double MAX_GROWTH = 1.25;

  private record Streams(List<Attribute> attributes, List<MorphTarget> targets) {}

  private Optimize() {}

  public static ModelData apply(ModelData data, StreamBudget budget) {
    Scratch memory = Scratch.forJob();
    Map<Streams, Map<GeometryKey, Geometry>> groups = new LinkedHashMap<>();
    for (MeshData mesh : data.meshes()) {
      for (PrimitiveData primitive : mesh.primitives()) {
        Geometry geometry = primitive.geometry();
        // A point cloud would only gain indices.
        if (geometry.vertexCount() > 0
            && (geometry.mode() != PrimitiveMode.POINTS || geometry.isIndexed())) {
          groups
              .computeIfAbsent(
                  new Streams(geometry.attributes(), geometry.morphTargets()),
                  added -> new LinkedHashMap<>())
              .putIfAbsent(new GeometryKey(geometry), geometry);
        }
      }
    }
    Map<GeometryKey, Geometry> done = new HashMap<>();
    for (Map<GeometryKey, Geometry> group : groups.values()) {
      List<Geometry> all = List.copyOf(group.values());
      for (List<Geometry> together :
          overlap(all) ? List.of(all) : all.stream().map(List::of).toList()) {
        optimize(together, memory, budget, done);
      }
    }
    return Primitives.map(data, geometry -> done.getOrDefault(new GeometryKey(geometry), geometry));
  }

  /** Returns whether copies of the vertices that each uses would much outgrow their streams. */
  private static boolean overlap(List<Geometry> geometries) {
    double most = geometries.get(0).vertexCount() * MAX_GROWTH;
    long copies = 0;
    for (int i = 0; geometries.size() > 1 && i < geometries.size() && copies <= most; i++) {
      Geometry geometry = geometries.get(i);
      List<int[]> lists = Primitives.levels(geometry).stream().map(Topology::indices).toList();
      copies += Vertices.renumber(lists, geometry.vertexCount()).length;
    }
    return copies > most;
  }

  /** Gives geometries of the same streams one set of new ones. */
  private static void optimize(
      List<Geometry> geometries,
      Scratch memory,
      StreamBudget budget,
      Map<GeometryKey, Geometry> done) {
    Geometry first = geometries.get(0);
    List<int[]> lists = new ArrayList<>();
    IdentityHashMap<Geometry, int[]> listOf = new IdentityHashMap<>();
    for (Geometry geometry : geometries) {
      for (Geometry level : Primitives.levels(geometry)) {
        if (!listOf.containsKey(level)) {
          // Wider indices are paid for when the result is measured.
          budget.spendOnIndices(Topology.length(level), level.indexType());
          int[] list = isTriangleList(level) ? Topology.list(level) : Topology.indices(level);
          lists.add(list);
          listOf.put(level, list);
        }
      }
    }
    List<int[]> triangles =
        listOf.keySet().stream().filter(Optimize::isTriangleList).map(listOf::get).toList();
    Vertices.weld(first, lists);
    for (int[] list : triangles) {
      int[] used = Vertices.renumber(List.of(list), first.vertexCount());
      try (Arena arena = new Arena()) {
        reorder(list, Vertices.positions(first.attribute("POSITION"), used, arena));
      }
      Arrays.setAll(list, i -> used[list[i]]);
    }
    int[] order = Vertices.renumber(lists, first.vertexCount());
    triangles.forEach(Optimize::alignCorners);
    budget.spendOnVertices(first, order.length);
    List<Attribute> attributes = Vertices.pick(first.attributes(), order, memory);
    List<MorphTarget> targets =
        Primitives.mapTargets(first, streams -> Vertices.pick(streams, order, memory));
    for (Geometry geometry : geometries) {
      // Renumbering may bring in the value that restarts a primitive, where none was before.
      IndexType width =
          IndexType.fitting(Math.max(0, order.length - 1)) == IndexType.UINT32
              ? IndexType.UINT32
              : Topology.width(geometry, order.length);
      done.put(
          new GeometryKey(geometry),
          Primitives.rebuild(
              geometry,
              attributes,
              targets,
              level ->
                  Geometry.builder()
                      .mode(level.mode())
                      .indices(width, requireNonNull(listOf.get(level)))));
    }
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
