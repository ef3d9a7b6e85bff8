package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.GL20;
import dev.meshcache.Geometry;
import dev.meshcache.PrimitiveMode;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A geometry's points, lines or triangles as a plain list. Only lists can be cut anywhere, and
 * libGDX's own tools, such as its {@code ModelCache}, go wrong with the rest.
 */
final class Elements {
  private final PrimitiveMode mode;
  private final Geometry geometry;
  private final int length;
  private int @Nullable [] indices;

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

  int vertex(int element, int corner) {
    int position =
        switch (mode) {
          case POINTS, LINES, TRIANGLES -> element * corners() + corner;
          case LINE_LOOP, LINE_STRIP -> (element + corner) % length;
          case TRIANGLE_FAN -> corner == 0 ? 0 : element + corner;
          case TRIANGLE_STRIP -> element + (element % 2 == 0 || corner == 0 ? corner : 3 - corner);
        };
    if (indices == null && geometry.isIndexed()) {
      indices = new int[length];
      geometry.copyIndicesTo(IntBuffer.wrap(indices), 0);
    }
    return indices == null ? position : indices[position];
  }
}
