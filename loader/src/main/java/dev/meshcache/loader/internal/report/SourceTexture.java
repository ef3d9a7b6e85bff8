package dev.meshcache.loader.internal.report;

import dev.meshcache.Image;
import dev.meshcache.ModelData;
import dev.meshcache.PixelFormat;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.TextureUses;
import dev.meshcache.loader.internal.texture.encode.TextureEncoder;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** An image file in one of its uses: what a texture target makes one texture of. */
record SourceTexture(long id, ImageHeader header, int fileBytes, TextureUse use) {
  /** Returns a model's distinct textures, each with its file. */
  static Map<SourceTexture, ByteBuffer> allOf(ModelData model) {
    TextureUses.Split split = TextureUses.split(model);
    Map<SourceTexture, ByteBuffer> textures = new HashMap<>();
    for (int i = 0; i < split.uses().size(); i++) {
      Image image = split.model().images().get(split.files().get(i));
      TextureUse use = split.uses().get(i);
      ByteBuffer file = image.bytes();
      textures.put(
          new SourceTexture(id(image.contentId(), use), ImageHeader.of(file), file.limit(), use),
          file);
    }
    return textures;
  }

  static long id(long fileHash, TextureUse use) {
    long way = use.content().ordinal() | use.alpha().ordinal() << 8 | (long) use.cutoff() << 16;
    return ContentHash.combine(fileHash, way);
  }

  long texels() {
    return (long) header.width() * header.height();
  }

  /**
   * Returns the size of its levels, as far as the header tells: alpha that a material reads may
   * turn out opaque, and a file that is passed on may have fewer levels.
   */
  long levelBytes(TextureSettings settings) {
    PixelFormat format = settings.family().format(use.alpha() != TextureUse.Alpha.UNUSED);
    return TextureEncoder.chainBytes(format, header.width(), header.height(), settings.maxSize());
  }
}
