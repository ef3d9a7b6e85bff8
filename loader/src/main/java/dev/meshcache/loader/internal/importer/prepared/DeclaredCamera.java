package dev.meshcache.loader.internal.importer.prepared;

import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * A camera as its file describes it.
 *
 * @param pose its pose below the root, or null if Assimp's is right
 * @param optics its numbers under Collada's names, such as {@code xfov}, with angles in degrees
 */
public record DeclaredCamera(@Nullable Matrix4d pose, Map<String, Double> optics) {
  public static final DeclaredCamera NONE = new DeclaredCamera(null, Map.of());

  /** Returns one of the optics, or 0 if the file does not give it. */
  public double get(String name) {
    return optics.getOrDefault(name, 0.0);
  }
}
