package dev.meshcache.loader.internal.importer.threemf;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A list of what a corner can look like. Its entries lie side by side among the file's colours,
 * texture coordinates and materials, from a first one on that is -1 where it has none.
 */
final class PropertyGroup {
  int count;
  int firstColor = -1;
  int firstUv = -1;
  int firstMaterial = -1;
  @Nullable Texture2d texture;

  /** What is lost if the group is used. */
  final Set<String> losses = new LinkedHashSet<>();

  boolean hasMaterials() {
    return firstMaterial >= 0;
  }
}
