package dev.meshcache.loader.internal.export;

import dev.meshcache.Image;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.blocks.BlockDecoder;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import dev.meshcache.loader.internal.texture.decode.ImageDecoder;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Makes a PNG of an image's file, or of the largest level of its pixels. */
final class PngConversion {
  // With these, level 0 is the decoded image itself.
  private static final TextureUse AS_IT_IS =
      new TextureUse(TextureUse.Content.DATA, TextureUse.Alpha.DATA);
  private static final TextureSettings PLAIN = new TextureSettings(FormatFamily.RGBA8, 0);

  private final PngSpool spool;
  private final JobRunner decoder;

  PngConversion(PngSpool spool, JobRunner decoder) {
    this.spool = spool;
    this.decoder = decoder;
  }

  /**
   * Returns the PNG, which lies in the spool.
   *
   * @throws BadImageException if the file is broken or unsupported, or stops its decoder
   * @throws LinkageError if its decoder cannot be loaded
   */
  ByteBuffer of(Image image) throws IOException {
    Pixels pixels = image.pixels();
    if (pixels == null) {
      return ofFile(image.bytes());
    }
    if (pixels.format() == PixelFormat.RGBA8) {
      return spool.add(pixels.width(), pixels.height(), pixels.level(0));
    }
    try (RgbaImage rgba = decode(pixels)) {
      return spool.add(rgba.width(), rgba.height(), rgba.texels());
    }
  }

  private ByteBuffer ofFile(ByteBuffer file) throws IOException {
    try (EncodedTexture texture = decoder.run(new TextureJob(file, AS_IT_IS, PLAIN))) {
      TextureStore.Levels levels = texture.levels();
      int size = (int) PixelFormat.RGBA8.byteSize(levels.width(), levels.height());
      return spool.add(levels.width(), levels.height(), levels.bytes().slice(0, size));
    } catch (JobRunner.StoppedException | IllegalArgumentException inChild) {
      throw new BadImageException("was not decoded: " + inChild.getMessage());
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
