package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Transform;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Splits matrices into translation, rotation and scale, which is all that a glTF node may hold. */
final class AffineMatrices {
  private static final double SHEAR_TOLERANCE = 1e-4;
  private static final double NEGLIGIBLE = 1e-12;
  private static final double ROUNDING = 2e-7;
  private static final int SWEEPS = 12;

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

  /** Returns one transform, or for a matrix with shear an outer and an inner one. */
  static List<Transform> split(Matrix4d matrix) {
    Vector3d[] axes = axes(matrix);
    boolean sheared = false;
    for (int i = 0; i < 3; i++) {
      Vector3d other = axes[(i + 1) % 3];
      sheared |= Math.abs(axes[i].dot(other)) > SHEAR_TOLERANCE * axes[i].length() * other.length();
    }
    if (!sheared) {
      return List.of(nearest(matrix));
    }
    // One-sided Jacobi: find the rotation V for which the columns of M V are at right angles.
    Matrix4d turn = new Matrix4d();
    for (int step = 0; step < 3 * SWEEPS; step++) {
      axes = axes(new Matrix4d(matrix).mul(turn));
      Vector3d one = axes[(step + 1) % 3];
      Vector3d other = axes[(step + 2) % 3];
      double dot = one.dot(other);
      double angle =
          dot == 0 ? 0 : Math.atan(2 * dot / (one.lengthSquared() - other.lengthSquared())) / 2;
      turn.rotate(angle, new Vector3d().setComponent(step % 3, 1));
    }
    return List.of(nearest(new Matrix4d(matrix).mul(turn)), nearest(turn.transpose()));
  }

  /** Returns the transform of a matrix, without any shear. */
  static Transform nearest(Matrix4d matrix) {
    Vector3d[] axes = axes(matrix);
    double[] scale = {axes[0].length(), axes[1].length(), axes[2].length()};
    if (matrix.determinant3x3() < 0) {
      // A mirror: negate the axis that leaves the least rotation.
      int mirrored = 0;
      for (int i = 1; i < 3; i++) {
        if (axes[i].get(i) / scale[i] < axes[mirrored].get(mirrored) / scale[mirrored]) {
          mirrored = i;
        }
      }
      scale[mirrored] = -scale[mirrored];
    }
    for (int i = 0; i < 3; i++) {
      axes[i].mul(Math.abs(scale[i]) < NEGLIGIBLE ? 0 : 1 / scale[i]);
    }
    for (int i = 0; i < 3; i++) {
      complete(axes, i);
    }
    Quaterniond q =
        new Quaterniond().setFromNormalized(new Matrix3d(axes[0], axes[1], axes[2])).normalize();
    return Transform.of(
        floats(matrix.m30(), matrix.m31(), matrix.m32()),
        q.isFinite() ? floats(q.x, q.y, q.z, q.w) : floats(0, 0, 0, 1),
        floats(Arrays.stream(scale).map(s -> Math.abs(s - 1) < ROUNDING ? 1 : s).toArray()));
  }

  /** Gives an axis that is scaled to nothing a direction at right angles to the others. */
  private static void complete(Vector3d[] axes, int axis) {
    Vector3d next = axes[(axis + 1) % 3];
    Vector3d last = axes[(axis + 2) % 3];
    if (axes[axis].lengthSquared() == 0) {
      next.cross(last, axes[axis]);
    }
    for (int i = 0; i < 3 && axes[axis].length() < 0.5; i++) {
      Vector3d guess = new Vector3d().setComponent((axis + i) % 3, 1);
      axes[axis].set(guess).fma(-guess.dot(next), next).fma(-guess.dot(last), last);
    }
    axes[axis].normalize();
  }

  private static Vector3d[] axes(Matrix4d matrix) {
    Vector3d[] axes = new Vector3d[3];
    Arrays.setAll(axes, i -> matrix.getColumn(i, new Vector3d()));
    return axes;
  }

  private static float[] floats(double... values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i] + 0f;
    }
    return floats;
  }
}
