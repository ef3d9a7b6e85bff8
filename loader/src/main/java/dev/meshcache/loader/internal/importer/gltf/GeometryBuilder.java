package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MorphTarget;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.buffer.AttributeBinding;
import dev.meshcache.loader.internal.importer.gltf.buffer.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the geometry of primitives. Those that share indices share the work of checking them. */
final class GeometryBuilder {
  private final Accessors accessors;
  private final DracoGeometry draco;
  private final Map<Integer, Geometry> byIndices = new HashMap<>();

  GeometryBuilder(Accessors accessors, DracoGeometry draco) {
    this.draco = draco;
    this.accessors = accessors;
  }

  Geometry of(PrimitiveSpec spec) {
    checkCounts(spec);
    boolean plain = !needsDraco(spec);
    Geometry.Builder builder = plain ? plain(spec).mode(spec.mode) : draco.of(spec);
    Geometry geometry =
        builder
            .morphTargets(
                Place.each(
                    "morph target",
                    spec.targets,
                    target -> new MorphTarget(accessors.attributes(target))))
            .build();
    if (plain && spec.indices >= 0) {
      byIndices.putIfAbsent(accessors.canonical(spec.indices), geometry);
    }
    return geometry;
  }

  /** Returns a builder with the primitive's indices and attributes. */
  private Geometry.Builder plain(PrimitiveSpec spec) {
    List<Attribute> attributes = accessors.attributes(spec.attributes);
    if (spec.indices < 0) {
      return Geometry.builder().attributes(attributes);
    }
    Geometry twin = byIndices.get(accessors.canonical(spec.indices));
    Geometry.Builder builder =
        twin != null
            ? twin.toBuilder()
            : Geometry.builder()
                .indices(accessors.indexType(spec.indices), accessors.indices(spec.indices));
    return builder.attributes(attributes);
  }

  /** A file may hold the mesh uncompressed as well, which is exact and needs no native code. */
  private boolean needsDraco(PrimitiveSpec spec) {
    if (spec.draco == null) {
      return false;
    }
    for (AttributeBinding binding : spec.attributes) {
      if (accessors.spec(binding.accessor()).view() < 0) {
        return true;
      }
    }
    return spec.indices >= 0 && accessors.spec(spec.indices).view() < 0;
  }

  /** Runs before any data is touched, so that a wrong count allocates nothing. */
  private void checkCounts(PrimitiveSpec spec) {
    AttributeBinding first = spec.attributes.get(0);
    checkCounts(first, spec.attributes);
    for (List<AttributeBinding> target : spec.targets) {
      checkCounts(first, target);
    }
  }

  private void checkCounts(AttributeBinding first, List<AttributeBinding> others) {
    long wanted = accessors.spec(first.accessor()).count();
    for (AttributeBinding other : others) {
      long count = accessors.spec(other.accessor()).count();
      if (count != wanted) {
        throw new IllegalArgumentException(
            "attribute counts differ: "
                + other.name()
                + " (accessor "
                + other.accessor()
                + ") has "
                + count
                + " elements, but "
                + first.name()
                + " (accessor "
                + first.accessor()
                + ") has "
                + wanted);
      }
    }
  }
}
