package dev.meshcache.loader.internal.importer.fbx;

import java.util.List;
import java.util.stream.Stream;

/**
 * The uses of a texture, each with the properties that it may be connected to: those of Maya's and
 * 3ds Max's shaders, and FBX's own. The first that has a texture counts.
 */
enum TextureSlot {
  BASE_COLOR(
      "",
      "3dsMax|main|base_color_map",
      "3dsMax|main|baseColorMap",
      "3dsMax|Parameters|base_color_map",
      "Maya|TEX_color_map",
      "Maya|baseColor",
      "Maya|DiffuseTexture",
      "DiffuseColor"),
  NORMAL(
      "",
      "Maya|NormalTexture",
      "NormalMap",
      "3dsMax|main|norm_map",
      "3dsMax|main|normalMap",
      "3dsMax|Parameters|bump_map",
      "Maya|TEX_normal_map",
      "Maya|normalCamera"),
  OCCLUSION("", "3dsMax|main|ao_map", "3dsMax|main|ambientOcclusionMap", "Maya|TEX_ao_map"),
  EMISSIVE(
      "",
      "3dsMax|main|emit_color_map",
      "3dsMax|main|emissionMap",
      "3dsMax|Parameters|emission_map",
      "3dsMax|Parameters|emit_color_map",
      "Maya|TEX_emissive_map",
      "Maya|emissionColor",
      "EmissiveFactor",
      "EmissiveColor"),
  AMBIENT("ambient", "AmbientColor"),
  DISPLACEMENT(
      "displacement",
      "3dsMax|main|displacement_map",
      "3dsMax|Parameters|displacement_map",
      "DisplacementColor"),
  HEIGHT("height", "Bump"),
  METALLIC(
      "metallic",
      "3dsMax|main|metalness_map",
      "3dsMax|main|metalnessMap",
      "3dsMax|Parameters|metalness_map",
      "3dsMax|Parameters|base_metalness_map",
      "Maya|TEX_metallic_map",
      "Maya|metalness",
      "ReflectionFactor"),
  OPACITY(
      "opacity",
      "3dsMax|main|opacity_map",
      "3dsMax|main|AlphaMap",
      "3dsMax|Parameters|cutout_map",
      "Maya|opacity",
      "Maya|FalloffTexture",
      "TransparencyFactor",
      "TransparentColor"),
  ROUGHNESS(
      "roughness",
      "3dsMax|main|roughnessMap",
      "Maya|TEX_roughness_map",
      "Maya|specularRoughness",
      "Maya|diffuseRoughness"),
  SHININESS("shininess", "ShininessExponent"),
  SPECULAR(
      "specular",
      "3dsMax|main|specular_map",
      "Maya|SpecularTexture",
      "SpecularFactor",
      "SpecularColor");

  /** These maps of 3ds Max mean roughness or shininess, as a switch says. */
  private static final List<String> EITHER =
      List.of(
          "3dsMax|main|glossiness_map",
          "3dsMax|main|roughness_map",
          "3dsMax|Parameters|roughness_map");

  /** Its name in a material's extras, or empty if glTF has a place for it. */
  final String extra;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> properties;

  TextureSlot(String extra, String... properties) {
    this.extra = extra;
    this.properties = List.of(properties);
  }

  List<String> properties(boolean glossy) {
    return this == (glossy ? SHININESS : ROUGHNESS)
        ? Stream.concat(EITHER.stream(), properties.stream()).toList()
        : properties;
  }
}
