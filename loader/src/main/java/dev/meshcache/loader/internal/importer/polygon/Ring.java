package dev.meshcache.loader.internal.importer.polygon;

import dev.meshcache.internal.bytes.Scratch;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;

/**
 * What is left of a polygon in its plane, as linked vertices with the inside on their left, and the
 * triangles that were cut from it. A corner at a diagonal of the sweep is several vertices.
 */
final class Ring {
  /** A distance that the rounding of the projection can explain. */
  private static final double ROUNDING = 2e-15;

  final IntBuffer triangles;
  private final DoubleBuffer points;
  private final IntBuffer previous;
  private final IntBuffer next;
  private final IntBuffer corners;
  private int size;

  Ring(Scratch scratch, int capacity) {
    triangles = ints(scratch, 3 * capacity);
    points = doubles(scratch, 2 * capacity);
    previous = ints(scratch, capacity);
    next = ints(scratch, capacity);
    corners = ints(scratch, capacity);
  }

  static IntBuffer ints(Scratch scratch, int count) {
    return scratch.allocate(count * Integer.BYTES).asIntBuffer();
  }

  static DoubleBuffer doubles(Scratch scratch, int count) {
    return scratch.allocate(count * Double.BYTES).asDoubleBuffer();
  }

  int capacity() {
    return next.capacity();
  }

  /** Returns the number of vertices, with those that were cut. */
  int size() {
    return size;
  }

  void clear() {
    size = 0;
    triangles.clear();
  }

  int add(int corner, double x, double y) {
    points.put(2 * size, x).put(2 * size + 1, y);
    corners.put(size, corner);
    return size++;
  }

  int copy(int vertex) {
    return add(corners.get(vertex), x(vertex), y(vertex));
  }

  /** Makes a loop of a range of vertices. */
  void link(int from, int to, boolean backwards) {
    for (int vertex = from, before = to - 1; vertex < to; before = vertex++) {
      connect(backwards ? vertex : before, backwards ? before : vertex);
    }
  }

  void connect(int from, int to) {
    next.put(from, to);
    previous.put(to, from);
  }

  /** Makes a triangle of a vertex and its neighbours, and takes the vertex out. */
  void cut(int vertex) {
    int before = previous(vertex);
    int after = next(vertex);
    triangles.put(corners.get(before)).put(corners.get(vertex)).put(corners.get(after));
    connect(before, after);
    discard(vertex);
  }

  void discard(int vertex) {
    next.put(vertex, -1);
  }

  boolean isCut(int vertex) {
    return next(vertex) < 0;
  }

  int previous(int vertex) {
    return previous.get(vertex);
  }

  int next(int vertex) {
    return next.get(vertex);
  }

  double x(int vertex) {
    return points.get(2 * vertex);
  }

  double y(int vertex) {
    return points.get(2 * vertex + 1);
  }

  double coordinate(int vertex, int axis) {
    return points.get(2 * vertex + axis);
  }

  boolean coincide(int a, int b) {
    return x(a) == x(b) && y(a) == y(b);
  }

  /** Orders vertices from left to right. */
  int compare(int a, int b) {
    int order = Double.compare(x(a), x(b));
    order = order != 0 ? order : Double.compare(y(a), y(b));
    return order != 0 ? order : Integer.compare(a, b);
  }

  /** Is positive at a convex vertex, and negative at a reflex one. */
  double turn(int vertex) {
    return side(previous(vertex), vertex, next(vertex));
  }

  /** Returns the dot product of the ways from {@code origin} to two others. */
  double dot(int origin, int a, int b) {
    return (x(a) - x(origin)) * (x(b) - x(origin)) + (y(a) - y(origin)) * (y(b) - y(origin));
  }

  /** Is positive if {@code c} is left of the line from {@code a} to {@code b}, and 0 if on it. */
  double side(int a, int b, int c) {
    return side(x(b) - x(a), y(b) - y(a), x(c) - x(a), y(c) - y(a));
  }

  static double side(double lineX, double lineY, double x, double y) {
    double area = lineX * y - lineY * x;
    double lengths = Math.abs(lineX) + Math.abs(lineY) + Math.abs(x) + Math.abs(y);
    return Math.abs(area) > ROUNDING * lengths ? area : 0;
  }
}
