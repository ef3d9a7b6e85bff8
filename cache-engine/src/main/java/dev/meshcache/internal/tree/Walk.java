package dev.meshcache.internal.tree;

import dev.meshcache.internal.format.TreeItem;
import java.nio.ByteBuffer;

/**
 * Descends from the scene's tree to the triangles. It is the working memory of one query at a time,
 * and keeps nothing of a model afterwards.
 *
 * <p>Triangles are tested in the world, in doubles, so a vertex that two of them share comes to the
 * same place for both, whatever their primitives and nodes.
 */
abstract class Walk {
  private static final int STACK = 3 * ((TreeNode.WIDTH - 1) * TreeNode.MAX_DEPTH + 1);

  /** What is still to be visited: a key above a child. */
  final long[] stack = new long[STACK];

  final Affine affine = new Affine();
  final double[] box = new double[6];
  private final double[] local = new double[6];

  /** A child is skipped if its key has come to be above this. */
  int maxKey;

  // Where the walk is: the placement's offset, the primitive, and the number of its tree.
  int placement;
  int primitive;
  int geometry;

  /** Pushes those children of a node that the query meets, and returns the new top. */
  abstract int open(Tree tree, int node, int top);

  /** Is told that {@link #affine} has changed. */
  abstract void placed();

  /** Tests the triangle at this offset, and returns whether the query is over. */
  abstract boolean triangle(Tree[] trees, Tree tree, int at);

  /** Returns whether a triangle ended the query. */
  final boolean walk(Tree[] trees) {
    Tree scene = trees[trees.length - 1];
    return scene.itemCount > 0 && walk(trees, scene, 0);
  }

  private boolean walk(Tree[] trees, Tree tree, int bottom) {
    int top = bottom;
    int unvisited = tree.nodeCount;
    int next = tree.root();
    while (true) {
      if (next >= 0) {
        // Checksums do not stop forged bytes, which could otherwise lead in circles.
        if (--unvisited < 0 || top > STACK - TreeNode.WIDTH) {
          throw Tree.malformed("its nodes form no tree");
        }
        top = open(tree, next, top);
      } else if (tree.level == TreeItem.GEOMETRY
          ? triangles(trees, tree, tree.item(~next))
          : parts(trees, tree, tree.item(~next), top)) {
        return true;
      }
      long entry;
      do {
        if (top == bottom) {
          return false;
        }
        entry = stack[--top];
      } while ((int) (entry >> Integer.SIZE) > maxKey);
      next = (int) entry;
    }
  }

  private boolean triangles(Tree[] trees, Tree tree, int first) {
    for (int at = first; !triangle(trees, tree, at); at += Leaves.TRIANGLE_BYTES) {
      if (Leaves.isLast(tree.bytes, at)) {
        return false;
      }
    }
    return true;
  }

  private boolean parts(Tree[] trees, Tree tree, int first, int top) {
    ByteBuffer bytes = tree.bytes;
    for (int at = first; ; at += tree.itemBytes) {
      if (tree.level == TreeItem.SCENE) {
        placement = at;
        affine.read(bytes, at);
        placed();
      }
      primitive = Leaves.primitive(bytes, at);
      geometry = Leaves.target(bytes, at);
      if (walk(trees, tree.target(trees, at), top)) {
        return true;
      }
      if (Leaves.isLast(bytes, at)) {
        return false;
      }
    }
  }

  /** Sets {@link #box} to one in the world around a node's child. */
  final void readWorldBox(Tree tree, int node, int slot) {
    if (tree.level == TreeItem.SCENE) {
      TreeNode.readBox(tree.bytes, node, slot, box);
    } else {
      TreeNode.readBox(tree.bytes, node, slot, local);
      affine.enclose(local, box);
    }
  }

  static long entry(int key, int child) {
    return ((long) key << Integer.SIZE) | Integer.toUnsignedLong(child);
  }
}
