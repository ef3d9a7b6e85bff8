package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.GL20;
import dev.meshcache.Geometry;
import dev.meshcache.PrimitiveMode;
import java.nio.IntBuffer;

/**
 * A geometry's points, lines or triangles as a plain list. Only lists can be cut anywhere, and
 * libGDX's own tools, such as its {@code ModelCache}, go wrong with the rest.
 */
final class Elements {
  private final PrimitiveMode mode;
  private final Geometry geometry;
  private final int length;

  Elements(Geometry geometry) {
    this.geometry = geometry;
    mode = geometry.mode();
    length = geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
  }

  /** Returns the number of vertices of each element. */
  int corners() {
    return switch (mode) {
      case POINTS -> 1;
      case LINES, LINE_LOOP, LINE_STRIP -> 2;
      case TRIANGLES, TRIANGLE_FAN, TRIANGLE_STRIP -> 3;
    };
  }

  int glType() {
    return corners() == 3 ? GL20.GL_TRIANGLES : corners() == 2 ? GL20.GL_LINES : GL20.GL_POINTS;
  }

  int count() {
    return switch (mode) {
      case POINTS, LINES, TRIANGLES -> length / corners();
      case LINE_LOOP -> length < 2 ? 0 : length;
      case LINE_STRIP, TRIANGLE_FAN, TRIANGLE_STRIP -> Math.max(0, length - corners() + 1);
    };
  }

  /** Returns the vertices of each element in turn. A few more may follow. */
  int[] vertices() {
    int[] stored = new int[length];
    if (geometry.isIndexed()) {
      geometry.copyIndicesTo(IntBuffer.wrap(stored), 0);
    } else {
      for (int i = 0; i < length; i++) {
        stored[i] = i;
      }
    }
    int corners = corners();
    if (mode == PrimitiveMode.TRIANGLES) {
      return stored;
    }
    int[] list = new int[Math.multiplyExact(count(), corners)];
    for (int i = 0; i < list.length; i++) {
      list[i] = stored[position(i / corners, i % corners)];
    }
    return list;
  }

  private int position(int element, int corner) {
    return switch (mode) {
      case POINTS, LINES, TRIANGLES -> element * corners() + corner;
      case LINE_LOOP, LINE_STRIP -> (element + corner) % length;
      case TRIANGLE_FAN -> corner == 0 ? 0 : element + corner;
      case TRIANGLE_STRIP -> element + (element % 2 == 0 || corner == 0 ? corner : 3 - corner);
    };
  }
}
