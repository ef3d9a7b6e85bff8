package dev.meshcache.loader.internal.importer.prepared;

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
}
