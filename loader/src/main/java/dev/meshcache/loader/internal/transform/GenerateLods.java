package dev.meshcache.loader.internal.transform;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives each geometry of triangles one level of detail for each share: a triangle list over the
 * same vertices. A level that cannot reach its share comes as near as it can, and is never empty.
 */
public final class GenerateLods {
  /** Changes with the output. */
  public static final String VERSION = "lods/2";

  private GenerateLods() {}

  /** Replaces any levels that the model has. The shares are in falling order. */
  public static ModelData apply(ModelData data, List<Double> shares, StreamBudget budget) {
    Set<GeometryKey> joined = new HashSet<>();
    for (MeshData mesh : data.meshes()) {
      if (mesh.primitives().size() > 1) {
        mesh.primitives().forEach(primitive -> joined.add(new GeometryKey(primitive.geometry())));
      }
    }
    return Primitives.map(
        data,
        geometry -> generate(geometry, shares, joined.contains(new GeometryKey(geometry)), budget));
  }

  /** {@code joined} says that other primitives meet this one, so that its border should stay. */
  static Geometry generate(
      Geometry geometry, List<Double> shares, boolean joined, StreamBudget budget) {
    if (Topology.corners(geometry.mode()) != 3 || geometry.attribute("POSITION") == null) {
      return geometry;
    }
    int[] triangles = Topology.list(geometry);
    if (triangles.length == 0) {
      return geometry;
    }
    IndexType width = Topology.width(geometry, geometry.vertexCount());
    List<Lod> lods = new ArrayList<>();
    try (Simplifier simplifier = new Simplifier(geometry, triangles, joined)) {
      for (double share : shares) {
        Simplifier.Level level = simplifier.next(share);
        budget.spendOnIndices(level.triangles().limit(), width);
        Geometry.Builder coarser =
            Geometry.builder()
                .attributes(geometry.attributes())
                .morphTargets(geometry.morphTargets())
                .indices(width, simplifier.indices(level));
        lods.add(new Lod(coarser.build(), level.error()));
      }
    }
    return geometry.toBuilder().lods(lods).build();
  }
}
