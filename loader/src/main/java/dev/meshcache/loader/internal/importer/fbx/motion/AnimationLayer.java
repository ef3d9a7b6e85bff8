package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** How a layer's values join those of the layers below it. */
final class AnimationLayer {
  private static final int ADDITIVE = 0;
  private static final int PASSTHROUGH = 2;
  private static final double NEARLY_PARALLEL = 1 - 1e-12;

  private final long mode;
  private final boolean composesRotation;
  private final boolean multipliesScale;

  /** The first layer has nothing below it, so its mode and weight do not count. */
  private final boolean first;

  AnimationLayer(Properties layer, boolean first) {
    this.first = first;
    mode = layer.integer("BlendMode", ADDITIVE);
    composesRotation = layer.integer("RotationAccumulationMode", 0) == 0;
    multipliesScale = layer.integer("ScaleAccumulationMode", 0) == 0;
  }

  boolean replaces() {
    return first || (mode != ADDITIVE && mode != PASSTHROUGH);
  }

  /** Returns the value that leaves a component as it is at rest. */
  double neutral(String property, double rest) {
    if (replaces() || mode != ADDITIVE) {
      return rest;
    }
    return multipliesScale && property.equals(LocalTransform.SCALING) ? 1 : 0;
  }

  /** Changes {@code below} by this layer's value. */
  void blend(String property, Euler order, Vector3d below, Vector3d value, double weight) {
    boolean adds = mode == ADDITIVE;
    if (replaces()) {
      below.set(value);
    } else if (composesRotation && property.equals(LocalTransform.ROTATION)) {
      Quaterniond from = order.rotation(below);
      Quaterniond to = order.rotation(value);
      order.angles(from.mul(share(adds ? to : to.premul(inverse(from)), weight)), below);
    } else if (multipliesScale && property.equals(LocalTransform.SCALING)) {
      for (int axis = 0; axis < 3; axis++) {
        double kept = power(below.get(axis), adds ? 1 : 1 - weight);
        below.setComponent(axis, kept * power(value.get(axis), weight));
      }
    } else {
      below.mul(adds ? 1 : 1 - weight).add(value.mul(weight));
    }
  }

  private static Quaterniond inverse(Quaterniond rotation) {
    return new Quaterniond(rotation).conjugate();
  }

  /** Returns a part of a rotation, taken the short way. */
  private static Quaterniond share(Quaterniond q, double weight) {
    if (weight == 1 || Math.abs(q.w) > NEARLY_PARALLEL) {
      return q;
    }
    double half = StrictMath.acos(Math.abs(q.w));
    double axis = Math.copySign(StrictMath.sin(weight * half) / StrictMath.sin(half), q.w);
    return new Quaterniond(q.x * axis, q.y * axis, q.z * axis, StrictMath.cos(weight * half));
  }

  private static double power(double scale, double weight) {
    return weight == 0 ? 1 : Math.copySign(StrictMath.pow(Math.abs(scale), weight), scale);
  }
}
