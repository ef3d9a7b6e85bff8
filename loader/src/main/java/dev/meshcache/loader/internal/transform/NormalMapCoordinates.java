package dev.meshcache.loader.internal.transform;

import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The texture coordinates at which a material reads its normal map: an attribute, and as much of
 * its {@code KHR_texture_transform} as turns or mirrors a tangent.
 */
record NormalMapCoordinates(
    String attribute, double scaleU, double scaleV, double cos, double sin) {
  static final NormalMapCoordinates FIRST_SET = new NormalMapCoordinates("TEXCOORD_0", 1, 1, 1, 0);

  static NormalMapCoordinates of(Material material) {
    TextureRef map = material.normalTexture();
    if (map == null) {
      return FIRST_SET;
    }
    Map<String, String> transform = members(members(map.extensions()).get("KHR_texture_transform"));
    List<String> scale = JsonMembers.items(transform.getOrDefault("scale", "[]"));
    if (scale == null || scale.size() != 2) {
      scale = List.of("1", "1");
    }
    double u = number(scale.get(0), 1);
    double v = number(scale.get(1), 1);
    double angle = number(transform.get("rotation"), 0);
    String set = "TEXCOORD_" + (int) number(transform.get("texCoord"), map.texCoord());
    // Stretching alone turns no tangent, and materials that differ only in it share their vertices.
    return angle == 0
        ? new NormalMapCoordinates(set, u < 0 ? -1 : 1, v < 0 ? -1 : 1, 1, 0)
        : new NormalMapCoordinates(set, u, v, StrictMath.cos(angle), StrictMath.sin(angle));
  }

  float u(float u, float v) {
    return finite(cos * scaleU * u + sin * scaleV * v);
  }

  float v(float u, float v) {
    return finite(cos * scaleV * v - sin * scaleU * u);
  }

  private static float finite(double value) {
    return Float.isFinite((float) value) ? (float) value : 0;
  }

  private static Map<String, String> members(@Nullable String json) {
    return json == null ? Map.of() : JsonMembers.readOrEmpty(json);
  }

  private static double number(@Nullable String json, double otherwise) {
    try {
      return json == null ? otherwise : Double.parseDouble(json);
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }
}
