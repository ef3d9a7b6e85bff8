package dev.meshcache.gdx;

import dev.meshcache.Geometry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a geometry becomes on the GPU: equal keys share their meshes.
 *
 * @param uvs what each of libGDX's units of texture coordinates holds
 * @param morphWeights the weights that are baked in, or none if all are zero
 * @param mirrored whether triangles are wound the other way, as a mirror will turn them back
 * @param lit whether there are normals, without which the default shader applies no light
 */
record MeshKey(
    long contentId,
    List<UvMapping> uvs,
    List<Float> morphWeights,
    boolean skinned,
    boolean mirrored,
    boolean lit) {
  private static final int KEPT_UV_SETS = 2;

  static MeshKey of(
      Geometry geometry,
      Materials.Look look,
      List<Float> weights,
      boolean skinned,
      boolean mirrored) {
    List<UvMapping> uvs = new ArrayList<>(look.uvs());
    // Sets that the material does not read are for the game's own, such as a light map.
    for (int set = 0; set < KEPT_UV_SETS; set++) {
      UvMapping plain = UvMapping.plain(set);
      if (geometry.attribute(plain.attribute()) != null && !uvs.contains(plain)) {
        uvs.add(plain);
      }
    }
    boolean morphed = false;
    for (float weight : weights) {
      morphed |= weight != 0;
    }
    return new MeshKey(
        geometry.contentId(), uvs, morphed ? weights : List.of(), skinned, mirrored, look.lit());
  }

  // Written out for the reason that UvMapping gives.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MeshKey that && terms().equals(that.terms());
  }

  @Override
  public int hashCode() {
    return terms().hashCode();
  }

  private List<Object> terms() {
    return List.of(contentId, uvs, morphWeights, skinned, mirrored, lit);
  }
}
