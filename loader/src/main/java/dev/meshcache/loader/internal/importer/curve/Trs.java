package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.Transform;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Takes matrices apart into all that a glTF node may hold, as ten numbers: a translation, a
 * quaternion with w last, and a scale.
 */
public final class Trs {
  public static final int TRANSLATION = 0;
  public static final int ROTATION = 3;
  public static final int SCALE = 7;
  public static final int SIZE = 10;

  private static final double SHEAR_TOLERANCE = 1e-4;
  private static final double NEGLIGIBLE = 1e-12;
  private static final double ROUNDING = 2e-7;
  private static final int SWEEPS = 12;

  private Trs() {}

  /** Returns one transform, or for a matrix with shear an outer and an inner one. */
  public static List<Transform> split(Matrix4dc matrix) {
    if (shear(matrix) <= SHEAR_TOLERANCE) {
      return List.of(nearest(matrix));
    }
    // One-sided Jacobi: find the rotation V for which the columns of M V are at right angles.
    Matrix4d turn = new Matrix4d();
    for (int step = 0; step < 3 * SWEEPS; step++) {
      Vector3d[] axes = axes(new Matrix4d(matrix).mul(turn));
      Vector3d one = axes[(step + 1) % 3];
      Vector3d other = axes[(step + 2) % 3];
      double dot = one.dot(other);
      double gap = one.lengthSquared() - other.lengthSquared();
      double angle = dot == 0 ? 0 : StrictMath.atan(2 * dot / gap) / 2;
      turn.rotate(rotation(angle, new Vector3d().setComponent(step % 3, 1)));
    }
    return List.of(nearest(new Matrix4d(matrix).mul(turn)), nearest(turn.transpose()));
  }

  /** Returns the transform of a matrix, without any shear. */
  public static Transform nearest(Matrix4dc matrix) {
    double[] trs = new double[SIZE];
    decompose(matrix, 0, trs);
    return toTransform(trs);
  }

  /** Returns the largest cosine between two axes of a matrix: 0 if it has no shear. */
  public static double shear(Matrix4dc matrix) {
    Vector3d[] axes = axes(matrix);
    double most = 0;
    for (int i = 0; i < 3; i++) {
      Vector3d other = axes[(i + 1) % 3];
      double lengths = axes[i].length() * other.length();
      most = lengths > 0 ? Math.max(most, Math.abs(axes[i].dot(other)) / lengths) : most;
    }
    return most;
  }

  /**
   * Writes the ten numbers of a matrix, without any shear.
   *
   * @param mirrored a bit for each axis whose scale is to be negative if the matrix allows it, so
   *     that a moving node keeps its signs
   */
  public static void decompose(Matrix4dc matrix, int mirrored, double[] trs) {
    Vector3d[] axes = axes(matrix);
    for (int i = 0; i < 3; i++) {
      double scale = axes[i].length() * ((mirrored >> i & 1) == 0 ? 1 : -1);
      axes[i].mul(Math.abs(scale) < NEGLIGIBLE ? 0 : 1 / scale);
      trs[SCALE + i] = scale;
    }
    if (matrix.determinant3x3() * trs[SCALE] * trs[SCALE + 1] * trs[SCALE + 2] < 0) {
      // A mirror: negate the axis that leaves the least rotation.
      int axis = 0;
      for (int i = 1; i < 3; i++) {
        axis = axes[i].get(i) < axes[axis].get(axis) ? i : axis;
      }
      axes[axis].negate();
      trs[SCALE + axis] = -trs[SCALE + axis];
    }
    for (int i = 0; i < 3; i++) {
      complete(axes, i);
      double scale = trs[SCALE + i];
      trs[SCALE + i] = Math.abs(scale - 1) < ROUNDING ? 1 : scale;
    }
    Quaterniond q =
        new Quaterniond().setFromNormalized(new Matrix3d(axes[0], axes[1], axes[2])).normalize();
    setRotation(q.isFinite() ? q : q.identity(), trs);
    trs[TRANSLATION] = matrix.m30();
    trs[TRANSLATION + 1] = matrix.m31();
    trs[TRANSLATION + 2] = matrix.m32();
  }

  /** Returns a bit for each axis whose scale is negative. */
  public static int mirrored(double[] trs) {
    return (trs[SCALE] < 0 ? 1 : 0) | (trs[SCALE + 1] < 0 ? 2 : 0) | (trs[SCALE + 2] < 0 ? 4 : 0);
  }

  /** Returns a turn about a unit axis. JOML's own may differ in its last bit between machines. */
  public static Quaterniond rotation(double radians, Vector3d axis) {
    double sine = StrictMath.sin(radians / 2);
    return new Quaterniond(
        axis.x * sine, axis.y * sine, axis.z * sine, StrictMath.cos(radians / 2));
  }

  public static void setRotation(Quaterniond rotation, double[] trs) {
    trs[ROTATION] = rotation.x;
    trs[ROTATION + 1] = rotation.y;
    trs[ROTATION + 2] = rotation.z;
    trs[ROTATION + 3] = rotation.w;
  }

  /** Refuses what a float cannot hold. */
  public static Transform toTransform(double[] trs) {
    return Transform.of(
        floats(trs, TRANSLATION, 3), floats(trs, ROTATION, 4), floats(trs, SCALE, 3));
  }

  /** Gives an axis that is scaled to nothing a direction at right angles to the others. */
  private static void complete(Vector3d[] axes, int axis) {
    if (axes[axis].lengthSquared() != 0) {
      return;
    }
    Vector3d next = axes[(axis + 1) % 3];
    Vector3d last = axes[(axis + 2) % 3];
    next.cross(last, axes[axis]);
    for (int i = 0; i < 3 && axes[axis].length() < 0.5; i++) {
      Vector3d guess = new Vector3d().setComponent((axis + i) % 3, 1);
      axes[axis].set(guess).fma(-guess.dot(next), next).fma(-guess.dot(last), last);
    }
    axes[axis].normalize();
  }

  private static Vector3d[] axes(Matrix4dc m) {
    return new Vector3d[] {
      new Vector3d(m.m00(), m.m01(), m.m02()),
      new Vector3d(m.m10(), m.m11(), m.m12()),
      new Vector3d(m.m20(), m.m21(), m.m22())
    };
  }

  private static float[] floats(double[] values, int from, int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = (float) values[from + i] + 0f;
      if (!Float.isFinite(floats[i])) {
        throw new IllegalArgumentException(
            "a node's transform holds a value that is not a finite number");
      }
    }
    return floats;
  }
}
