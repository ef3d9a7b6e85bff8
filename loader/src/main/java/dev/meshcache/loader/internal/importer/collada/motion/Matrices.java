package dev.meshcache.loader.internal.importer.collada.motion;

import org.joml.Matrix4d;

/** Reads Collada's matrices, which are written row by row. */
public final class Matrices {
  private Matrices() {}

  /** Returns a matrix with a last row of 0, 0, 0, 1 whatever the file has. */
  public static Matrix4d ofRows(double[] v) {
    return new Matrix4d(
        v[0], v[4], v[8], 0, v[1], v[5], v[9], 0, v[2], v[6], v[10], 0, v[3], v[7], v[11], 1);
  }
}
