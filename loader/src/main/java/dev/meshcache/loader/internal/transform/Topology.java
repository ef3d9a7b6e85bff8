package dev.meshcache.loader.internal.transform;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.PrimitiveMode;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reads what a geometry draws, whatever its mode and whether or not it has indices. */
final class Topology {
  private Topology() {}

  /** Returns the vertices in drawing order. */
  static int[] indices(Geometry geometry) {
    if (!geometry.isIndexed()) {
      return IntStream.range(0, geometry.vertexCount()).toArray();
    }
    int[] indices = new int[geometry.indexCount()];
    geometry.copyIndicesTo(IntBuffer.wrap(indices), 0);
    return indices;
  }

  /** Returns the geometry's own width if it has indices, else the least for that many vertices. */
  static IndexType width(Geometry geometry, int vertexCount) {
    IndexType needed = IndexType.fitting(Math.max(0, vertexCount - 1));
    return geometry.isIndexed() ? geometry.indexType() : needed;
  }

  /** Returns 1 for points, 2 for lines and 3 for triangles. */
  static int corners(PrimitiveMode mode) {
    return switch (mode) {
      case POINTS -> 1;
      case LINES, LINE_LOOP, LINE_STRIP -> 2;
      case TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN -> 3;
    };
  }

  /** Returns the mode of {@link #list}. */
  static PrimitiveMode listMode(PrimitiveMode mode) {
    return switch (corners(mode)) {
      case 1 -> PrimitiveMode.POINTS;
      case 2 -> PrimitiveMode.LINES;
      default -> PrimitiveMode.TRIANGLES;
    };
  }

  /** Returns the length of {@link #indices}. */
  static int length(Geometry geometry) {
    return geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
  }

  /** Returns the length of {@link #list}. */
  static long listLength(Geometry geometry) {
    PrimitiveMode mode = geometry.mode();
    int corners = corners(mode);
    int length = length(geometry);
    if (mode == listMode(mode)) {
      return (long) length - length % corners;
    }
    long open = Math.max(0, length - corners + 1);
    return corners * (mode == PrimitiveMode.LINE_LOOP && open > 0 ? open + 1 : open);
  }

  /** Returns the corners of each whole point, line or triangle, wound as glTF says. */
  static int[] list(Geometry geometry) {
    int[] path = indices(geometry);
    PrimitiveMode mode = geometry.mode();
    int corners = corners(mode);
    if (mode == listMode(mode)) {
      int rest = path.length % corners;
      return rest == 0 ? path : Arrays.copyOf(path, path.length - rest);
    }
    int[] list = new int[Math.toIntExact(listLength(geometry))];
    for (int i = 0, at = 0; at < list.length; i++) {
      if (corners == 2) {
        list[at++] = path[i];
        list[at++] = path[(i + 1) % path.length];
      } else if (mode == PrimitiveMode.TRIANGLE_STRIP) {
        list[at++] = path[i];
        list[at++] = path[i + 1 + i % 2];
        list[at++] = path[i + 2 - i % 2];
      } else {
        list[at++] = path[i + 1];
        list[at++] = path[i + 2];
        list[at++] = path[0];
      }
    }
    return list;
  }
}
