package dev.meshcache.loader.internal.importer.prepared;

import org.jspecify.annotations.Nullable;

/** How a format's materials differ from what Assimp reports for most. */
public interface MaterialCorrections {
  /** What Assimp calls the material that it adds. */
  String DEFAULT_NAME = "DefaultMaterial";

  /** Returns a material's name without what Assimp added to it. */
  default String name(String reported) {
    return reported;
  }

  /** Returns whether the material's colour and sidedness are Assimp's, and not the file's. */
  default boolean isMadeUp(String name) {
    return name.equals(DEFAULT_NAME);
  }

  default boolean hasOpacity() {
    return true;
  }

  /** Returns whether a texture multiplies the base colour. In most formats it replaces it. */
  default boolean textureMultipliesColor() {
    return false;
  }

  default boolean bumpMapIsNormalMap() {
    return false;
  }

  /** Returns the base colour texture of a format that has one for the whole file. */
  default @Nullable String onlyTexture() {
    return null;
  }

  /** Returns the texture for which a reported path is an alias, or null if the path is real. */
  default @Nullable DeclaredTexture texture(String reported) {
    return null;
  }

  /** Returns whether the paths of textures may have percent escapes. */
  default boolean pathsAreUris() {
    return false;
  }
}
