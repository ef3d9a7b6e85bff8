package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.light.Light;
import dev.meshcache.loader.internal.importer.prepared.DeclaredCamera;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Reads cameras and lights. Like glTF's, they face down their node's -Z. */
final class Optics {
  private static final float NEAR = 0.1f;
  private static final float FAR = 1000;
  private static final float DEPTH_RATIO = 1e4f;

  /** The share of a spot's brightness at which it counts as starting to fade. */
  private static final double FADED = 0.9;

  private Optics() {}

  /** A glTF camera ignores the scale of its node, so its distances are given in metres. */
  static Camera camera(Document document, Element camera, String name, double metresPerUnit) {
    Map<String, Element> fields = document.fields(camera.child("optics").child("technique_common"));
    ToDoubleFunction<String> stated = field -> document.number(fields.get(field), 0);
    ToDoubleFunction<String> metres = field -> stated.applyAsDouble(field) * metresPerUnit;
    double across = StrictMath.tan(Math.toRadians(stated.applyAsDouble("xfov")) / 2);
    double upward = StrictMath.tan(Math.toRadians(stated.applyAsDouble("yfov")) / 2);
    float aspect = DeclaredCamera.positive(across / upward, stated.applyAsDouble("aspect_ratio"));
    float shape = DeclaredCamera.positive(aspect, 1);
    float near = DeclaredCamera.positive(metres.applyAsDouble("znear"), NEAR);
    float far = DeclaredCamera.positive(metres.applyAsDouble("zfar"), FAR);
    far =
        far > near
            ? far
            : DeclaredCamera.positive(near * DEPTH_RATIO, Math.nextDown(Float.MAX_VALUE));
    float xmag =
        DeclaredCamera.positive(metres.applyAsDouble("xmag"), metres.applyAsDouble("ymag") * shape);
    if (xmag > 0) {
      float ymag = DeclaredCamera.positive(metres.applyAsDouble("ymag"), xmag / shape, xmag);
      return new Camera(Metadata.named(name), false, 0, 0, xmag, ymag, near, far, Metadata.NONE);
    }
    float yfov =
        (float) (2 * StrictMath.atan(DeclaredCamera.positive(upward, across / shape, 0.5)));
    return new Camera(Metadata.named(name), true, yfov, aspect, 0, 0, near, far, Metadata.NONE);
  }

  /** Returns null for a light that glTF has no form for. */
  static @Nullable Light light(Document document, Element light, double metresPerUnit) {
    Map<String, Element> fields = document.fields(light.child("technique_common"));
    List<Double> color =
        Arrays.stream(document.numbers(fields.get("color"), 1, 1, 1)).boxed().toList();
    // Maya and 3ds Max keep the colour's factor in an extension.
    Map<String, Element> extra = document.fields(light.child("extra"));
    double intensity = document.number(extra.getOrDefault("intensity", extra.get("multiplier")), 1);
    if (fields.containsKey("directional")) {
      return new Light(light.name(), Light.Type.DIRECTIONAL, color, intensity, 0, 0, 0);
    }
    boolean spot = fields.containsKey("spot");
    if (!spot && !fields.containsKey("point")) {
      if (color.stream().anyMatch(channel -> channel > 0)) {
        document.warnings.once(
            "ambient", () -> "ambient lights are left out, such as \"" + light.name() + '"');
      }
      return null;
    }
    // glTF's lights fall off with the square of the distance. The two agree at one metre.
    double metre = 1 / metresPerUnit;
    double dimming =
        document.number(fields.get("constant_attenuation"), 1)
            + document.number(fields.get("linear_attenuation"), 0) * metre
            + document.number(fields.get("quadratic_attenuation"), 0) * metre * metre;
    double outer = Math.toRadians(document.number(fields.get("falloff_angle"), 180)) / 2;
    double exponent = document.number(fields.get("falloff_exponent"), 0);
    double inner = exponent > 0 ? StrictMath.acos(StrictMath.pow(FADED, 1 / exponent)) : outer;
    return new Light(
        light.name(),
        spot ? Light.Type.SPOT : Light.Type.POINT,
        color,
        dimming > 0 ? intensity / dimming : intensity,
        0,
        inner,
        outer);
  }
}
