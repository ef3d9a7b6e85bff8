package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.natives.textures.Ktx;
import dev.meshcache.internal.natives.textures.Stb;
import dev.meshcache.loader.internal.texture.decode.ImageDecoder;
import dev.meshcache.loader.internal.texture.decode.TextureFile;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Makes a texture of an image file. It is safe for many threads, and equal arguments give equal
 * bytes. A large image is spread over the caller's {@code ForkJoinPool}, or else the common one.
 */
public final class TextureEncoder {
  /** Changes whenever the output does. */
  public static final String VERSION = "texture/1";

  public static final int MAX_TEXELS = ImageDecoder.MAX_TEXELS;

  // Below the longest side that Basis Universal encodes.
  private static final int UASTC_COLUMNS = 8192;

  private TextureEncoder() {}

  /**
   * Encodes a buffer from 0 to its limit.
   *
   * @param maxSize the longest side, which is reached by halving; 0 for no limit
   * @throws BadImageException if the file is broken, unsupported or too large
   * @throws UnsatisfiedLinkError if a library cannot be loaded
   */
  public static EncodedTexture encode(
      ByteBuffer file, TextureUse use, FormatFamily family, int maxSize) {
    int longestSide = maxSize == 0 ? Integer.MAX_VALUE : maxSize;
    TextureFile stored = ImageDecoder.textureFile(file);
    EncodedTexture kept =
        stored == null ? null : StoredLevels.keep(stored, use, family, longestSide);
    if (kept != null) {
      return kept;
    }
    try (MipChain chain =
        new MipChain(stored == null ? ImageDecoder.decode(file) : stored.decode(0))) {
      if (stored != null && stored.lacksBlue() && use.content() == TextureUse.Content.NORMAL) {
        Normals.addZ(chain.level(0));
      }
      boolean hasAlpha = use.alpha() != TextureUse.Alpha.UNUSED && !chain.level(0).isOpaque();
      chain.complete(use, hasAlpha, longestSide);
      PixelFormat format = family.format(hasAlpha);
      List<String> warnings = stored == null ? List.of() : stored.warnings();
      return EncodedTexture.of(
          format,
          use,
          chain.level(0).width(),
          chain.level(0).height(),
          chain.levelCount(),
          warnings,
          level -> convert(chain.take(level), format));
    }
  }

  /**
   * Returns the most memory that {@link #encode} holds for a file of this size, besides two copies
   * of the file. An interlaced PNG of 16 bits comes nearest to it.
   */
  public static long peakBytes(int width, int height) {
    // Decoders round up to whole blocks.
    long texels = (width + 32L) * (height + 32L);
    long inStrips =
        Math.min(texels, (long) Runtime.getRuntime().availableProcessors() * Strips.TEXELS);
    return 20 * texels + 32 * inStrips + (1 << 20);
  }

  /**
   * Returns the size of a full mip chain, without the levels over {@code maxSize} unless it is 0.
   */
  public static long chainBytes(PixelFormat format, int width, int height, int maxSize) {
    long bytes = 0;
    int longest = Math.max(width, height);
    for (int level = 0; longest >> level > 0; level++) {
      if (maxSize == 0 || longest >> level <= maxSize) {
        bytes += format.byteSize(TextureFile.side(width, level), TextureFile.side(height, level));
      }
    }
    return bytes;
  }

  /** Frees the image, or returns its own memory. */
  private static NativeBytes convert(RgbaImage image, PixelFormat format) {
    if (format == PixelFormat.RGBA8) {
      return image.memory();
    }
    try (image) {
      return NativeBytes.filled(
          format.byteSize(image.width(), image.height()),
          blocks ->
              Strips.forEach(image, (top, rows) -> compress(image, top, rows, format, blocks)));
    }
  }

  private static void compress(
      RgbaImage image, int top, int rows, PixelFormat format, NativeBytes blocks) {
    long first = blocks.address() + format.byteSize(image.width(), top);
    if (format == PixelFormat.BC1 || format == PixelFormat.BC3) {
      Stb.get().compress(image.rows(top, rows), format == PixelFormat.BC3, first);
      return;
    }
    int stride = (int) format.byteSize(image.width(), 1);
    for (int x = 0; x < image.width(); x += UASTC_COLUMNS) {
      Ktx.get()
          .compress(
              image.rows(top, rows).part(x, 0, UASTC_COLUMNS, rows),
              Ktx.Target.valueOf(format.name()),
              first + format.byteSize(x, 1),
              stride);
    }
  }
}
