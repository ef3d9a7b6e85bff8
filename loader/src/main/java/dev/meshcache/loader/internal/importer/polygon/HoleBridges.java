package dev.meshcache.loader.internal.importer.polygon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;

/**
 * Joins holes to the outline by pairs of edges, so that one ring is left. A line sweeps from left
 * to right. It keeps the floors, which are the edges with the inside above them, and for each the
 * last vertex that it met above it. A hole's leftmost vertex can always see that of its floor.
 */
final class HoleBridges {
  private final Ring ring;

  /** A floor goes by the vertex at which it starts. */
  private final TreeSet<Integer> floors = new TreeSet<>(this::compareFloors);

  private final int[] lastAbove;

  /** Leads from a vertex to its copies, and ends in 0. */
  private final int[] copies;

  private final BitSet leftmost = new BitSet();
  private int probe = -1;

  private record Bridge(int from, int hole) {}

  private HoleBridges(Ring ring, int holes) {
    this.ring = ring;
    lastAbove = new int[ring.size()];
    copies = new int[ring.size() + 2 * holes];
  }

  /** Takes a ring whose outline is linked, and returns a vertex of the joined one. */
  static int join(Ring ring, BitSet holeStarts) {
    HoleBridges bridges = new HoleBridges(ring, holeStarts.cardinality());
    int start = bridges.dropRepeats(0, holeStarts.nextSetBit(0), 3);
    for (int from = holeStarts.nextSetBit(0); from >= 0; ) {
      int next = holeStarts.nextSetBit(from + 1);
      bridges.addHole(from, next < 0 ? ring.size() : next);
      from = next;
    }
    bridges.sweep(start).forEach(bridges::splice);
    return start;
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
      } else if (first < 0 || compareVertices(vertex, first) < 0) {
        first = vertex;
      }
    }
    return first;
  }

  private List<Bridge> sweep(int outline) {
    Integer[] vertices = new Integer[ring.size()];
    Arrays.setAll(vertices, vertex -> vertex);
    Arrays.sort(vertices, this::compareVertices);
    List<Bridge> bridges = new ArrayList<>();
    for (int vertex : vertices) {
      if (ring.isCut(vertex)) {
        continue;
      }
      int before = ring.previous(vertex);
      boolean endsFloor = compareVertices(before, vertex) < 0;
      boolean startsFloor = compareVertices(vertex, ring.next(vertex)) < 0;
      if (endsFloor) {
        floors.remove(before);
      }
      boolean insideBelow =
          endsFloor == startsFloor ? !endsFloor : ring.side(before, vertex, ring.next(vertex)) < 0;
      if (insideBelow || leftmost.get(vertex)) {
        probe = vertex;
        Integer floor = floors.lower(vertex);
        probe = -1;
        if (leftmost.get(vertex)) {
          bridges.add(new Bridge(floor == null ? outline : lastAbove[floor], vertex));
        }
        if (floor != null) {
          lastAbove[floor] = vertex;
        }
      }
      if (startsFloor) {
        floors.add(vertex);
        lastAbove[vertex] = vertex;
      }
    }
    return bridges;
  }

  private void splice(Bridge bridge) {
    int hole = bridge.hole();
    int from = bridge.from();
    // A vertex has a few bridges at most, but for the one that stray holes fall back on.
    for (int tries = 0; tries < 8 && copies[from] != 0 && !faces(from, hole); tries++) {
      from = copies[from];
    }
    int fromCopy = copy(from);
    int holeCopy = copy(hole);
    ring.connect(fromCopy, ring.next(from));
    ring.connect(ring.previous(hole), holeCopy);
    ring.connect(holeCopy, fromCopy);
    ring.connect(from, hole);
  }

  private int copy(int vertex) {
    int copy = ring.copy(vertex);
    copies[copy] = copies[vertex];
    copies[vertex] = copy;
    return copy;
  }

  /** Returns whether the way to another vertex starts inside the polygon. */
  private boolean faces(int vertex, int other) {
    int before = ring.previous(vertex);
    int after = ring.next(vertex);
    boolean leftOfIn = ring.side(before, vertex, other) > 0;
    boolean leftOfOut = ring.side(vertex, after, other) > 0;
    return ring.side(before, vertex, after) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
  }

  private int compareVertices(int a, int b) {
    int order = Double.compare(ring.x(a), ring.x(b));
    order = order != 0 ? order : Double.compare(ring.y(a), ring.y(b));
    return order != 0 ? order : Integer.compare(a, b);
  }

  /** Orders floors upwards. The probe is a point, and is above a floor that it lies on. */
  private int compareFloors(int a, int b) {
    if (a == b) {
      return 0;
    }
    if (compareVertices(a, b) < 0) {
      return -compareFloors(b, a);
    }
    double side = ring.side(b, ring.next(b), a);
    if (side == 0 && a != probe) {
      side = ring.side(b, ring.next(b), ring.next(a));
    }
    return side < 0 ? -1 : 1;
  }
}
