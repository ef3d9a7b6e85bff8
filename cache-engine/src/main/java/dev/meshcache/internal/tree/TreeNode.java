package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;

/**
 * The boxes of up to four children in one cache line, on a grid of 255 steps along each axis.
 *
 * <pre>
 *  0  3 grids  for x, y and z: the step, then the origin, each as the upper 32 bits of an f64
 * 24  3 spans  for x, y and z: 4 u8, where each child begins, then 4 u8, where it ends
 * 48  4 i32    each child: a later node, the complement of its leaf's first item, or 0 for none
 * </pre>
 *
 * Half a double has the range that a grid around the largest floats needs.
 */
final class TreeNode {
  static final int BYTES = 64;
  static final int WIDTH = 4;
  static final int NO_CHILD = 0;

  /** The most nodes from a root to a leaf, which bounds a query's stack. */
  static final int MAX_DEPTH = 40;

  /**
   * Boxes are wider than their contents by this share of the node's largest coordinate, which
   * covers the rounding errors of a query that grow with the coordinates.
   */
  static final double MARGIN = 0x1p-26;

  private static final int SPANS_OFFSET = 24;
  private static final int CHILDREN_OFFSET = 48;
  private static final int STEPS = 255;
  private static final long UPPER_HALF = -1L << Integer.SIZE;

  private TreeNode() {}

  static long grid(ByteBuffer bytes, int node, int axis) {
    return bytes.getLong(node * BYTES + axis * Long.BYTES);
  }

  static double origin(long grid) {
    return Double.longBitsToDouble(grid & UPPER_HALF);
  }

  static double step(long grid) {
    return Double.longBitsToDouble(grid << Integer.SIZE);
  }

  static long spans(ByteBuffer bytes, int node, int axis) {
    return bytes.getLong(node * BYTES + SPANS_OFFSET + axis * Long.BYTES);
  }

  static int begin(long spans, int slot) {
    return (int) (spans >>> (slot * Byte.SIZE)) & STEPS;
  }

  static int end(long spans, int slot) {
    return begin(spans, slot + WIDTH);
  }

  static int child(ByteBuffer bytes, int node, int slot) {
    return bytes.getInt(node * BYTES + CHILDREN_OFFSET + slot * Integer.BYTES);
  }

  /** Gives a child's box: the smallest x, y and z, then the largest. */
  static void readBox(ByteBuffer bytes, int node, int slot, double[] box) {
    for (int axis = 0; axis < 3; axis++) {
      long grid = grid(bytes, node, axis);
      long spans = spans(bytes, node, axis);
      box[axis] = origin(grid) + begin(spans, slot) * step(grid);
      box[axis + 3] = origin(grid) + end(spans, slot) * step(grid);
    }
  }

  static void writeChild(ByteBuffer bytes, int node, int slot, int child) {
    bytes.putInt(node * BYTES + CHILDREN_OFFSET + slot * Integer.BYTES, child);
  }

  /** Writes the boxes of the first {@code count} children, which lie within {@code whole}. */
  static void writeBoxes(ByteBuffer bytes, int node, Range whole, Range[] children, int count) {
    double largest = 0;
    for (int side = 0; side < 6; side++) {
      largest = Math.max(largest, Math.abs(whole.side(side)));
    }
    double margin = largest * MARGIN + Float.MIN_VALUE;
    for (int axis = 0; axis < 3; axis++) {
      double origin = -roundUp(margin - whole.side(axis));
      double step = roundUp((whole.side(axis + 3) + margin - origin) / STEPS);
      long spans = 0;
      for (int slot = 0; slot < count; slot++) {
        long begin = (long) ((children[slot].side(axis) - margin - origin) / step);
        long end = (long) Math.ceil((children[slot].side(axis + 3) + margin - origin) / step);
        spans |= (begin | (Math.min(end, STEPS) << Integer.SIZE)) << (slot * Byte.SIZE);
      }
      long grid =
          Double.doubleToRawLongBits(origin) | (Double.doubleToRawLongBits(step) >>> Integer.SIZE);
      bytes.putLong(node * BYTES + axis * Long.BYTES, grid);
      bytes.putLong(node * BYTES + SPANS_OFFSET + axis * Long.BYTES, spans);
    }
  }

  /** Returns a value that is no smaller and has no bits in its lower half. */
  private static double roundUp(double value) {
    long half = Double.doubleToRawLongBits(value) & UPPER_HALF;
    return Double.longBitsToDouble(value > 0 ? half - UPPER_HALF : half);
  }
}
