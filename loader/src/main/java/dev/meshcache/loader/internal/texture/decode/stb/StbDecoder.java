package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Stb;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;

/**
 * Decodes PNG, JPEG, BMP and GIF with stb_image. That library makes up what a file lacks, partly
 * from memory that it never wrote, so it is given only checked files of a plain form.
 */
public final class StbDecoder {
  private StbDecoder() {}

  public static RgbaImage decode(ByteBuffer file, ImageHeader header) {
    Stb stb = Stb.get();
    return switch (header.type()) {
      case PNG -> decode(stb, PngData.checkedFile(file, header), header);
      case BMP -> decode(stb, BmpData.checkedFile(file, header), header);
      case GIF -> decode(stb, GifData.checkedFile(file), header);
      case JPEG -> decodeJpeg(stb, new JpegData(file), header);
      default -> throw new IllegalArgumentException(header.type().name());
    };
  }

  /** A file without its end marker is whole if the bits that follow it make no difference. */
  private static RgbaImage decodeJpeg(Stb stb, JpegData jpeg, ImageHeader header) {
    if (jpeg.hasEndMarker()) {
      return decode(stb, jpeg.checkedFile(JpegData.ONES), header);
    }
    try (RgbaImage other = decode(stb, jpeg.checkedFile(JpegData.ZEROS), header)) {
      RgbaImage image = decode(stb, jpeg.checkedFile(JpegData.ONES), header);
      if (image.texels().equals(other.texels())) {
        return image;
      }
      image.close();
    } catch (BadImageException e) {
      throw JpegData.cutShort();
    }
    throw JpegData.cutShort();
  }

  /** Frees the file. */
  private static RgbaImage decode(Stb stb, NativeBytes file, ImageHeader header) {
    try (file) {
      ByteBuffer texels = stb.decode(file.buffer(), header.width(), header.height());
      return new RgbaImage(header.width(), header.height(), new NativeBytes(texels));
    } catch (CodecException e) {
      throw new BadImageException(
          "is a " + header.type() + " file that cannot be decoded: " + e.getMessage());
    }
  }
}
