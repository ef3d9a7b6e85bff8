package dev.meshcache.loader.internal.report;

import dev.meshcache.Image;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.decode.ImageDecoder;
import dev.meshcache.loader.internal.texture.encode.TextureEncoder;
import java.util.Locale;

/**
 * What a report keeps of one image. The public {@code Footprint.ImageSize} describes the values.
 *
 * @param contentId equal for images that are uploaded once
 */
public record MeasuredImage(
    String name, String format, int width, int height, long gpuBytes, long contentId) {

  static MeasuredImage of(String name, Image image) {
    Pixels pixels = image.pixels();
    if (pixels != null) {
      String format = word(pixels.format());
      return new MeasuredImage(
          name, format, pixels.width(), pixels.height(), pixels.byteSize(), pixels.contentId());
    }
    ImageHeader header = ImageHeader.of(image.bytes());
    String format = image.byteSize() == 0 ? "missing" : word(header.type());
    // Engines keep these in blocks, or transcode them into blocks, most often of a byte a texel.
    boolean blocks =
        header.type() == ImageHeader.Type.KTX2 || header.type() == ImageHeader.Type.DDS;
    PixelFormat uploaded = blocks ? PixelFormat.BC7 : PixelFormat.RGBA8;
    long gpuBytes =
        isDecodable(header)
            ? TextureEncoder.chainBytes(uploaded, header.width(), header.height(), 0)
            : 0;
    return new MeasuredImage(
        name, format, header.width(), header.height(), gpuBytes, image.contentId());
  }

  static String nameOf(Image image, int index) {
    if (!image.uri().isEmpty()) {
      return image.uri();
    }
    return image.name().isEmpty() ? "image " + index : image.name();
  }

  static boolean isDecodable(ImageHeader header) {
    return header.width() > 0
        && Math.max(header.width(), header.height()) <= ImageDecoder.MAX_SIDE
        && (long) header.width() * header.height() <= ImageDecoder.MAX_TEXELS;
  }

  /** For a fallback, in whose place an engine uploads another image. */
  MeasuredImage notUploaded() {
    return new MeasuredImage(name, format, width, height, 0, ~contentId);
  }

  MeasuredImage named(String other) {
    return new MeasuredImage(other, format, width, height, gpuBytes, contentId);
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
