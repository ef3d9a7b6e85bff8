package dev.meshcache;

import dev.meshcache.internal.tree.Triangles;

/** A list's, strip's or fan's triangles, with their corners in glTF's order. */
final class GeometryTriangles implements Triangles {
  private final Geometry geometry;
  private final Attribute positions;

  GeometryTriangles(Geometry geometry, Attribute positions) {
    this.geometry = geometry;
    this.positions = positions;
  }

  static int count(Geometry geometry) {
    int corners = geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
    return switch (geometry.mode()) {
      case TRIANGLES -> corners / 3;
      case TRIANGLE_STRIP, TRIANGLE_FAN -> Math.max(0, corners - 2);
      default -> 0;
    };
  }

  @Override
  public int count() {
    return count(geometry);
  }

  @Override
  public int vertex(int triangle, int corner) {
    int index =
        switch (geometry.mode()) {
          case TRIANGLE_STRIP -> triangle + (triangle % 2 == 0 ? corner : (3 - corner) % 3);
          case TRIANGLE_FAN -> corner == 2 ? 0 : triangle + corner + 1;
          default -> triangle * 3 + corner;
        };
    return geometry.isIndexed() ? geometry.index(index) : index;
  }

  @Override
  public float coordinate(int vertex, int axis) {
    return axis < positions.components() ? positions.getFloat(vertex, axis) : 0;
  }
}
