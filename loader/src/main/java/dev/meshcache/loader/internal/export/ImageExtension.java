package dev.meshcache.loader.internal.export;

import dev.meshcache.loader.internal.json.JsonMembers;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An extension through which a texture may use an image of a type that glTF lacks. */
enum ImageExtension {
  WEBP("EXT_texture_webp", "image/webp"),
  BASISU("KHR_texture_basisu", "image/ktx2"),
  AVIF("EXT_texture_avif", "image/avif"),
  DDS("MSFT_texture_dds", "image/vnd-ms.dds");

  final String key;
  final String mimeType;

  ImageExtension(String key, String mimeType) {
    this.key = key;
    this.mimeType = mimeType;
  }

  /** Returns the extension that an image of this media type needs, or null. */
  static @Nullable ImageExtension forType(String mimeType) {
    return Arrays.stream(values())
        .filter(it -> it.mimeType.equals(mimeType))
        .findFirst()
        .orElse(null);
  }

  /** Returns which of a model's images it names among a texture's extensions, or -1. */
  int source(@Nullable Map<String, String> extensions, int imageCount) {
    String json = extensions == null ? null : extensions.get(key);
    Map<String, String> fields = json == null ? null : JsonMembers.read(json);
    String source = fields == null ? "" : fields.getOrDefault("source", "");
    int image = source.matches("\\d{1,9}") ? Integer.parseInt(source) : -1;
    return image < imageCount ? image : -1;
  }
}
