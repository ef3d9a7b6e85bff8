package dev.meshcache.internal.tree;

import dev.meshcache.internal.format.TreeItem;
import java.nio.ByteBuffer;

/**
 * Finds where a ray meets a model. The triangle test is the watertight one of Woop, Benthin and
 * Wald (2013): vertices are sheared so that the ray is an axis, and two triangles then agree
 * exactly on which side of their common edge it passes.
 */
public final class RayWalk extends Walk {
  private final Contact contact;
  private final Slabs world = new Slabs();
  private final Slabs local = new Slabs();
  private final double[] origin = new double[3];
  private final double[] direction = new double[3];
  private boolean invertible;
  private boolean any;
  private double length;
  private double maxDistance;

  // The axes in the order that puts the direction's largest component last.
  private int axisX;
  private int axisY;
  private int axisZ;
  private final double[] sheared = new double[9];

  // The nearest hit so far, in lengths of the direction.
  private double nearest;
  private int foundAt;
  private int foundPlacement;
  private int foundPrimitive;
  private int foundGeometry;
  private double foundU;
  private double foundV;

  public RayWalk(Contact contact) {
    this.contact = contact;
  }

  /** Sets the ray. Returns false if it can hit nothing, as it is not finite or has no direction. */
  public boolean aim(double ox, double oy, double oz, double dx, double dy, double dz) {
    double x = Math.abs(dx);
    double y = Math.abs(dy);
    double z = Math.abs(dz);
    double largest = Math.max(x, Math.max(y, z));
    double farthest = Math.max(Math.abs(ox), Math.max(Math.abs(oy), Math.abs(oz)));
    if (!(largest > 0 && largest <= Double.MAX_VALUE && farthest <= Float.MAX_VALUE)) {
      return false;
    }
    // A power of two changes no digit, so a ray that is aimed exactly stays so.
    double scale = Math.scalb(1.0, -Math.getExponent(largest));
    origin[0] = ox;
    origin[1] = oy;
    origin[2] = oz;
    direction[0] = dx * scale;
    direction[1] = dy * scale;
    direction[2] = dz * scale;
    length = Contact.length(direction[0], direction[1], direction[2]);
    axisZ = z == largest ? 2 : y == largest ? 1 : 0;
    axisX = (axisZ + 1) % 3;
    axisY = (axisZ + 2) % 3;
    world.set(origin, direction);
    return true;
  }

  /** Returns whether the ray hits, and if so fills the contact with the nearest hit, or any. */
  public boolean cast(Tree[] trees, double maxDistance, boolean any) {
    if (!(maxDistance >= 0)) {
      return false;
    }
    this.any = any;
    this.maxDistance = maxDistance;
    nearest = (maxDistance + Float.MIN_VALUE) * (1 + 0x1p-22) / length;
    maxKey = Slabs.key(nearest);
    foundAt = -1;
    walk(trees);
    if (foundAt < 0) {
      return false;
    }
    affine.read(trees[trees.length - 1].bytes, foundPlacement);
    Contact.readCorners(trees[foundGeometry], foundAt, affine, contact.corners);
    contact.set(trees, foundPlacement, foundPrimitive, trees[foundGeometry], foundAt, affine);
    contact.setRay(nearest * length, foundU, foundV, direction);
    return true;
  }

  @Override
  void placed() {
    invertible = local.set(origin, direction, affine);
  }

  @Override
  int open(Tree tree, int node, int bottom) {
    boolean scene = tree.level == TreeItem.SCENE;
    if (scene || invertible) {
      return (scene ? world : local).open(tree.bytes, node, maxKey, stack, bottom);
    }
    // The ray cannot come to a flattened mesh's boxes, so they go to the ray.
    int top = bottom;
    for (int slot = 0; slot < TreeNode.WIDTH; slot++) {
      readWorldBox(tree, node, slot);
      int key = world.enter(box, maxKey);
      if (key >= 0) {
        top = Slabs.push(stack, bottom, top, key, TreeNode.child(tree.bytes, node, slot));
      }
    }
    return top;
  }

  @Override
  boolean triangle(Tree[] trees, Tree tree, int at) {
    shear(tree.bytes, at, tree.positions());
    double[] p = sheared;
    double a = p[3] * p[7] - p[4] * p[6];
    double b = p[6] * p[1] - p[7] * p[0];
    double c = p[0] * p[4] - p[1] * p[3];
    // Rounding can make an area zero, but cannot change its sign.
    return !mixed(a, b, c) && accept(at, a, b, c);
  }

  private void shear(ByteBuffer bytes, int at, Positions positions) {
    for (int corner = 0; corner < 3; corner++) {
      int vertex = Leaves.vertex(bytes, at, corner);
      double x = positions.get(vertex, 0);
      double y = positions.get(vertex, 1);
      double z = positions.get(vertex, 2);
      double across = affine.apply(axisX, x, y, z) - origin[axisX];
      double up = affine.apply(axisY, x, y, z) - origin[axisY];
      double depth = affine.apply(axisZ, x, y, z) - origin[axisZ];
      sheared[corner * 3] = across * direction[axisZ] - depth * direction[axisX];
      sheared[corner * 3 + 1] = up * direction[axisZ] - depth * direction[axisY];
      sheared[corner * 3 + 2] = depth;
    }
  }

  private static boolean mixed(double a, double b, double c) {
    return Math.min(a, Math.min(b, c)) < 0 && Math.max(a, Math.max(b, c)) > 0;
  }

  private boolean accept(int at, double roughA, double roughB, double roughC) {
    double[] p = sheared;
    double a = roughA;
    double b = roughB;
    double c = roughC;
    double width = Math.abs(p[0]) + Math.abs(p[3]) + Math.abs(p[6]);
    double height = Math.abs(p[1]) + Math.abs(p[4]) + Math.abs(p[7]);
    // On an edge, or with the triangle seen edge-on, what rounding lost decides.
    if (a * b * c == 0 || Math.abs(a + b + c) < 0x1p-20 * width * height) {
      a += lost(p[3], p[7]) - lost(p[4], p[6]);
      b += lost(p[6], p[1]) - lost(p[7], p[0]);
      c += lost(p[0], p[4]) - lost(p[1], p[3]);
      if (mixed(a, b, c)) {
        return false;
      }
    }
    double area = a + b + c;
    double t = (a * p[2] + b * p[5] + c * p[8]) / (area * direction[axisZ]);
    // A hit's own distance, which is a float, must be enough to find it again.
    if (!(t >= 0 && t < nearest) || Math.min(t * length, (float) (t * length)) > maxDistance) {
      return false;
    }
    nearest = Math.abs(t);
    maxKey = Slabs.key(nearest);
    foundAt = at;
    foundPlacement = placement;
    foundPrimitive = primitive;
    foundGeometry = geometry;
    foundU = Math.abs(b / area);
    foundV = Math.abs(c / area);
    return any;
  }

  /** Returns a product's rounding error, by Dekker's method: without FMA, Math.fma allocates. */
  private static double lost(double a, double b) {
    double highA = upperDigits(a);
    double highB = upperDigits(b);
    double lowA = a - highA;
    double lowB = b - highB;
    return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
  }

  private static double upperDigits(double value) {
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
  }
}
