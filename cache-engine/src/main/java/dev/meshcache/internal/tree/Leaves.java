package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;

/**
 * The items that follow a tree's nodes, leaf after leaf. Each starts with a u32 whose top bit is
 * set in the last item of a leaf, and whose other bits are its target.
 *
 * <pre>
 * triangle, in a geometry's tree    primitive, in a mesh's tree    placement, in the scene's tree
 *  0  target: its number             0  target: its tree            0  target: a tree
 *  4  3 u32, its vertices            4  u32 its place in the mesh   4  the same, or 0 for a mesh
 *                                                                   8  u32 node
 *                                                                  12  i32 instance, or -1
 *                                                                  16  3 rows of 4 f32, to the world
 * </pre>
 */
final class Leaves {
  static final int TRIANGLE_BYTES = 16;
  static final int PRIMITIVE_BYTES = 8;
  static final int PLACEMENT_BYTES = 64;

  private static final int LAST = Integer.MIN_VALUE;
  private static final int VERTICES_OFFSET = 4;
  private static final int PRIMITIVE_OFFSET = 4;
  private static final int NODE_OFFSET = 8;
  private static final int INSTANCE_OFFSET = 12;
  private static final int MATRIX_OFFSET = 16;

  private Leaves() {}

  static int target(ByteBuffer bytes, int at) {
    return bytes.getInt(at) & ~LAST;
  }

  static boolean isLast(ByteBuffer bytes, int at) {
    return bytes.getInt(at) < 0;
  }

  static int vertex(ByteBuffer bytes, int at, int corner) {
    return bytes.getInt(at + VERTICES_OFFSET + corner * Integer.BYTES);
  }

  static int primitive(ByteBuffer bytes, int at) {
    return bytes.getInt(at + PRIMITIVE_OFFSET);
  }

  static int node(ByteBuffer bytes, int at) {
    return bytes.getInt(at + NODE_OFFSET);
  }

  static int instance(ByteBuffer bytes, int at) {
    return bytes.getInt(at + INSTANCE_OFFSET);
  }

  /** Returns an element of a placement's matrix, counted row by row. */
  static float matrix(ByteBuffer bytes, int at, int element) {
    return bytes.getFloat(at + MATRIX_OFFSET + element * Float.BYTES);
  }

  static void markLast(ByteBuffer bytes, int at) {
    bytes.putInt(at, bytes.getInt(at) | LAST);
  }

  static void writeTriangle(ByteBuffer bytes, int at, int triangle, Triangles source) {
    bytes.putInt(at, triangle);
    for (int corner = 0; corner < 3; corner++) {
      bytes.putInt(at + VERTICES_OFFSET + corner * Integer.BYTES, source.vertex(triangle, corner));
    }
  }

  static void writePrimitive(ByteBuffer bytes, int at, int tree, int primitive) {
    bytes.putInt(at, tree).putInt(at + PRIMITIVE_OFFSET, primitive);
  }

  /** Adds to a primitive what makes it a placement, from a column-major matrix. */
  static void writePlace(ByteBuffer bytes, int at, int node, int instance, float[] matrix) {
    bytes.putInt(at + NODE_OFFSET, node).putInt(at + INSTANCE_OFFSET, instance);
    for (int element = 0; element < Affine.ELEMENTS; element++) {
      bytes.putFloat(
          at + MATRIX_OFFSET + element * Float.BYTES, matrix[element % 4 * 4 + element / 4]);
    }
  }
}
