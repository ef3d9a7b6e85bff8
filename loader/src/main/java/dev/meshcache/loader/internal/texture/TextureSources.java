package dev.meshcache.loader.internal.texture;

import dev.meshcache.Texture;
import dev.meshcache.loader.internal.json.JsonMembers;
import dev.meshcache.loader.internal.transform.ExtensionLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The extensions by which a texture names an image of another format than PNG or JPEG. */
final class TextureSources {
  /** In the order of preference. */
  private static final List<String> EXTENSIONS =
      List.of("KHR_texture_basisu", "MSFT_texture_dds", "EXT_texture_webp");

  private TextureSources() {}

  static boolean isResolved(String extension) {
    return EXTENSIONS.contains(extension);
  }

  /** Returns the images that a texture offers, best first. */
  static List<Integer> of(Texture texture, int imageCount) {
    List<Integer> images = new ArrayList<>();
    Map<String, String> extensions =
        JsonMembers.readOrEmpty(Objects.requireNonNullElse(texture.extensions(), "{}"));
    for (String name : EXTENSIONS) {
      int image =
          JsonIndex.read(
              JsonMembers.readOrEmpty(extensions.getOrDefault(name, "{}")).get("source"),
              imageCount);
      if (image >= 0) {
        images.add(image);
      }
    }
    if (texture.image() >= 0) {
      images.add(texture.image());
    }
    return images;
  }

  /** Returns a texture of this image and no other. */
  static Texture with(Texture texture, int image) {
    return new Texture(
        ExtensionLists.without(texture.metadata(), TextureSources::isResolved),
        image,
        texture.sampler());
  }
}
