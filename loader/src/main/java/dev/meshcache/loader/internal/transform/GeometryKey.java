package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Lod;
import dev.meshcache.MorphTarget;
import java.util.List;

/** Equal for geometries that draw the very same streams alike, which need changing only once. */
record GeometryKey(
    IndicesKey indices, List<Attribute> attributes, List<MorphTarget> targets, List<Lod> lods) {
  GeometryKey(Geometry geometry) {
    this(new IndicesKey(geometry), geometry.attributes(), geometry.morphTargets(), geometry.lods());
  }
}
