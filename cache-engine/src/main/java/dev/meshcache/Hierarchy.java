package dev.meshcache;

import java.util.Arrays;
import java.util.List;

/** The parent and next sibling of each node, found without recursion. Immutable. */
final class Hierarchy {
  private static final int FLOATS = Transform.MATRIX_FLOATS;

  private final List<NodeData> nodes;
  private final int[] parent;
  private final int[] nextSibling;
  private final int[] parentsFirst;

  /**
   * Links the nodes.
   *
   * @throws IllegalArgumentException unless they form a forest
   */
  Hierarchy(List<NodeData> nodes) {
    this.nodes = nodes;
    this.parent = new int[nodes.size()];
    this.nextSibling = new int[nodes.size()];
    this.parentsFirst = new int[nodes.size()];
    link();
    order();
  }

  int parent(int node) {
    return parent[node];
  }

  int nextSibling(int node) {
    return nextSibling[node];
  }

  /** Computes the column-major matrix from each node to the model's space. */
  float[] worldMatrices() {
    float[] world = new float[Math.multiplyExact(nodes.size(), FLOATS)];
    float[] local = new float[FLOATS];
    for (int node : parentsFirst) {
      if (parent[node] < 0) {
        nodes.get(node).transform().copyMatrixTo(world, node * FLOATS);
      } else {
        nodes.get(node).transform().copyMatrixTo(local, 0);
        multiply(world, parent[node] * FLOATS, local, world, node * FLOATS);
      }
    }
    return world;
  }

  private void link() {
    Arrays.fill(parent, -1);
    Arrays.fill(nextSibling, -1);
    for (int node = 0; node < parent.length; node++) {
      int previous = -1;
      for (int child : nodes.get(node).children()) {
        Validation.require("node", node, "child node", child, parent.length);
        if (child == node) {
          throw new IllegalArgumentException(
              "node " + node + " is its own child, which makes a cycle");
        }
        if (parent[child] >= 0) {
          throw new IllegalArgumentException(
              "node " + child + " is a child of both node " + parent[child] + " and node " + node);
        }
        parent[child] = node;
        if (previous >= 0) {
          nextSibling[previous] = child;
        }
        previous = child;
      }
    }
  }

  private void order() {
    boolean[] reached = new boolean[parent.length];
    int queued = 0;
    for (int node = 0; node < parent.length; node++) {
      if (parent[node] < 0) {
        parentsFirst[queued++] = node;
      }
    }
    for (int done = 0; done < queued; done++) {
      int node = parentsFirst[done];
      reached[node] = true;

      for (int child : nodes.get(node).children()) {
        parentsFirst[queued++] = child;
      }
    }
    for (int node = 0; node < parent.length; node++) {
      if (!reached[node]) {
        throw new IllegalArgumentException(
            "node " + node + " has no root: its ancestors form a cycle");
      }
    }
  }

  /** Writes the product of the matrix at {@code above} and a local one. */
  static void multiply(float[] world, int above, float[] local, float[] target, int offset) {
    for (int element = 0; element < FLOATS; element++) {
      double sum = 0;
      for (int k = 0; k < 4; k++) {
        sum += (double) world[above + k * 4 + element % 4] * local[element / 4 * 4 + k];
      }
      target[offset + element] = (float) sum;
    }
  }
}
