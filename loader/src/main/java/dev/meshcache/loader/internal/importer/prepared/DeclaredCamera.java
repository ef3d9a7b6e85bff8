package dev.meshcache.loader.internal.importer.prepared;

import java.util.Arrays;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * A camera as its file describes it.
 *
 * @param pose its pose below the root, or null if Assimp's is right
 * @param xfov its horizontal field of view in radians, or 0 if Assimp's is right
 */
public record DeclaredCamera(@Nullable Matrix4d pose, double xfov) {
  public static final DeclaredCamera NONE = new DeclaredCamera(null, 0);

  /** Returns the first value that is positive and finite, or 0. */
  public static float positive(double... values) {
    return (float)
        Arrays.stream(values)
            .filter(v -> (float) v > 0 && v < Float.MAX_VALUE)
            .findFirst()
            .orElse(0);
  }
}
