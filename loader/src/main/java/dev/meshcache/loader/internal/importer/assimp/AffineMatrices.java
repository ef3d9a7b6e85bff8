package dev.meshcache.loader.internal.importer.assimp;

import java.nio.FloatBuffer;
import org.joml.Matrix4d;

/** Reads Assimp's matrices. */
final class AffineMatrices {
  private AffineMatrices() {}

  /** Returns one of Assimp's matrices, with a last row of 0, 0, 0, 1 whatever the file had. */
  static Matrix4d of(FloatBuffer rows) {
    return new Matrix4d(
        rows.get(0),
        rows.get(4),
        rows.get(8),
        0,
        rows.get(1),
        rows.get(5),
        rows.get(9),
        0,
        rows.get(2),
        rows.get(6),
        rows.get(10),
        0,
        rows.get(3),
        rows.get(7),
        rows.get(11),
        1);
  }
}
