package dev.meshcache.loader.internal.importer.geometry;

import org.joml.Vector3d;

/** Reads and scales vectors of three numbers. */
final class Vectors {
  private static final double UNIT_TOLERANCE = 2e-4;

  private Vectors() {}

  static Vector3d get(Values values, int element, Vector3d into) {
    return into.set(values.get(element, 0), values.get(element, 1), values.get(element, 2));
  }

  /** Scales a vector to unit length unless it has that already; false if it has no direction. */
  static boolean unit(Vector3d vector) {
    double square = vector.lengthSquared();
    if (Math.abs(square - 1) > UNIT_TOLERANCE) {
      vector.div(Math.sqrt(square));
    }
    return square > 0 && square < Double.POSITIVE_INFINITY;
  }

  static boolean fitsFloats(Vector3d vector) {
    return Float.isFinite((float) vector.x)
        && Float.isFinite((float) vector.y)
        && Float.isFinite((float) vector.z);
  }
}
