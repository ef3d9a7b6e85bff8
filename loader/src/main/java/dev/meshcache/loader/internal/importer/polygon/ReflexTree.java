package dev.meshcache.loader.internal.importer.polygon;

import dev.meshcache.internal.bytes.Scratch;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;

/**
 * A k-d tree of a ring's vertices that knows which are not convex, since only those can keep a
 * triangle from being an ear. Node n has the children 2n and 2n + 1, which halve its range.
 */
final class ReflexTree {
  private static final int LEAF = 16;
  private static final double MARGIN = 1e-14;

  /** The nodes and vertices that were looked at since {@link #build}. */
  long steps;

  private final Ring ring;
  private final IntBuffer order;
  private final IntBuffer leaves;
  private final ByteBuffer marked;
  private final IntBuffer markedBelow;

  /** The least x and y of each node, then the greatest. */
  private final DoubleBuffer boxes;

  private final double[] xs = new double[4];
  private final double[] ys = new double[4];
  private final double[] earBox = new double[4];
  private int tip;
  private long random;

  ReflexTree(Scratch scratch, Ring ring) {
    this.ring = ring;
    int nodes = 4 * (ring.capacity() / LEAF + 1);
    order = Ring.ints(scratch, ring.capacity());
    leaves = Ring.ints(scratch, ring.capacity());
    marked = scratch.allocate(ring.capacity());
    markedBelow = Ring.ints(scratch, nodes);
    boxes = Ring.doubles(scratch, 4 * nodes);
  }

  void build() {
    steps = 0;
    random = 0;
    for (int vertex = 0; vertex < ring.size(); vertex++) {
      order.put(vertex, vertex);
      marked.put(vertex, (byte) 0);
    }
    build(1, 0, ring.size());
  }

  void set(int vertex, boolean reflex) {
    int change = (reflex ? 1 : 0) - marked.get(vertex);
    if (change != 0) {
      marked.put(vertex, (byte) (reflex ? 1 : 0));
      for (int node = leaves.get(vertex); node > 0; node /= 2) {
        markedBelow.put(node, markedBelow.get(node) + change);
      }
    }
  }

  /** Returns whether the ring reaches into the triangle at a convex vertex. */
  boolean blocks(int vertex) {
    if (markedBelow.get(1) == 0) {
      return false;
    }
    tip = vertex;
    for (int i = 0, at = ring.previous(vertex); i < 3; i++, at = ring.next(at)) {
      xs[i] = ring.x(at);
      ys[i] = ring.y(at);
    }
    xs[3] = xs[0];
    ys[3] = ys[0];
    earBox[0] = Math.min(xs[0], Math.min(xs[1], xs[2])) - MARGIN;
    earBox[1] = Math.min(ys[0], Math.min(ys[1], ys[2])) - MARGIN;
    earBox[2] = Math.max(xs[0], Math.max(xs[1], xs[2])) + MARGIN;
    earBox[3] = Math.max(ys[0], Math.max(ys[1], ys[2])) + MARGIN;
    return search(1, 0, ring.size());
  }

  private boolean search(int node, int from, int to) {
    steps++;
    if (markedBelow.get(node) == 0 || !meetsEar(4 * node)) {
      return false;
    }
    if (to - from > LEAF) {
      int middle = (from + to) >>> 1;
      return search(2 * node, from, middle) || search(2 * node + 1, middle, to);
    }
    steps += to - from;
    for (int i = from; i < to; i++) {
      int vertex = order.get(i);
      if (marked.get(vertex) != 0 && intrudes(vertex)) {
        return true;
      }
    }
    return false;
  }

  private boolean meetsEar(int box) {
    double left = boxes.get(box);
    double bottom = boxes.get(box + 1);
    double right = boxes.get(box + 2);
    double top = boxes.get(box + 3);
    if (left > earBox[2] || bottom > earBox[3] || right < earBox[0] || top < earBox[1]) {
      return false;
    }
    for (int i = 0; i < 3; i++) {
      if (isOutside(i, ys[i + 1] > ys[i] ? left : right, xs[i + 1] > xs[i] ? top : bottom)) {
        return false;
      }
    }
    return true;
  }

  private boolean isOutside(int edge, double x, double y) {
    double lineX = xs[edge + 1] - xs[edge];
    double lineY = ys[edge + 1] - ys[edge];
    return Ring.side(lineX, lineY, x - xs[edge], y - ys[edge]) < 0;
  }

  private boolean intrudes(int vertex) {
    double x = ring.x(vertex);
    double y = ring.y(vertex);
    if (isOutside(2, x, y) || isOutside(0, x, y) || isOutside(1, x, y)) {
      return false;
    }
    int before = ring.previous(tip);
    int after = ring.next(tip);
    if (!ring.coincide(vertex, tip)) {
      return !ring.coincide(vertex, before) && !ring.coincide(vertex, after);
    }
    // The ring passes the tip again. Its edges may lead into the ear, or back along both sides.
    int in = ring.previous(vertex);
    int out = ring.next(vertex);
    double inFromBefore = ring.side(before, tip, in);
    double inFromAfter = ring.side(tip, after, in);
    double outFromBefore = ring.side(before, tip, out);
    double outFromAfter = ring.side(tip, after, out);
    return (inFromBefore > 0 && inFromAfter > 0)
        || (outFromBefore > 0 && outFromAfter > 0)
        || (inFromBefore > 0 && inFromAfter == 0 && outFromAfter > 0 && outFromBefore == 0);
  }

  private void build(int node, int from, int to) {
    int box = 4 * node;
    for (int axis = 0; axis < 2; axis++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        double value = ring.coordinate(order.get(i), axis);
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
      boxes.put(box + axis, least).put(box + 2 + axis, most);
    }
    markedBelow.put(node, 0);
    if (to - from <= LEAF) {
      for (int i = from; i < to; i++) {
        leaves.put(order.get(i), node);
      }
      return;
    }
    boolean wide = boxes.get(box + 2) - boxes.get(box) > boxes.get(box + 3) - boxes.get(box + 1);
    int middle = (from + to) >>> 1;
    select(from, to - 1, middle, wide ? 0 : 1);
    build(2 * node, from, middle);
    build(2 * node + 1, middle, to);
  }

  /** Moves the vertex that belongs at {@code wanted} there, with the lesser ones before it. */
  private void select(int first, int last, int wanted, int axis) {
    int low = first;
    int high = last;
    while (low < high) {
      random = random * 6364136223846793005L + 1442695040888963407L;
      double pivot = ring.coordinate(order.get(low + (int) (random >>> 33) % (high - low)), axis);
      int up = low;
      int down = high;
      while (up <= down) {
        while (ring.coordinate(order.get(up), axis) < pivot) {
          up++;
        }
        while (ring.coordinate(order.get(down), axis) > pivot) {
          down--;
        }
        if (up <= down) {
          int moved = order.get(up);
          order.put(up++, order.get(down)).put(down--, moved);
        }
      }
      low = wanted > down ? up : low;
      high = wanted < up ? down : high;
    }
  }
}
