package dev.meshcache.benchmarks.parsers;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.internal.natives.NativeMemory;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Stb;
import dev.meshcache.internal.natives.textures.Texels;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureEncoder;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.nio.ByteBuffer;

/**
 * The plainest way from an image file to BC levels, through the bindings that an import uses:
 * stb_image, stb_image_resize2 and stb_dxt. It checks nothing, corrects no normal and no alpha, and
 * keeps nothing. What stb_image does not read, such as KTX2, goes through meshcache's encoder.
 */
public record DirectEncoder(ByteBuffer file, TextureUse use) {
  /** Returns the bytes of blocks that it made. */
  public long run() {
    ImageHeader header = ImageHeader.of(file);
    ByteBuffer image;
    try {
      image = Stb.get().decode(file, header.width(), header.height());
    } catch (CodecException notForStb) {
      try (EncodedTexture texture = TextureEncoder.encode(file, use, FormatFamily.BC, 0)) {
        return texture.levels().bytes().limit();
      } catch (BadImageException broken) {
        return 0;
      }
    }
    boolean alpha = use.alpha() != TextureUse.Alpha.UNUSED && !isOpaque(image);
    return encodeAndFree(image, header.width(), header.height(), alpha);
  }

  private static boolean isOpaque(ByteBuffer image) {
    for (int at = 3; at < image.limit(); at += 4) {
      if (image.get(at) != -1) {
        return false;
      }
    }
    return true;
  }

  private long encodeAndFree(ByteBuffer level, int width, int height, boolean alpha) {
    NativeMemory memory = NativeMemory.get();
    Texels texels = new Texels(memory.address(level), width, height, 4 * width);
    int size = (int) FormatFamily.BC.format(alpha).byteSize(width, height);
    ByteBuffer blocks = memory.allocate(size);
    Stb.get().compress(texels, alpha, memory.address(blocks));
    memory.free(blocks);
    if (width == 1 && height == 1) {
      memory.free(level);
      return size;
    }
    int nextWidth = Math.max(1, width / 2);
    int nextHeight = Math.max(1, height / 2);
    ByteBuffer next = memory.allocate(4 * nextWidth * nextHeight);
    Stb.get()
        .shrink(
            texels,
            new Texels(memory.address(next), nextWidth, nextHeight, 4 * nextWidth),
            use.content() == TextureUse.Content.COLOR,
            alpha);
    memory.free(level);
    return size + encodeAndFree(next, nextWidth, nextHeight, alpha);
  }
}
