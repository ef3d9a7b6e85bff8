package dev.meshcache;

import dev.meshcache.internal.bytes.Slices;
import org.jspecify.annotations.Nullable;

/**
 * The box around a geometry's positions, before morphing, skinning and node transforms. It is all
 * zeros where there are no positions.
 *
 * @param minX the smallest x
 * @param minY the smallest y
 * @param minZ the smallest z
 * @param maxX the largest x
 * @param maxY the largest y
 * @param maxZ the largest z
 */
public record Bounds(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
  static Bounds of(@Nullable Attribute positions) {
    float[] box = new float[6];
    int axes = positions == null ? 0 : Math.min(3, positions.components());
    for (int axis = 0; positions != null && axis < axes; axis++) {
      float min = Float.POSITIVE_INFINITY;
      float max = Float.NEGATIVE_INFINITY;
      for (int vertex = 0; vertex < positions.count(); ) {
        for (int end = Slices.end(vertex, positions.count()); vertex < end; vertex++) {
          // Comparisons skip NaN, where Math.min would spread it.
          float value = positions.getFloat(vertex, axis);
          if (value < min) {
            min = value;
          }
          if (value > max) {
            max = value;
          }
        }
      }
      if (min <= max) {
        box[axis] = min;
        box[axis + 3] = max;
      }
    }
    return new Bounds(box[0], box[1], box[2], box[3], box[4], box[5]);
  }
}
