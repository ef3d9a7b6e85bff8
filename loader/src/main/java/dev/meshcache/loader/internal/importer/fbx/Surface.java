package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;

/**
 * A material's plain values. Those of Maya's and 3ds Max's PBR shaders come before Phong's, which
 * for such a material are a rough copy or only the template's.
 */
record Surface(Vector3d color, double opacity, double metallic, double roughness, Vector3d glow) {
  private static final int GLOSSINESS = 1;

  /** Arnold's shader and Maya's standard surface have it. */
  private static final String STANDARD_COLOR = "Maya|baseColor";

  private static final List<String> METALLIC =
      List.of(
          "Maya|metallic",
          "Maya|metalness",
          "3dsMax|main|metalness",
          "3dsMax|Parameters|metalness",
          "3dsMax|Parameters|base_metalness");
  private static final List<String> ROUGHNESS =
      List.of(
          "Maya|roughness",
          "Maya|specularRoughness",
          "3dsMax|main|roughness",
          "3dsMax|main|glossiness",
          "3dsMax|Parameters|roughness",
          "3dsMax|Parameters|specular_roughness");

  /** Takes the slots that have a map, beside which the stated value is only a leftover. */
  static Surface of(FbxObject material, Set<TextureSlot> mapped, boolean blender) {
    Properties stated = material.properties();
    Vector3d glow = glow(stated);
    double metallic = first(stated, METALLIC, blender ? stated.number("ReflectionFactor", 0) : 0);
    return new Surface(
        mapped.contains(TextureSlot.BASE_COLOR) ? new Vector3d(1) : color(stated),
        opacity(stated, mapped.contains(TextureSlot.OPACITY)),
        mapped.contains(TextureSlot.METALLIC) ? 0 : metallic,
        roughness(material),
        mapped.contains(TextureSlot.EMISSIVE) && glow.lengthSquared() == 0 ? glow.set(1) : glow);
  }

  /** Returns whether a switch of 3ds Max's makes the roughness, and its map, mean the opposite. */
  static boolean isGlossy(Properties stated) {
    return stated.integer("3dsMax|main|useGlossiness", 0) == GLOSSINESS
        || stated.integer("3dsMax|Parameters|roughness_inv", 0) != 0;
  }

  private static Vector3d color(Properties stated) {
    if (stated.states(STANDARD_COLOR)) {
      return factored(stated, STANDARD_COLOR, "Maya|base", 1);
    }
    return stated.states("Maya|base_color")
        ? stated.vector("Maya|base_color", 1)
        : factored(stated, "DiffuseColor", "DiffuseFactor", 1);
  }

  private static Vector3d glow(Properties stated) {
    if (stated.states("Maya|emission")) {
      return factored(stated, "Maya|emissionColor", "Maya|emission", 0);
    }
    return stated.states("Maya|emissive")
        ? factored(stated, "Maya|emissive", "Maya|emissive_intensity", 0)
        : factored(stated, "EmissiveColor", "EmissiveFactor", 0);
  }

  /** Writers disagree on the transparency's colour and factor, but most also state the result. */
  private static double opacity(Properties stated, boolean mapped) {
    if (stated.states(STANDARD_COLOR)) {
      return mapped ? 1 : mean(stated.vector("Maya|opacity", 1));
    }
    return stated.number(
        "Opacity", 1 - mean(factored(stated, "TransparentColor", "TransparencyFactor", 0)));
  }

  private static double roughness(FbxObject material) {
    Properties stated = material.properties();
    double own = first(stated, ROUGHNESS, Double.NaN);
    if (!Double.isNaN(own)) {
      return isGlossy(stated) ? 1 - own : own;
    }
    // All materials share one template, which may be Phong's.
    boolean shines =
        stated.states("ShininessExponent")
            || material.record().child("ShadingModel").text(0).equalsIgnoreCase("phong");
    // The inverse of how Blender makes an exponent of its roughness.
    return shines ? 1 - Math.sqrt(Math.max(0, stated.number("ShininessExponent", 0))) / 10 : 1;
  }

  private static double first(Properties stated, List<String> names, double absent) {
    for (String name : names) {
      if (stated.states(name)) {
        return stated.number(name, absent);
      }
    }
    return absent;
  }

  private static Vector3d factored(Properties stated, String color, String factor, double absent) {
    return stated.vector(color, absent).mul(stated.number(factor, 1));
  }

  private static double mean(Vector3d color) {
    return (color.x + color.y + color.z) / 3;
  }
}
