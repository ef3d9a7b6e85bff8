package dev.meshcache.loader.internal.texture.encode;

import static dev.meshcache.loader.internal.texture.decode.ImageFiles.rgba;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.texels;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.loader.internal.texture.blocks.BlockDecoder;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import dev.meshcache.loader.internal.texture.decode.ImageDecoder;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Alpha;
import dev.meshcache.loader.internal.texture.encode.TextureUse.Content;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A copy of what the encoder gives, on the heap. */
record Encoded(
    PixelFormat format,
    boolean srgb,
    int width,
    int height,
    List<ByteBuffer> levels,
    List<String> warnings) {
  static final TextureUse COLOR = new TextureUse(Content.COLOR, Alpha.UNUSED);
  static final TextureUse BLEND = new TextureUse(Content.COLOR, Alpha.BLEND);
  static final TextureUse DATA = new TextureUse(Content.DATA, Alpha.DATA);
  static final TextureUse NORMAL = new TextureUse(Content.NORMAL, Alpha.UNUSED);

  static Encoded of(ByteBuffer file, TextureUse use, FormatFamily family) {
    return of(file, use, family, 0);
  }

  static Encoded of(ByteBuffer file, TextureUse use, FormatFamily family, int maxSize) {
    try (EncodedTexture encoded = TextureEncoder.encode(file, use, family, maxSize)) {
      TextureStore.Levels texture = encoded.levels();
      List<ByteBuffer> levels = new ArrayList<>();
      for (int i = 0; i < texture.count(); i++) {
        byte[] level =
            new byte
                [(int)
                    texture
                        .format()
                        .byteSize(
                            Math.max(1, texture.width() >> i), Math.max(1, texture.height() >> i))];
        texture.bytes().get(level);
        levels.add(ByteBuffer.wrap(level));
      }
      return new Encoded(
          texture.format(),
          texture.srgb(),
          texture.width(),
          texture.height(),
          levels,
          texture.warnings());
    }
  }

  int width(int level) {
    return Math.max(1, width >> level);
  }

  int height(int level) {
    return Math.max(1, height >> level);
  }

  int[] decoded(int level) {
    ByteBuffer stored = levels.get(level);
    if (format == PixelFormat.RGBA8) {
      return texels(stored);
    } else if (format == PixelFormat.ASTC_4X4) {
      try (RgbaImage image = ImageDecoder.decodeAstc(stored, width(level), height(level), srgb)) {
        return texels(image.texels());
      }
    }
    ByteBuffer rgba = ByteBuffer.allocate(4 * width(level) * height(level));
    BlockDecoder.decode(
        BlockFormat.valueOf(format.name()), stored, width(level), height(level), rgba);
    return texels(rgba);
  }

  int[] smallest() {
    return decoded(levels.size() - 1);
  }
}
