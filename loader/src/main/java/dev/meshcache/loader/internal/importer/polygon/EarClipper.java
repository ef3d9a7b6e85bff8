package dev.meshcache.loader.internal.importer.polygon;

import dev.meshcache.internal.bytes.Scratch;

/**
 * Cuts ears off a ring, the smallest first: that keeps triangles well shaped, and the search for
 * vertices inside them local. A cut changes only whether its two neighbours are ears.
 */
final class EarClipper {
  // The ranks of vertices in the queue. Within one, the size decides.
  private static final int EMPTY = 0;
  private static final int CONVEX = 1;
  private static final int STRAIGHT = 2;
  private static final int BLOCKED = 3;
  private static final int REFLEX = 4;

  /** What the search may take for each vertex. */
  private static final long STEPS = 1024;

  final Ring ring;
  private final VertexQueue queue;
  private final ReflexTree reflex;

  EarClipper(Scratch scratch, int capacity) {
    ring = new Ring(scratch, capacity);
    queue = new VertexQueue(scratch, capacity);
    reflex = new ReflexTree(scratch, ring);
  }

  /** Cuts up the whole ring. Returns false if it ran out of steps, and cut the rest unchecked. */
  boolean clip(int start) {
    reflex.build();
    queue.clear(ring.size());
    int left = rankAll(start);
    long mostSteps = STEPS * (left + STEPS);
    boolean crossesItself = false;
    boolean changed = false;
    while (left > 3) {
      int vertex = queue.first();
      int rank = queue.firstRank();
      boolean checking = reflex.steps < mostSteps;
      if (rank == CONVEX && checking && reflex.blocks(vertex)) {
        queue.put(vertex, BLOCKED, size(vertex));
      } else if (rank >= BLOCKED && checking && changed && !crossesItself) {
        // Where a ring touches itself, a cut can free an ear that is not its neighbour.
        reflex.steps += rankAll(vertex);
        changed = false;
      } else {
        crossesItself |= rank >= BLOCKED;
        changed = true;
        int before = ring.previous(vertex);
        queue.removeFirst();
        reflex.set(vertex, false);
        ring.cut(vertex);
        left--;
        rank(before);
        rank(ring.next(before));
      }
    }
    ring.cut(queue.first());
    return crossesItself || reflex.steps < mostSteps;
  }

  private int rankAll(int start) {
    int count = 0;
    int vertex = start;
    do {
      rank(vertex);
      count++;
      vertex = ring.next(vertex);
    } while (vertex != start);
    return count;
  }

  /**
   * A repeated corner or the tip of a spike goes first, as it has no inside. A corner on a straight
   * edge stays as long as it can, since its triangle would have no area.
   */
  private void rank(int vertex) {
    int before = ring.previous(vertex);
    int after = ring.next(vertex);
    double turn = ring.turn(vertex);
    int rank;
    if (turn == 0) {
      rank = ring.dot(vertex, before, after) >= 0 ? EMPTY : STRAIGHT;
    } else {
      rank = turn > 0 ? CONVEX : REFLEX;
    }
    reflex.set(vertex, rank != CONVEX);
    queue.put(vertex, rank, size(vertex));
  }

  /** Returns the square of the ear's diagonal, and more for an ear that is nearly straight. */
  private double size(int vertex) {
    int before = ring.previous(vertex);
    int after = ring.next(vertex);
    double square = ring.dot(before, after, after);
    double area = Math.abs(ring.turn(vertex));
    return area == 0 ? square : square * Math.max(1, -ring.dot(vertex, before, after) / area);
  }
}
