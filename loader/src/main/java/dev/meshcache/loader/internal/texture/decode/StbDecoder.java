package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Stb;
import java.nio.ByteBuffer;

/**
 * Decodes PNG, JPEG, TGA, BMP and GIF with stb_image. Given a file that is cut short, that library
 * makes up the rest, partly from memory that it never wrote, so the length is checked here.
 */
final class StbDecoder {
  private static final int TGA_FROM_RIGHT = 0x10;

  private StbDecoder() {}

  static RgbaImage decode(ByteBuffer file, ImageHeader header) {
    Stb stb = Stb.get();
    switch (header.type()) {
      case JPEG -> checkJpeg(file);
      case TGA -> checkTga(file, header);
      case BMP -> checkBmp(file, header);
      default -> {}
    }
    boolean png = header.type() == ImageHeader.Type.PNG;
    try (NativeBytes input = png ? PngData.checkedFile(file, header) : NativeBytes.copyOf(file)) {
      ByteBuffer texels = stb.decode(input.buffer(), header.width(), header.height());
      RgbaImage image = new RgbaImage(header.width(), header.height(), new NativeBytes(texels));
      if (header.type() == ImageHeader.Type.TGA && (file.get(17) & TGA_FROM_RIGHT) != 0) {
        image.flipLeftToRight();
      }
      return image;
    } catch (CodecException e) {
      throw new BadImageException(
          "is a " + header.type() + " file that cannot be decoded: " + e.getMessage());
    }
  }

  /** The end marker must follow the first scan. An earlier one is a thumbnail's. */
  private static void checkJpeg(ByteBuffer file) {
    int scan = 2;
    while (scan < file.limit() - 4 && !isMarker(file, scan, 0xDA)) {
      boolean segment = file.get(scan) == -1 && file.get(scan + 1) != -1;
      scan += segment ? 2 + Character.reverseBytes(file.getChar(scan + 2)) : 1;
    }
    for (int at = file.limit() - 2; at > scan; at--) {
      if (isMarker(file, at, 0xD9)) {
        return;
      }
    }
    throw new BadImageException("is a JPEG file that is cut short: it has no end marker");
  }

  private static boolean isMarker(ByteBuffer file, int at, int marker) {
    return file.getChar(at) == (marker << 8 | 0xFF);
  }

  private static void checkTga(ByteBuffer file, ImageHeader header) {
    int texelBytes = (file.get(16) + 7) / 8;
    long palette = file.get(1) == 0 ? 0 : file.getChar(5) * (((file.get(7) & 0xFF) + 7L) / 8);
    long end = 18 + (file.get(0) & 0xFF) + palette;
    long left = (long) header.width() * header.height();
    if ((file.get(2) & 8) == 0) {
      end += left * texelBytes;
    } else {
      // Run-length packets: a count, then one texel if its top bit is set, and otherwise all.
      while (left > 0) {
        BadImageException.checkEnd("TGA", "its texels", end + 1, file.limit());
        int packet = file.get((int) end);
        long count = Math.min(left, (packet & 0x7F) + 1);
        end += 1 + (packet < 0 ? 1 : count) * texelBytes;
        left -= count;
      }
    }
    BadImageException.checkEnd("TGA", "its texels", end, file.limit());
  }

  private static void checkBmp(ByteBuffer file, ImageHeader header) {
    boolean os2 = file.getInt(14) == 12;
    BadImageException.checkEnd("BMP", "its header", os2 ? 26 : 34, file.limit());
    if (!os2 && (file.getInt(30) == 1 || file.getInt(30) == 2)) {
      throw BadImageException.unsupported("BMP", "run-length encoding");
    }
    long rowBytes = ((long) header.width() * file.getChar(os2 ? 24 : 28) + 7) / 8;
    long rows = (header.height() - 1) * ((rowBytes + 3) & ~3L) + rowBytes;
    BadImageException.checkEnd(
        "BMP", "its texels", Integer.toUnsignedLong(file.getInt(10)) + rows, file.limit());
  }
}
