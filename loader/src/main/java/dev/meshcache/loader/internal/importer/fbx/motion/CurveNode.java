package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one layer gives one property: for each component a curve, a fixed value or nothing. */
final class CurveNode {
  final List<Curve> curves = new ArrayList<>(3);

  private final @Nullable Curve[] byAxis = new Curve[3];
  private final double[] fixed = {Double.NaN, Double.NaN, Double.NaN};

  CurveNode(FbxObject node, Function<FbxObject, @Nullable Curve> read) {
    for (FbxRecord property : node.properties().own()) {
      String name = property.text(0);
      if (name.startsWith("d|") || name.length() == 1) {
        fixed[axis(name)] = property.number(Properties.FIRST_VALUE, fixed[axis(name)]);
      }
    }
    for (Link link : node.inputs()) {
      if (link.other().type().equals("AnimationCurve")) {
        byAxis[axis(link.property())] = read.apply(link.other());
      }
    }
    for (Curve curve : byAxis) {
      if (curve != null) {
        curves.add(curve);
      }
    }
  }

  double value(int axis, double time, double absent) {
    Curve curve = byAxis[axis];
    if (curve != null) {
      return curve.value(time);
    }
    return Double.isFinite(fixed[axis]) ? fixed[axis] : absent;
  }

  /** The only component of a single number is named after its property. */
  private static int axis(String component) {
    return switch (component) {
      case "d|Y", "Y" -> 1;
      case "d|Z", "Z" -> 2;
      default -> 0;
    };
  }
}
