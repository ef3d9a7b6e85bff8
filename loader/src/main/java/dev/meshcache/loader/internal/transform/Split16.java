package dev.meshcache.loader.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.internal.bytes.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts each primitive of more than 65,535 vertices into several of the same mesh and material, in
 * drawing order, and narrows the rest. The pieces of strips, fans and loops are lists.
 */
public final class Split16 {
  // Indices then end at 65,534, short of the value that restarts a primitive.
  private static final int MAX_VERTICES = 0xFFFF;

  private Split16() {}

  public static ModelData apply(ModelData data, StreamBudget budget) {
    Scratch memory = Scratch.forJob();
    NarrowIndices narrower = new NarrowIndices(budget);
    Map<GeometryKey, List<Geometry>> done = new HashMap<>();
    long primitives = 0;
    for (MeshData mesh : data.meshes()) {
      for (PrimitiveData primitive : mesh.primitives()) {
        Geometry geometry = primitive.geometry();
        List<Geometry> pieces =
            done.computeIfAbsent(
                new GeometryKey(geometry),
                key ->
                    geometry.vertexCount() <= MAX_VERTICES
                        ? List.of(narrower.narrow(geometry))
                        : split(geometry, memory, budget));
        primitives += pieces.size();
        budget.requirePrimitives(primitives);
      }
    }
    return Primitives.flatMap(
        data, geometry -> requireNonNull(done.get(new GeometryKey(geometry))));
  }

  private static List<Geometry> split(Geometry geometry, Scratch memory, StreamBudget budget) {
    // A list with no indices gives pieces with none.
    if (geometry.isIndexed() || geometry.mode() != Topology.listMode(geometry.mode())) {
      budget.spendOnIndices(Topology.listLength(geometry), IndexType.UINT16);
    }
    int[] list = Topology.list(geometry);
    int corners = Topology.corners(geometry.mode());
    List<Geometry> pieces = new ArrayList<>();
    int[] used = Vertices.renumber(List.of(list), geometry.vertexCount());
    // One more than each vertex's number in the current piece, or 0.
    int[] numbers = new int[used.length];
    int[] members = new int[Math.min(used.length, MAX_VERTICES)];
    int from = 0;
    do {
      int count = 0;
      int to = from;
      while (to < list.length && count + unseen(list, to, corners, numbers) <= MAX_VERTICES) {
        for (int end = to + corners; to < end; to++) {
          if (numbers[list[to]] == 0) {
            members[count++] = list[to];
            numbers[list[to]] = count;
          }
          list[to] = numbers[list[to]] - 1;
        }
      }
      budget.spendOnVertices(geometry, count);
      int[] vertices = new int[count];
      for (int i = 0; i < count; i++) {
        vertices[i] = used[members[i]];
        numbers[members[i]] = 0;
      }
      pieces.add(piece(geometry, vertices, Arrays.copyOfRange(list, from, to), memory));
      from = to;
    } while (from < list.length);
    if (geometry.lods().isEmpty() || list.length == 0) {
      return pieces;
    }
    // A coarse triangle may span two pieces, so levels are made anew, at the same shares.
    List<Double> shares =
        geometry.lods().stream()
            .map(lod -> Math.min(1, (double) Topology.list(lod.geometry()).length / list.length))
            .toList();
    return pieces.stream()
        .map(piece -> GenerateLods.generate(piece, shares, true, budget))
        .toList();
  }

  private static int unseen(int[] list, int at, int corners, int[] numbers) {
    int count = 0;
    for (int i = at; i < at + corners; i++) {
      count += numbers[list[i]] == 0 ? 1 : 0;
    }
    return count;
  }

  private static Geometry piece(Geometry whole, int[] vertices, int[] indices, Scratch memory) {
    Geometry.Builder piece =
        Geometry.builder()
            .mode(Topology.listMode(whole.mode()))
            .attributes(Vertices.pick(whole.attributes(), vertices, memory))
            .morphTargets(
                Primitives.mapTargets(whole, streams -> Vertices.pick(streams, vertices, memory)));
    if (whole.isIndexed() || indices.length != vertices.length) {
      piece.indices(IndexType.UINT16, indices);
    }
    return piece.build();
  }
}
