package dev.meshcache.loader.internal.importer.geometry;

import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * An attribute's values, and which of them a corner has. A corner whose element is negative or past
 * the values has none.
 *
 * @param indices leads from the number of a vertex, corner or face to an element; null if those are
 *     the same
 */
public record Layer(Values values, Per per, @Nullable IntUnaryOperator indices) {
  /** What has a value of its own. */
  public enum Per {
    VERTEX,
    CORNER,
    FACE
  }

  public static Layer perVertex(Values values) {
    return new Layer(values, Per.VERTEX, null);
  }

  public static Layer perCorner(Values values) {
    return new Layer(values, Per.CORNER, null);
  }

  /** Takes an index for each corner. The list may end early. */
  public static Layer perCorner(Values values, Words indices) {
    return indexed(values, Per.CORNER, indices);
  }

  /** Takes an index for each vertex, corner or face. The list may end early. */
  public static Layer indexed(Values values, Per per, Words indices) {
    return new Layer(values, per, i -> i < indices.size() ? indices.get(i) : -1);
  }

  public static Layer perFace(Values values) {
    return new Layer(values, Per.FACE, null);
  }

  boolean isEmpty() {
    return values.count() == 0;
  }

  boolean isPerVertex() {
    return per == Per.VERTEX;
  }

  /** Returns a corner's element, or -1. */
  int element(Corner at) {
    int key = per == Per.VERTEX ? at.vertex : per == Per.CORNER ? at.number : at.face;
    int element = indices == null ? key : indices.applyAsInt(key);
    return element >= 0 && element < values.count() ? element : -1;
  }

  /** Returns a corner's vector, or zero. */
  Vector3d vector(Corner at, Vector3d into) {
    int element = element(at);
    return element < 0 ? into.zero() : Vectors.get(values, element, into);
  }
}
