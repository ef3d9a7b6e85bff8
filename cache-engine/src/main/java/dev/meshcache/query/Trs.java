package dev.meshcache.query;

import dev.meshcache.Transform;

/** Translation, rotation and scale as 10 floats of an array, and their column-major matrices. */
final class Trs {
  static final int TRANSLATION = 0;
  static final int ROTATION = 3;
  static final int SCALE = 7;
  static final int FLOATS = 10;
  static final int MATRIX_FLOATS = 16;

  private Trs() {}

  /** Moves the transform in {@code values} towards the one at the same place in {@code other}. */
  static void blend(float[] values, float[] other, int at, float weight) {
    for (int axis = 0; axis < 3; axis++) {
      int t = at + TRANSLATION + axis;
      int s = at + SCALE + axis;
      values[t] += weight * (other[t] - values[t]);
      values[s] += weight * (other[s] - values[s]);
    }
    int r = at + ROTATION;
    // Equal rotations stay equal to the last bit, so what is at rest in both is seen to be.
    if (values[r] != other[r]
        || values[r + 1] != other[r + 1]
        || values[r + 2] != other[r + 2]
        || values[r + 3] != other[r + 3]) {
      Quaternions.slerp(values, r, other[r], other[r + 1], other[r + 2], other[r + 3], weight);
    }
  }

  static void toMatrix(float[] trs, int from, float[] m, int at) {
    float x = trs[from + ROTATION];
    float y = trs[from + ROTATION + 1];
    float z = trs[from + ROTATION + 2];
    float w = trs[from + ROTATION + 3];
    float sx = trs[from + SCALE];
    float sy = trs[from + SCALE + 1];
    float sz = trs[from + SCALE + 2];
    m[at] = (1 - 2 * (y * y + z * z)) * sx;
    m[at + 1] = 2 * (x * y + z * w) * sx;
    m[at + 2] = 2 * (x * z - y * w) * sx;
    m[at + 3] = 0;
    m[at + 4] = 2 * (x * y - z * w) * sy;
    m[at + 5] = (1 - 2 * (x * x + z * z)) * sy;
    m[at + 6] = 2 * (y * z + x * w) * sy;
    m[at + 7] = 0;
    m[at + 8] = 2 * (x * z + y * w) * sz;
    m[at + 9] = 2 * (y * z - x * w) * sz;
    m[at + 10] = (1 - 2 * (x * x + y * y)) * sz;
    m[at + 11] = 0;
    m[at + 12] = trs[from + TRANSLATION];
    m[at + 13] = trs[from + TRANSLATION + 1];
    m[at + 14] = trs[from + TRANSLATION + 2];
    m[at + 15] = 1;
  }

  /** Writes {@code left} times {@code right}. The product may take the place of {@code left}. */
  static void multiply(float[] left, int l, float[] right, int r, float[] product, int p) {
    for (int row = 0; row < 4; row++) {
      float a = left[l + row];
      float b = left[l + row + 4];
      float c = left[l + row + 8];
      float d = left[l + row + 12];
      product[p + row] = a * right[r] + b * right[r + 1] + c * right[r + 2] + d * right[r + 3];
      product[p + row + 4] =
          a * right[r + 4] + b * right[r + 5] + c * right[r + 6] + d * right[r + 7];
      product[p + row + 8] =
          a * right[r + 8] + b * right[r + 9] + c * right[r + 10] + d * right[r + 11];
      product[p + row + 12] =
          a * right[r + 12] + b * right[r + 13] + c * right[r + 14] + d * right[r + 15];
    }
  }

  /** Returns a matrix's translation, rotation and scale. A mirror goes into the scale of x. */
  static float[] split(Transform transform) {
    float[] m = new float[MATRIX_FLOATS];
    transform.copyMatrixTo(m, 0);
    float[] trs = new float[FLOATS];
    double[][] axes = new double[3][];
    for (int axis = 0; axis < 3; axis++) {
      axes[axis] = new double[] {m[4 * axis], m[4 * axis + 1], m[4 * axis + 2]};
      trs[TRANSLATION + axis] = m[12 + axis];
      trs[SCALE + axis] = (float) normalize(axes[axis]);
    }
    if (dot(axes[0], cross(axes[1], axes[2])) < 0) {
      trs[SCALE] = -trs[SCALE];
      axes[0] = new double[] {-axes[0][0], -axes[0][1], -axes[0][2]};
    }
    fillFlattened(axes);
    setRotation(trs, axes[0], axes[1], axes[2]);
    return trs;
  }

  /** Gives a direction to each axis that a scale of zero has left without one. */
  private static void fillFlattened(double[][] axes) {
    for (int axis = 0; axis < 3; axis++) {
      double[] next = axes[(axis + 1) % 3];
      double[] last = axes[(axis + 2) % 3];
      if (dot(axes[axis], axes[axis]) > 0) {
        continue;
      }
      axes[axis] = cross(next, last);
      if (normalize(axes[axis]) == 0) {
        double[] known = dot(next, next) > 0 ? next : last;
        double[] across =
            Math.abs(known[0]) < 0.5 ? new double[] {1, 0, 0} : new double[] {0, 1, 0};
        axes[axis] = cross(known, across);
        if (normalize(axes[axis]) == 0) {
          axes[axis][axis] = 1;
        }
      }
    }
  }

  /** Each row is the quaternion times four of one component. The largest such loses the least. */
  private static void setRotation(float[] trs, double[] x, double[] y, double[] z) {
    double[][] rows = {
      {1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
      {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
      {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
      {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
      best = rows[i][i] > rows[best][best] ? i : best;
    }
    double[] q = rows[best];
    Quaternions.setUnit(trs, ROTATION, (float) q[0], (float) q[1], (float) q[2], (float) q[3]);
  }

  /** Returns the length that the vector had. */
  private static double normalize(double[] v) {
    double length = Math.sqrt(dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++) {
      v[i] /= length;
    }
    return length;
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  private static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }
}
