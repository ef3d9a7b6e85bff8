package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.light.Light;
import java.util.List;
import org.joml.Vector3d;

/** Reads a light. FBX gives its brightness no unit, but a percentage. */
final class FbxLights {
  private static final int DIRECTIONAL = 1;
  private static final int SPOT = 2;
  private static final double PERCENT = 100;
  private static final double USUAL_CONE_DEGREES = 45;

  private FbxLights() {}

  static Light convert(FbxObject model, Properties light, Losses losses) {
    long type = light.integer("LightType", 0);
    if (type > SPOT) {
      losses.add("area and volume lights become points", model);
    }
    Vector3d color = light.vector("Color", 1);
    boolean on = light.integer("CastLight", 1) != 0;
    return new Light(
        model.name(),
        type == SPOT
            ? Light.Type.SPOT
            : type == DIRECTIONAL ? Light.Type.DIRECTIONAL : Light.Type.POINT,
        List.of(color.x, color.y, color.z),
        on ? light.number("Intensity", PERCENT) / PERCENT : 0,
        0,
        halfAngle(light, "InnerAngle", "HotSpot", 0),
        halfAngle(light, "OuterAngle", "Cone angle", USUAL_CONE_DEGREES));
  }

  private static double halfAngle(Properties light, String name, String olderName, double absent) {
    return Math.toRadians(light.number(name, light.number(olderName, absent))) / 2;
  }
}
