package dev.meshcache.internal.tree;

import java.util.function.BooleanSupplier;

/** Finds the triangles that touch a box, by the separating axes of Akenine-Möller (2001). */
public final class BoxWalk extends Walk {
  private final Contact contact;
  private final BooleanSupplier visitor;
  private final double[] query = new double[6];
  private final double[] corners = new double[9];
  private final double[] normal = new double[3];
  private int found;

  /** The visitor is called for each triangle once the contact describes it, until it says false. */
  public BoxWalk(Contact contact, BooleanSupplier visitor) {
    this.contact = contact;
    this.visitor = visitor;
  }

  /** Returns the number of triangles that were visited. */
  public int visit(
      Tree[] trees, double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    found = 0;
    if (minX <= maxX && minY <= maxY && minZ <= maxZ) {
      query[0] = minX;
      query[1] = minY;
      query[2] = minZ;
      query[3] = maxX;
      query[4] = maxY;
      query[5] = maxZ;
      walk(trees);
    }
    return found;
  }

  @Override
  void placed() {
    // Boxes go to the world one by one, so there is nothing to prepare.
  }

  @Override
  int open(Tree tree, int node, int bottom) {
    int top = bottom;
    for (int slot = 0; slot < TreeNode.WIDTH; slot++) {
      int child = TreeNode.child(tree.bytes, node, slot);
      if (child != TreeNode.NO_CHILD) {
        readWorldBox(tree, node, slot);
        if (clip()) {
          stack[top++] = entry(0, child);
        }
      }
    }
    return top;
  }

  /** Cuts {@link #box} down to its part in the query's, and returns whether there is one. */
  private boolean clip() {
    for (int axis = 0; axis < 3; axis++) {
      box[axis] = Math.max(box[axis], query[axis]);
      box[axis + 3] = Math.min(box[axis + 3], query[axis + 3]);
      if (!(box[axis] <= box[axis + 3])) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean triangle(Tree[] trees, Tree tree, int at) {
    Contact.readCorners(tree, at, affine, corners);
    if (!touches()) {
      return false;
    }
    System.arraycopy(corners, 0, contact.corners, 0, corners.length);
    contact.set(trees, placement, primitive, tree, at, affine);
    found++;
    return !visitor.getAsBoolean() || found == Integer.MAX_VALUE;
  }

  private boolean touches() {
    // Only the part of the query within the triangle's box matters, and that part is finite.
    for (int axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(corners[axis], Math.min(corners[3 + axis], corners[6 + axis]));
      box[axis + 3] = Math.max(corners[axis], Math.max(corners[3 + axis], corners[6 + axis]));
    }
    if (!clip()) {
      return false;
    }
    for (int axis = 0; axis < 3; axis++) {
      normal[axis] = Contact.cross(corners, axis);
    }
    if (separates(0)) {
      return false;
    }
    for (int from = 0; from < 9; from += 3) {
      int to = (from + 3) % 9;
      for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3;
        int j = (axis + 2) % 3;
        normal[axis] = 0;
        normal[i] = corners[from + j] - corners[to + j];
        normal[j] = corners[to + i] - corners[from + i];
        if (separates(from)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns whether triangle and box lie apart along {@link #normal}, measured from a corner. */
  private boolean separates(int from) {
    double low = 0;
    double high = 0;
    double second = 0;
    double third = 0;
    for (int axis = 0; axis < 3; axis++) {
      double start = corners[from + axis];
      double one = normal[axis] * (box[axis] - start);
      double other = normal[axis] * (box[axis + 3] - start);
      low += Math.min(one, other);
      high += Math.max(one, other);
      second += normal[axis] * (corners[(from + 3) % 9 + axis] - start);
      third += normal[axis] * (corners[(from + 6) % 9 + axis] - start);
    }
    return low > Math.max(0, Math.max(second, third))
        || high < Math.min(0, Math.min(second, third));
  }
}
