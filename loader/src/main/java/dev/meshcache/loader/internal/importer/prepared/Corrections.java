package dev.meshcache.loader.internal.importer.prepared;

import dev.meshcache.internal.natives.assimp.AssimpScene;
import java.util.Map;

/**
 * What a format's reader knows better than Assimp. Each default takes Assimp at its word. Objects
 * are identified by the names that Assimp reports for them.
 */
public interface Corrections {
  /** Returns the file's own names for nodes, meshes and materials, by their reported names. */
  default Map<String, String> realNames(AssimpScene scene) {
    return Map.of();
  }

  /** Returns false if the file may rightly hold nothing but nodes, cameras or animations. */
  default boolean hasGeometry() {
    return true;
  }

  /** Returns false if only nodes have names, and Assimp makes up those of their meshes. */
  default boolean namesMeshes() {
    return true;
  }

  default DeclaredCamera camera(String name) {
    return DeclaredCamera.NONE;
  }

  /**
   * Returns the tangent of half a camera's vertical field of view. Each of Assimp's readers means
   * something else by the horizontal one that it reports.
   */
  default double tanHalfYfov(double horizontalFov, double aspect) {
    return Math.tan(horizontalFov / 2) / aspect;
  }

  default MaterialCorrections materials() {
    return new MaterialCorrections() {};
  }
}
