package dev.meshcache.jme;

import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.plugins.json.JsonObject;
import dev.meshcache.Model;
import dev.meshcache.Node;
import org.jspecify.annotations.Nullable;

/** Makes a model's punctual lights, with the values that the engine's glTF loader gives them. */
final class Lights {
  private static final String EXTENSION = "KHR_lights_punctual";
  private static final float WIDEST_CONE = FastMath.HALF_PI - 1e-6f;

  private final Model model;
  private final String name;
  private @Nullable JsonObject definitions;

  Lights(Model model, String name) {
    this.model = model;
    this.name = name;
  }

  /** Returns a new light, or null if the node has none. A malformed one is a warning. */
  @Nullable Light of(Node node) {
    try {
      JsonObject use = ExtensionJson.find(node, EXTENSION);
      return use == null ? null : convert(definition(use.get("light").getAsInt()));
    } catch (RuntimeException e) {
      Log.warn(name + ": the light of node " + node.index() + " is left out: " + e.getMessage());
      return null;
    }
  }

  private JsonObject definition(int index) {
    if (definitions == null) {
      definitions = ExtensionJson.find(model, EXTENSION);
    }
    if (definitions == null || index < 0 || index >= definitions.getAsJsonArray("lights").size()) {
      throw new IllegalArgumentException("there is no light " + index);
    }
    return definitions.getAsJsonArray("lights").get(index).getAsJsonObject();
  }

  private static Light convert(JsonObject json) {
    float range = ExtensionJson.number(json, "range", Float.POSITIVE_INFINITY);
    String type = json.get("type").getAsString();
    Light light =
        switch (type) {
          case "directional" -> new DirectionalLight(new Vector3f(0, 0, -1));
          case "point" -> new PointLight(new Vector3f(), range);
          case "spot" -> spot(json, range);
          default -> throw new IllegalArgumentException("its type is " + type);
        };
    light.setName(json.has("name") ? json.get("name").getAsString() : "");
    light.setColor(color(json));
    return light;
  }

  private static SpotLight spot(JsonObject json, float range) {
    JsonObject cone = json.has("spot") ? json.getAsJsonObject("spot") : json;
    SpotLight light = new SpotLight(new Vector3f(), new Vector3f(0, 0, -1));
    light.setSpotRange(range);
    light.setSpotInnerAngle(Math.min(ExtensionJson.number(cone, "innerConeAngle", 0), WIDEST_CONE));
    light.setSpotOuterAngle(
        Math.min(ExtensionJson.number(cone, "outerConeAngle", FastMath.QUARTER_PI), WIDEST_CONE));
    return light;
  }

  /**
   * The engine's lights have no unit. Its loader scales the colour by the LogLuv luminance of a
   * ten-thousandth of the intensity, and leaves that value's fraction in alpha.
   */
  private static ColorRGBA color(JsonObject json) {
    float intensity = ExtensionJson.number(json, "intensity", 1);
    double luminance = Math.max(0, 127 + 2 * Math.log(intensity * 1e-4f) / Math.log(2));
    float fraction = (float) (luminance % 1);
    float scale = (float) ((luminance - Math.floor(255.0 * fraction) / 255) / 255);
    return new ColorRGBA(
        scale * ExtensionJson.number(json, "color", 0, 1),
        scale * ExtensionJson.number(json, "color", 1, 1),
        scale * ExtensionJson.number(json, "color", 2, 1),
        fraction);
  }
}
