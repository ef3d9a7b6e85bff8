package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.importer.gltf.buffer.FileSignature;
import dev.meshcache.loader.internal.texture.decode.stb.StbDecoder;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Decodes an image file of any supported kind. Buffers may be on the heap or direct, and are read
 * from 0 to their limit. A library that cannot be loaded gives an {@link UnsatisfiedLinkError}.
 */
public final class ImageDecoder {
  public static final int MAX_TEXELS = 16384 * 16384;
  public static final int MAX_SIDE = 32768;

  private ImageDecoder() {}

  /**
   * Returns the largest level. As in glTF, gamma, colour profiles and EXIF rotation are ignored.
   *
   * @throws BadImageException if the file is broken, unsupported or too large
   */
  public static RgbaImage decode(ByteBuffer file) {
    TextureFile texture = textureFile(file);
    if (texture != null) {
      return texture.decode(0);
    }
    ImageHeader header = checkedHeader(file);
    return switch (header.type()) {
      case WEBP -> WebpDecoder.decode(littleEndian(file), header);
      case TGA -> TgaDecoder.decode(littleEndian(file), header);
      default -> StbDecoder.decode(littleEndian(file), header);
    };
  }

  /** Reads the structure of a KTX2 or DDS file. Returns null for the other supported kinds. */
  public static @Nullable TextureFile textureFile(ByteBuffer file) {
    ImageHeader header = checkedHeader(file);
    return switch (header.type()) {
      case KTX2 -> Ktx2Reader.read(littleEndian(file), header);
      case DDS -> DdsReader.read(littleEndian(file), header);
      default -> null;
    };
  }

  /** Decodes one level of {@link PixelFormat#ASTC_4X4}. */
  public static RgbaImage decodeAstc(ByteBuffer blocks, int width, int height, boolean srgb) {
    StoredFormat format = new StoredFormat.Astc(PixelFormat.ASTC_4X4.vkFormat(srgb));
    int size = Math.toIntExact(format.byteSize(width, height));
    try (NativeBytes copy = NativeBytes.copyOf(blocks.slice(0, size))) {
      return RgbaImage.filled(width, height, image -> format.decode(copy.buffer(), image));
    }
  }

  private static ImageHeader checkedHeader(ByteBuffer file) {
    ImageHeader header = ImageHeader.of(file);
    if (header.type() == ImageHeader.Type.UNKNOWN) {
      String mistake = FileSignature.mistake(file);
      if (mistake != null) {
        throw new BadImageException(mistake);
      }
      throw new BadImageException(
          FileSignature.imageType(file).equals("image/avif")
              ? "is an AVIF file, which is not supported"
              : "is not a PNG, JPEG, WebP, TGA, BMP, GIF, KTX2 or DDS file");
    }
    int width = header.width();
    int height = header.height();
    if (width == 0) {
      throw BadImageException.damaged(
          header.type().name(), "its header is cut short or gives no size");
    } else if (Math.max(width, height) > MAX_SIDE || (long) width * height > MAX_TEXELS) {
      throw new BadImageException(
          "claims %d by %d texels; the limit is %d texels, and %d on a side"
              .formatted(width, height, MAX_TEXELS, MAX_SIDE));
    }
    return header;
  }

  private static ByteBuffer littleEndian(ByteBuffer file) {
    return file.slice(0, file.limit()).order(ByteOrder.LITTLE_ENDIAN);
  }
}
