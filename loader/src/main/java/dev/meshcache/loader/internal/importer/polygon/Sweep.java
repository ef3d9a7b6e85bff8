package dev.meshcache.loader.internal.importer.polygon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;

/**
 * Finds diagonals in n log n steps, with a line that sweeps from left to right. It keeps the
 * floors, which are the edges with the inside above them, and for each the last vertex that it met
 * above it. The next vertex above a floor can always see that one. A diagonal becomes a pair of
 * edges, which join two loops or part one.
 */
final class Sweep {
  private final Ring ring;

  /** A floor goes by the vertex at which it starts. */
  private final TreeSet<Integer> floors = new TreeSet<>(this::compareFloors);

  private final int[] lastAbove;

  private final BitSet leftmost = new BitSet();
  private int probe = -1;

  private final int outline;

  private record Diagonal(int from, int to) {}

  /** Takes a ring whose corners are not yet linked. */
  Sweep(Ring ring, BitSet holeStarts) {
    this.ring = ring;
    lastAbove = new int[ring.size()];
    int end = holeStarts.isEmpty() ? ring.size() : holeStarts.nextSetBit(0);
    ring.link(0, end, false);
    outline = dropRepeats(0, end, 3);
    for (int from = end; from < ring.size(); from = end) {
      int next = holeStarts.nextSetBit(from + 1);
      end = next < 0 ? ring.size() : next;
      addHole(from, end);
    }
  }

  /** Leaves one loop, with a diagonal from each hole, and returns a vertex of it. */
  int joinHoles() {
    splice(sweep(false));
    return outline;
  }

  /** Leaves {@link MonotonePieces}, unless the ring meets itself. It may triple the vertices. */
  void part() {
    splice(sweep(true));
  }

  private void addHole(int from, int to) {
    double area = 0;
    for (int vertex = from + 2; vertex < to; vertex++) {
      area += ring.side(from, vertex - 1, vertex);
    }
    ring.link(from, to, area > 0);
    leftmost.set(dropRepeats(from, to, 1));
  }

  /** Cuts the repeated corners of a loop, keeping at least some, and returns its leftmost. */
  private int dropRepeats(int from, int to, int least) {
    int left = to - from;
    int first = -1;
    for (int vertex = from; vertex < to; vertex++) {
      if (left > least && ring.coincide(vertex, ring.next(vertex))) {
        ring.cut(vertex);
        left--;
      } else if (first < 0 || ring.compare(vertex, first) < 0) {
        first = vertex;
      }
    }
    return first;
  }

  private List<Diagonal> sweep(boolean monotone) {
    Integer[] vertices = new Integer[ring.size()];
    Arrays.setAll(vertices, vertex -> vertex);
    Arrays.sort(vertices, ring::compare);
    List<Diagonal> diagonals = new ArrayList<>();
    // The vertices at which two parts of the inside merge, and that have no diagonal onwards yet.
    BitSet merging = new BitSet();
    for (int vertex : vertices) {
      if (ring.isCut(vertex)) {
        continue;
      }
      int before = ring.previous(vertex);
      boolean endsFloor = ring.compare(before, vertex) < 0;
      boolean startsFloor = ring.compare(vertex, ring.next(vertex)) < 0;
      if (endsFloor) {
        floors.remove(before);
        if (merging.get(lastAbove[before])) {
          merging.clear(lastAbove[before]);
          diagonals.add(new Diagonal(lastAbove[before], vertex));
        }
      }
      boolean insideBelow = endsFloor == startsFloor ? !endsFloor : ring.turn(vertex) < 0;
      if (insideBelow || leftmost.get(vertex)) {
        probe = vertex;
        Integer floor = floors.lower(vertex);
        probe = -1;
        int seen = floor == null ? outline : lastAbove[floor];
        if (leftmost.get(vertex) || (monotone && startsFloor) || merging.get(seen)) {
          merging.clear(seen);
          diagonals.add(new Diagonal(seen, vertex));
        }
        if (floor != null) {
          lastAbove[floor] = vertex;
        }
        merging.set(vertex, monotone && endsFloor);
      }
      if (startsFloor) {
        floors.add(vertex);
        lastAbove[vertex] = vertex;
      }
    }
    return diagonals;
  }

  private void splice(List<Diagonal> diagonals) {
    // Leads from a vertex to its copies, and ends in 0.
    int[] copies = new int[ring.size() + 2 * diagonals.size()];
    for (Diagonal diagonal : diagonals) {
      int from = facing(diagonal.from(), diagonal.to(), copies);
      int to = facing(diagonal.to(), diagonal.from(), copies);
      int fromCopy = copy(from, copies);
      int toCopy = copy(to, copies);
      ring.connect(fromCopy, ring.next(from));
      ring.connect(ring.previous(to), toCopy);
      ring.connect(toCopy, fromCopy);
      ring.connect(from, to);
    }
  }

  /** Returns the copy of a vertex from which the way to another starts inside. */
  private int facing(int vertex, int other, int[] copies) {
    int copy = vertex;
    // A vertex has a few diagonals at most, but for the one that stray holes fall back on.
    for (int tries = 0; tries < 8 && copies[copy] != 0 && !faces(copy, other); tries++) {
      copy = copies[copy];
    }
    return copy;
  }

  private int copy(int vertex, int[] copies) {
    int copy = ring.copy(vertex);
    copies[copy] = copies[vertex];
    copies[vertex] = copy;
    return copy;
  }

  private boolean faces(int vertex, int other) {
    int before = ring.previous(vertex);
    int after = ring.next(vertex);
    boolean leftOfIn = ring.side(before, vertex, other) > 0;
    boolean leftOfOut = ring.side(vertex, after, other) > 0;
    return ring.turn(vertex) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
  }

  /** Orders floors upwards. The probe is a point, and is above a floor that it lies on. */
  private int compareFloors(int a, int b) {
    if (a == b) {
      return 0;
    }
    if (ring.compare(a, b) < 0) {
      return -compareFloors(b, a);
    }
    double side = ring.side(b, ring.next(b), a);
    if (side == 0 && a != probe) {
      side = ring.side(b, ring.next(b), ring.next(a));
    }
    return side < 0 ? -1 : 1;
  }
}
