package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Tokens;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import java.nio.ByteBuffer;
import java.util.Map;

/** Finds the bytes of an {@code <image>}, in a file or in hexadecimal digits. */
final class Images {
  private Images() {}

  /** Returns the position of a texture that shows the image with this ID, or -1. */
  static int add(Document document, TextureSet textures, String id, Sampler sampler) {
    Element image = document.find("image", id);
    Map<String, Element> fields = document.fields(image);
    Element digits = fields.getOrDefault("hex", fields.get("data"));
    if (digits != null) {
      return textures.add(
          "#" + image.get("id"),
          key -> textures.embedded(image.name(), digits.get("format"), bytes(document, digits)),
          sampler);
    }
    String uri = document.text(fields.getOrDefault("ref", fields.get("init_from")));
    if (uri.isEmpty()) {
      document.warnings.once("texture " + id + " is left out: it has no image");
      return -1;
    }
    String path = uri.replaceFirst("^file://", "").replaceFirst("^/(?=[A-Za-z]:)", "");
    return textures.add(
        FileLookup.unescaped(path),
        decoded -> textures.external(decoded, FileLookup.findUri(document.source, path)),
        sampler);
  }

  private static ByteBuffer bytes(Document document, Element digits) {
    GrowingBuffer bytes = new GrowingBuffer(0);
    int high = -1;
    for (Tokens tokens = document.tokens(digits); tokens.next(); ) {
      String word = tokens.word();
      for (int i = 0; i < word.length(); i++) {
        int digit = Character.digit(word.charAt(i), 16);
        if (digit < 0) {
          throw tokens.problem("an image's data is not hexadecimal");
        } else if (high >= 0) {
          bytes.put(high << 4 | digit);
        }
        high = high < 0 ? digit : -1;
      }
    }
    return bytes.bytes();
  }
}
