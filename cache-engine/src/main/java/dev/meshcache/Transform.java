package dev.meshcache;

import dev.meshcache.internal.format.NodeItem;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node's place in its parent: translation, rotation and scale, or a matrix, whichever the source
 * gave. Matrices are column-major and rotations are quaternions in the order x, y, z, w.
 */
public final class Transform {
  /** No translation, rotation or scale. */
  public static final Transform IDENTITY = translation(0, 0, 0);

  static final int TRS_FLOATS = NodeItem.TRS_FLOATS;
  static final int MATRIX_FLOATS = NodeItem.MATRIX_FLOATS;

  private final float[] values;

  Transform(float[] values) {
    this.values = values;
  }

  /**
   * Returns the transform that scales, then rotates, then translates.
   *
   * @throws IllegalArgumentException unless the arrays have 3, 4 and 3 values
   */
  public static Transform of(float[] translation, float[] rotation, float[] scale) {
    if (translation.length != 3 || rotation.length != 4 || scale.length != 3) {
      throw new IllegalArgumentException("translation, rotation and scale need 3, 4 and 3 values");
    }
    float[] values = Arrays.copyOf(translation, TRS_FLOATS);
    System.arraycopy(rotation, 0, values, 3, 4);
    System.arraycopy(scale, 0, values, 7, 3);
    return new Transform(values);
  }

  /**
   * Returns the transform with this matrix.
   *
   * @throws IllegalArgumentException unless there are 16 values
   */
  public static Transform ofMatrix(float... matrix) {
    if (matrix.length != MATRIX_FLOATS) {
      throw new IllegalArgumentException("a matrix needs 16 values, not " + matrix.length);
    }
    return new Transform(matrix.clone());
  }

  /** Returns a transform that only translates. */
  public static Transform translation(float x, float y, float z) {
    return new Transform(new float[] {x, y, z, 0, 0, 0, 1, 1, 1, 1});
  }

  /** Returns whether this is a matrix, which has no separate translation, rotation and scale. */
  public boolean isMatrix() {
    return values.length == MATRIX_FLOATS;
  }

  /**
   * Writes 10 floats: translation, rotation and scale.
   *
   * @throws IllegalStateException if this is a matrix
   */
  public void copyTrsTo(float[] target, int offset) {
    if (isMatrix()) {
      throw new IllegalStateException("this transform is a matrix");
    }
    System.arraycopy(values, 0, target, offset, TRS_FLOATS);
  }

  /** Writes the 16 floats of the matrix. */
  public void copyMatrixTo(float[] target, int offset) {
    Objects.checkFromIndexSize(offset, MATRIX_FLOATS, target.length);
    if (isMatrix()) {
      System.arraycopy(values, 0, target, offset, MATRIX_FLOATS);
      return;
    }
    float x = values[3];
    float y = values[4];
    float z = values[5];
    float w = values[6];
    column(
        target,
        offset,
        1 - 2 * (y * y + z * z),
        2 * (x * y + z * w),
        2 * (x * z - y * w),
        values[7]);
    column(
        target,
        offset + 4,
        2 * (x * y - z * w),
        1 - 2 * (x * x + z * z),
        2 * (y * z + x * w),
        values[8]);
    column(
        target,
        offset + 8,
        2 * (x * z + y * w),
        2 * (y * z - x * w),
        1 - 2 * (x * x + y * y),
        values[9]);
    System.arraycopy(values, 0, target, offset + 12, 3);
    target[offset + 15] = 1;
  }

  private static void column(float[] target, int at, float x, float y, float z, float scale) {
    target[at] = x * scale;
    target[at + 1] = y * scale;
    target[at + 2] = z * scale;
    target[at + 3] = 0;
  }

  float[] values() {
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Transform that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return (isMatrix() ? "matrix" : "trs") + Arrays.toString(values);
  }
}
