package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;

/** A placement's matrix, as three rows of four. */
final class Affine {
  static final int ELEMENTS = 12;

  final double[] rows = new double[ELEMENTS];

  void read(ByteBuffer bytes, int placement) {
    for (int element = 0; element < ELEMENTS; element++) {
      rows[element] = Leaves.matrix(bytes, placement, element);
    }
  }

  boolean isFinite() {
    double sum = 0;
    for (double element : rows) {
      sum += element;
    }
    return Double.isFinite(sum);
  }

  /** Returns one coordinate of a point in the world. */
  double apply(int axis, double x, double y, double z) {
    int row = axis * 4;
    return rows[row] * x + rows[row + 1] * y + rows[row + 2] * z + rows[row + 3];
  }

  /** Gives the box in the world around a box. Rounding keeps order, so it needs no margin. */
  void enclose(double[] box, double[] target) {
    for (int axis = 0; axis < 3; axis++) {
      int x = rows[axis * 4] < 0 ? 3 : 0;
      int y = rows[axis * 4 + 1] < 0 ? 3 : 0;
      int z = rows[axis * 4 + 2] < 0 ? 3 : 0;
      target[axis] = apply(axis, box[x], box[1 + y], box[2 + z]);
      target[axis + 3] = apply(axis, box[3 - x], box[4 - y], box[5 - z]);
    }
  }

  /** Returns an element of the inverse of the linear part, times the determinant. */
  double adjugate(int row, int column) {
    int below = (column + 1) % 3 * 4;
    int above = (column + 2) % 3 * 4;
    int right = (row + 1) % 3;
    int left = (row + 2) % 3;
    return rows[below + right] * rows[above + left] - rows[below + left] * rows[above + right];
  }

  double determinant() {
    return rows[0] * adjugate(0, 0) + rows[4] * adjugate(0, 1) + rows[8] * adjugate(0, 2);
  }

  /** Returns the sum of a column's magnitudes. The fourth column is the translation. */
  double length(int column) {
    return Math.abs(rows[column]) + Math.abs(rows[4 + column]) + Math.abs(rows[8 + column]);
  }
}
