package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;

/**
 * A ray, made ready to meet boxes. It may report a box that it just misses, but never the reverse.
 *
 * <p>Places along the ray are compared by their keys, the upper halves of their doubles. Those keep
 * the order of positive values, and integers have a minimum without a branch.
 */
final class Slabs {
  /** Stands in for a direction of zero, so that no product is NaN. */
  private static final double LEAST_DIRECTION = 1e-150;

  /** The share of the origin's coordinates that covers their rounding errors. */
  private static final double MARGIN = 0x1p-46;

  /** Up to here, an inverse's rounding errors stay well within {@link TreeNode#MARGIN}. */
  private static final double MAX_CONDITION = 0x1p20;

  private static final int NEAR = 0;
  private static final int FAR = 3;
  private static final int INVERSE = 6;

  // For each axis: the origin for the nearer plane, for the farther one, and 1 / direction.
  private final double[] values = new double[9];
  private final int[] turns = new int[3];

  static int key(double value) {
    return (int) (Double.doubleToRawLongBits(value) >> Integer.SIZE);
  }

  void set(double[] origin, double[] direction) {
    double margin = MARGIN * size(origin);
    for (int axis = 0; axis < 3; axis++) {
      set(axis, origin[axis], direction[axis], margin);
    }
  }

  /** Takes a ray into a placement's space. Returns false if the matrix has no accurate inverse. */
  boolean set(double[] origin, double[] direction, Affine affine) {
    double x = affine.length(0);
    double y = affine.length(1);
    double z = affine.length(2);
    double inverse = 1 / affine.determinant();
    double shear = x * y * z * inverse;
    double gain = shear * shear / Math.min(x, Math.min(y, z));
    if (!(gain * (x + y + z) <= MAX_CONDITION)) {
      return false;
    }
    double margin = MARGIN * gain * (size(origin) + affine.length(3));
    double ox = origin[0] - affine.rows[3];
    double oy = origin[1] - affine.rows[7];
    double oz = origin[2] - affine.rows[11];
    for (int axis = 0; axis < 3; axis++) {
      double a = affine.adjugate(axis, 0) * inverse;
      double b = affine.adjugate(axis, 1) * inverse;
      double c = affine.adjugate(axis, 2) * inverse;
      double along = a * direction[0] + b * direction[1] + c * direction[2];
      set(axis, a * ox + b * oy + c * oz, along, margin);
    }
    return true;
  }

  private void set(int axis, double origin, double direction, double margin) {
    double along = Math.abs(direction) < LEAST_DIRECTION ? LEAST_DIRECTION : direction;
    double ahead = Math.copySign(margin, along);
    values[NEAR + axis] = origin + ahead;
    values[FAR + axis] = origin - ahead;
    values[INVERSE + axis] = 1 / along;
    turns[axis] = key(along) >>> 31 << 5;
  }

  private static double size(double[] point) {
    return Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]);
  }

  /** Pushes the children that the ray meets by {@code maxKey}, and returns the new top. */
  int open(ByteBuffer bytes, int node, int maxKey, long[] stack, int bottom) {
    long gridX = TreeNode.grid(bytes, node, 0);
    long gridY = TreeNode.grid(bytes, node, 1);
    long gridZ = TreeNode.grid(bytes, node, 2);
    // Against an axis, a box ends before it begins.
    long x = Long.rotateLeft(TreeNode.spans(bytes, node, 0), turns[0]);
    long y = Long.rotateLeft(TreeNode.spans(bytes, node, 1), turns[1]);
    long z = Long.rotateLeft(TreeNode.spans(bytes, node, 2), turns[2]);
    double stepX = TreeNode.step(gridX) * values[INVERSE];
    double stepY = TreeNode.step(gridY) * values[INVERSE + 1];
    double stepZ = TreeNode.step(gridZ) * values[INVERSE + 2];
    double nearX = reach(TreeNode.origin(gridX), NEAR, 0);
    double nearY = reach(TreeNode.origin(gridY), NEAR, 1);
    double nearZ = reach(TreeNode.origin(gridZ), NEAR, 2);
    double farX = reach(TreeNode.origin(gridX), FAR, 0);
    double farY = reach(TreeNode.origin(gridY), FAR, 1);
    double farZ = reach(TreeNode.origin(gridZ), FAR, 2);
    int top = bottom;
    for (int slot = 0; slot < TreeNode.WIDTH; slot++) {
      int near =
          Math.max(
              Math.max(key(nearX + TreeNode.begin(x, slot) * stepX), 0),
              Math.max(
                  key(nearY + TreeNode.begin(y, slot) * stepY),
                  key(nearZ + TreeNode.begin(z, slot) * stepZ)));
      int far =
          Math.min(
              Math.min(key(farX + TreeNode.end(x, slot) * stepX), maxKey),
              Math.min(
                  key(farY + TreeNode.end(y, slot) * stepY),
                  key(farZ + TreeNode.end(z, slot) * stepZ)));
      if (near <= far) {
        top = push(stack, bottom, top, near, TreeNode.child(bytes, node, slot));
      }
    }
    return top;
  }

  /** Returns the key at which the ray enters a box, or -1 if it does not by {@code maxKey}. */
  int enter(double[] box, int maxKey) {
    double margin = 0;
    for (double side : box) {
      margin += MARGIN * Math.abs(side);
    }
    int near = 0;
    int far = maxKey;
    for (int axis = 0; axis < 3; axis++) {
      double low = box[axis] - margin;
      double high = box[axis + 3] + margin;
      boolean along = turns[axis] == 0;
      // Adding zero makes a negative zero positive.
      near = Math.max(near, key(reach(along ? low : high, NEAR, axis)));
      far = Math.min(far, key(reach(along ? high : low, FAR, axis) + 0.0));
    }
    return near <= far ? near : -1;
  }

  private double reach(double plane, int origin, int axis) {
    return (plane - values[origin + axis]) * values[INVERSE + axis];
  }

  /** Adds a child to those from {@code bottom} on, with the nearest on top. */
  static int push(long[] stack, int bottom, int top, int key, int child) {
    if (child == TreeNode.NO_CHILD) {
      return top;
    }
    long entry = Walk.entry(key, child);
    int at = top;
    for (; at > bottom && stack[at - 1] < entry; at--) {
      stack[at] = stack[at - 1];
    }
    stack[at] = entry;
    return top + 1;
  }
}
