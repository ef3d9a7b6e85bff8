package dev.meshcache.internal.tree;

import java.nio.ByteBuffer;
import java.util.BitSet;

/** Sorts {@link Boxes} into leaves, and writes the nodes above them, each before its children. */
final class NodeBuilder {
  /** From here on runs are halved, which brings 2^30 items down to one within the depth allowed. */
  private static final int HALVING_DEPTH = TreeNode.MAX_DEPTH - 15;

  private final Boxes boxes;
  private final ByteBuffer nodes;
  private final Range[][] levels = new Range[TreeNode.MAX_DEPTH][TreeNode.WIDTH];
  private final BitSet lastItems = new BitSet();
  private int leafItems;
  private int count;

  NodeBuilder(Boxes boxes, ByteBuffer nodes) {
    this.boxes = boxes;
    this.nodes = nodes;
    for (Range[] level : levels) {
      for (int slot = 0; slot < level.length; slot++) {
        level[slot] = new Range();
      }
    }
  }

  /**
   * Returns the number of nodes that it wrote.
   *
   * @param leafItems so many items need no node
   * @param maxNodes leaves grow where the nodes would otherwise be more
   */
  int build(int leafItems, int maxNodes) {
    this.leafItems = leafItems;
    count = 0;
    lastItems.clear();
    if (boxes.all().count() > 0) {
      subtree(boxes.all(), 0, maxNodes);
    }
    return count;
  }

  boolean endsLeaf(int item) {
    return lastItems.get(item);
  }

  /** Returns what a parent calls this run. It may bring the number of nodes up to {@code limit}. */
  private int subtree(Range range, int depth, double limit) {
    if (range.count() <= leafItems || count + 1 > limit) {
      lastItems.set(range.end - 1);
      return ~range.start;
    }
    int node = count++;
    Range[] children = levels[depth];
    int width = divide(range, children, depth >= HALVING_DEPTH);
    TreeNode.writeBoxes(nodes, node, range, children, width);
    // Children share the nodes that are left by their sizes, and pass on what they do not use.
    double share = (limit - count) / range.count();
    int later = range.count();
    for (int slot = 0; slot < TreeNode.WIDTH; slot++) {
      int child = TreeNode.NO_CHILD;
      if (slot < width) {
        later -= children[slot].count();
        child = subtree(children[slot], depth + 1, limit - later * share);
      }
      TreeNode.writeChild(nodes, node, slot, child);
    }
    return node;
  }

  private int divide(Range range, Range[] children, boolean halving) {
    children[0].set(range);
    int width = 1;
    for (; width < Math.min(TreeNode.WIDTH, range.count()); width++) {
      Range next = children[0];
      for (int slot = 1; slot < width; slot++) {
        if (halving ? children[slot].count() > next.count() : goesFirst(children[slot], next)) {
          next = children[slot];
        }
      }
      if (halving) {
        boxes.halve(next, children[width]);
      } else {
        boxes.split(next, children[width]);
      }
    }
    return width;
  }

  /** Runs too long for a leaf are split first, and among equals the one that most rays meet. */
  private boolean goesFirst(Range one, Range other) {
    int order = rank(one) - rank(other);
    return order != 0 ? order > 0 : Range.area(one.box) > Range.area(other.box);
  }

  private int rank(Range range) {
    return range.count() > leafItems ? 2 : Math.min(range.count() - 1, 1);
  }
}
