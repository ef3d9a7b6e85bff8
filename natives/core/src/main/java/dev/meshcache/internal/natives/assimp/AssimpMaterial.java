package dev.meshcache.internal.natives.assimp;

/** The properties of a material and of its textures. Of a stack of textures it has the lowest. */
public interface AssimpMaterial {
  enum Property {
    NAME,
    DIFFUSE_COLOR,
    EMISSIVE_COLOR,
    BASE_COLOR,
    OPACITY,
    SHININESS,
    METALLIC_FACTOR,
    ROUGHNESS_FACTOR,
    TWO_SIDED,
    TEXTURE_PATH,
    UV_SET,
    /** The offset in U and V, the scale in U and V, and a rotation in radians. */
    UV_TRANSFORM,
    WRAP_U,
    WRAP_V,
    BUMP_SCALE
  }

  /**
   * The texture that a property belongs to, by Assimp's names. The material's own have {@code
   * NONE}.
   */
  enum TextureType {
    NONE,
    DIFFUSE,
    SPECULAR,
    AMBIENT,
    EMISSIVE,
    HEIGHT,
    NORMALS,
    SHININESS,
    OPACITY,
    DISPLACEMENT,
    LIGHTMAP,
    BASE_COLOR,
    NORMAL_CAMERA,
    EMISSION_COLOR,
    METALNESS,
    DIFFUSE_ROUGHNESS,
    AMBIENT_OCCLUSION
  }

  enum Wrap {
    REPEAT,
    CLAMP,
    MIRROR
  }

  /** Returns a string, which is empty if there is none. */
  String text(Property property, TextureType texture);

  /**
   * Returns as many numbers as there are fallbacks, which stand in for any absent or not finite.
   */
  float[] numbers(Property property, TextureType texture, float... fallbacks);

  default float number(Property property, TextureType texture, float fallback) {
    return numbers(property, texture, fallback)[0];
  }

  /** Reads {@link Property#WRAP_U} or {@link Property#WRAP_V}. */
  Wrap wrap(Property property, TextureType texture);
}
