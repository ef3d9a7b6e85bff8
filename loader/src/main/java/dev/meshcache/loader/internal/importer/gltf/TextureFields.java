package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Material.TextureRef;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads textures, their samplers, and a material's use of one. */
final class TextureFields {
  private static final int REPEAT = 10497;

  private TextureFields() {}

  static Texture readTexture(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    int image = -1;
    int sampler = -1;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "source" -> image = json.reference();
        case "sampler" -> sampler = json.reference();
        default -> metadata.read(field, json);
      }
    }
    return new Texture(metadata.build(), image, sampler);
  }

  static Sampler readSampler(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    int magFilter = 0;
    int minFilter = 0;
    int wrapS = REPEAT;
    int wrapT = REPEAT;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "magFilter" -> magFilter = Math.max(0, json.reference());
        case "minFilter" -> minFilter = Math.max(0, json.reference());
        case "wrapS" -> wrapS = json.integer();
        case "wrapT" -> wrapT = json.integer();
        default -> metadata.read(field, json);
      }
    }
    return new Sampler(metadata.build(), magFilter, minFilter, wrapS, wrapT);
  }

  /** Returns the use of a texture, or null if it names none. */
  static @Nullable TextureRef readUse(JsonCursor json, @Nullable String scaleField)
      throws IOException {
    MetadataFields metadata = new MetadataFields();
    int texture = -1;
    int texCoord = 0;
    float scale = 1;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      if (field.equals("index")) {
        texture = json.reference();
      } else if (field.equals("texCoord")) {
        texCoord = Math.max(0, json.reference());
      } else if (field.equals(scaleField)) {
        scale = json.number();
      } else {
        metadata.read(field, json);
      }
    }
    return texture < 0 ? null : new TextureRef(metadata.build(), texture, texCoord, scale);
  }
}
