package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.internal.bytes.Scratch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns every primitive into an indexed triangle list whose streams are packed floats. Points and
 * lines are left out with a warning; their meshes stay, so that positions in the list do.
 */
public final class FloatTriangles {
  private final Scratch memory = Scratch.forJob();
  private final IdentityHashMap<Attribute, Attribute> converted = new IdentityHashMap<>();
  private final Map<IndicesKey, Geometry> listed = new HashMap<>();
  private final StreamBudget budget;

  private FloatTriangles(StreamBudget budget) {
    this.budget = budget;
  }

  public static ModelData apply(ModelData data, StreamBudget budget) {
    long leftOut =
        data.meshes().stream()
            .flatMap(mesh -> mesh.primitives().stream())
            .map(PrimitiveData::geometry)
            .filter(geometry -> !hasTriangles(geometry))
            .count();
    List<String> warnings = new ArrayList<>(data.warnings());
    if (leftOut > 0) {
      warnings.add("primitives of points or lines left out, as they have no triangles: " + leftOut);
    }
    ModelData floats = Primitives.flatMap(data, new FloatTriangles(budget)::convert);
    return ExtensionLists.without(floats, ExtensionLists.MESH_QUANTIZATION::equals)
        .warnings(warnings)
        .build();
  }

  private static boolean hasTriangles(Geometry geometry) {
    return Topology.corners(geometry.mode()) == 3;
  }

  private List<Geometry> convert(Geometry geometry) {
    if (!hasTriangles(geometry)) {
      return List.of();
    }
    return List.of(
        Primitives.rebuild(
            geometry,
            floats(geometry.attributes()),
            Primitives.mapTargets(geometry, this::floats),
            level ->
                listed.computeIfAbsent(new IndicesKey(level), key -> list(level)).toBuilder()));
  }

  /** Returns a triangle list, whose indices serve every geometry that draws as this one does. */
  private Geometry list(Geometry level) {
    IndexType width = Topology.width(level, level.vertexCount());
    budget.spendOnIndices(hasTriangles(level) ? Topology.listLength(level) : 0, width);
    return Geometry.builder()
        .attributes(level.attributes())
        .indices(width, hasTriangles(level) ? Topology.list(level) : new int[0])
        .build();
  }

  private List<Attribute> floats(List<Attribute> streams) {
    return streams.stream().map(stream -> converted.computeIfAbsent(stream, this::floats)).toList();
  }

  private Attribute floats(Attribute stream) {
    int stride = stream.components() * Float.BYTES;
    if (stream.componentType() == ComponentType.FLOAT && stream.stride() == stride) {
      return stream;
    }
    budget.spend((long) stream.count() * stride);
    ByteBuffer bytes = memory.allocate(Math.multiplyExact(stream.count(), stride));
    stream.copyTo(bytes.asFloatBuffer(), 0);
    return Attribute.of(stream.name(), ComponentType.FLOAT, stream.components(), false, bytes);
  }
}
