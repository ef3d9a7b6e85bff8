package dev.meshcache.loader.internal.importer.fbx;

import org.joml.Vector3d;

/** What is known of all the values that a node's own scale takes, at rest and in any take. */
final class ScaleRange {
  /** Exporters that bake a scale of 1 leave this much noise, and more than floats would. */
  private static final double UNIFORM = 1e-5;

  /** Below this share of its largest value, the inverse of a scale would need too many keys. */
  private static final double SMALL = 0.05;

  private static final double NOTHING = 1e-12;

  private final Vector3d least = new Vector3d(Double.POSITIVE_INFINITY);
  private final Vector3d most = new Vector3d(Double.NEGATIVE_INFINITY);
  private boolean uniform = true;

  void add(Vector3d scale) {
    least.min(scale);
    most.max(scale);
    double apart = Math.max(Math.abs(scale.y - scale.x), Math.abs(scale.z - scale.x));
    uniform &= apart <= UNIFORM * Math.abs(scale.x);
  }

  boolean isUniform() {
    return uniform;
  }

  /** Returns whether some axis comes so near to zero that it should not be divided by. */
  boolean vanishes() {
    for (int axis = 0; axis < 3; axis++) {
      double nearest = Math.max(least.get(axis), -most.get(axis));
      double farthest = Math.max(most.get(axis), -least.get(axis));
      if (nearest < NOTHING || nearest < SMALL * farthest) {
        return true;
      }
    }
    return false;
  }
}
