package dev.meshcache.loader.internal.importer.prepared;

/** How a format's materials differ from what Assimp reports for most. */
public interface MaterialCorrections {
  /** What Assimp calls the material that it adds. */
  String DEFAULT_NAME = "DefaultMaterial";

  /** Returns whether the material's colour and sidedness are Assimp's, and not the file's. */
  default boolean isMadeUp(String name) {
    return name.equals(DEFAULT_NAME);
  }

  /** Returns whether the paths of textures may have percent escapes. */
  default boolean pathsAreUris() {
    return false;
  }
}
