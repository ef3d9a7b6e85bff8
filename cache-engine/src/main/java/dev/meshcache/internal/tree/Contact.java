package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;

/** The triangle that a query found, in the world. */
public final class Contact {
  /** The x, y and z of each corner. */
  public final double[] corners = new double[9];

  public int node = -1;
  public int instance = -1;
  public int primitive = -1;
  public int triangle = -1;
  public float distance;
  public float u;
  public float v;
  public float normalX;
  public float normalY;
  public float normalZ;

  static void readCorners(Tree tree, int at, Affine affine, double[] target) {
    Positions positions = tree.positions();
    for (int corner = 0; corner < 3; corner++) {
      int vertex = Leaves.vertex(tree.bytes, at, corner);
      double x = positions.get(vertex, 0);
      double y = positions.get(vertex, 1);
      double z = positions.get(vertex, 2);
      for (int axis = 0; axis < 3; axis++) {
        target[corner * 3 + axis] = affine.apply(axis, x, y, z);
      }
    }
  }

  /** Returns a component of the cross product of a triangle's first two edges. */
  static double cross(double[] corners, int axis) {
    int i = (axis + 1) % 3;
    int j = (axis + 2) % 3;
    return (corners[3 + i] - corners[i]) * (corners[6 + j] - corners[j])
        - (corners[3 + j] - corners[j]) * (corners[6 + i] - corners[i]);
  }

  static double length(double x, double y, double z) {
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** Describes the triangle whose {@link #corners} have been set. */
  void set(Tree[] trees, int placement, int primitive, Tree tree, int at, Affine affine) {
    ByteBuffer scene = trees[trees.length - 1].bytes;
    node = Leaves.node(scene, placement);
    instance = Leaves.instance(scene, placement);
    this.primitive = primitive;
    triangle = Leaves.target(tree.bytes, at);
    distance = 0;
    u = 0;
    v = 0;
    // A mirror turns the winding round, but the front stays the front.
    double side = affine.determinant() < 0 ? -1 : 1;
    setNormal(side * cross(corners, 0), side * cross(corners, 1), side * cross(corners, 2));
  }

  void setRay(double distance, double u, double v, double[] direction) {
    this.distance = (float) distance;
    this.u = (float) u;
    this.v = (float) v;
    // A triangle without area can still close a crack between two others.
    if (normalX == 0 && normalY == 0 && normalZ == 0) {
      setNormal(-direction[0], -direction[1], -direction[2]);
    }
  }

  private void setNormal(double x, double y, double z) {
    // The squares of a huge or tiny triangle's normal are beyond a double.
    double shrink = 1 / (Math.abs(x) + Math.abs(y) + Math.abs(z) + Double.MIN_NORMAL);
    double length = length(x * shrink, y * shrink, z * shrink);
    double scale = length > 0 ? shrink / length : 0;
    normalX = (float) (x * scale + 0.0);
    normalY = (float) (y * scale + 0.0);
    normalZ = (float) (z * scale + 0.0);
  }
}
