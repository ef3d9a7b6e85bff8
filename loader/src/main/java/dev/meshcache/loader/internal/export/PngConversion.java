package dev.meshcache.loader.internal.export;

import dev.meshcache.Image;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.loader.internal.texture.blocks.BlockDecoder;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import dev.meshcache.loader.internal.texture.decode.BadImageException;
import dev.meshcache.loader.internal.texture.decode.ImageDecoder;
import dev.meshcache.loader.internal.texture.decode.RgbaImage;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Makes a PNG of an image's file, or of the largest level of its pixels. */
final class PngConversion {
  private PngConversion() {}

  /**
   * Returns the PNG, which lies in the spool.
   *
   * @throws BadImageException if the file is broken or unsupported
   * @throws LinkageError if its decoder cannot be loaded
   */
  static ByteBuffer of(Image image, PngSpool spool) throws IOException {
    Pixels pixels = image.pixels();
    if (pixels != null && pixels.format() == PixelFormat.RGBA8) {
      return spool.add(pixels.width(), pixels.height(), pixels.level(0));
    }
    try (RgbaImage rgba = pixels == null ? ImageDecoder.decode(image.bytes()) : decode(pixels)) {
      return spool.add(rgba.width(), rgba.height(), rgba.texels());
    }
  }

  private static RgbaImage decode(Pixels pixels) {
    int width = pixels.width();
    int height = pixels.height();
    if (pixels.format() == PixelFormat.ASTC_4X4) {
      return ImageDecoder.decodeAstc(pixels.level(0), width, height, pixels.srgb());
    }
    BlockFormat format = BlockFormat.valueOf(pixels.format().name());
    return RgbaImage.filled(
        width,
        height,
        rgba -> BlockDecoder.decode(format, pixels.level(0), width, height, rgba.texels()));
  }
}
