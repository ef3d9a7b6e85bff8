package dev.meshcache.internal.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The kind and size of an image file. Any bytes give an answer.
 *
 * @param width 0 if the header does not say, or is cut short
 * @param mayHaveAlpha false only if the header proves that every texel is opaque
 */
public record ImageHeader(Type type, int width, int height, boolean mayHaveAlpha) {
  /** The kinds of file that are told apart. */
  public enum Type {
    PNG,
    JPEG,
    WEBP,
    KTX2,
    DDS,
    BMP,
    GIF,
    TGA,
    UNKNOWN
  }

  private static final int TGA_HEADER_BYTES = 18;

  /** Reads a buffer from 0 to its limit. */
  public static ImageHeader of(ByteBuffer file) {
    ByteBuffer little = file.slice(0, file.limit()).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer big = file.slice(0, file.limit()).order(ByteOrder.BIG_ENDIAN);
    Type type = typeOf(little);
    try {
      return switch (type) {
        case PNG -> png(big);
        case JPEG -> jpeg(big);
        case WEBP -> webp(little);
        case KTX2 -> sized(type, u32(little, 20), Math.max(1, u32(little, 24)), true);
        case DDS -> sized(type, u32(little, 16), u32(little, 12), true);
        case BMP -> bmp(little);
        case GIF -> sized(type, little.getChar(6), little.getChar(8), true);
        case TGA -> tga(little);
        case UNKNOWN -> sized(type, 0, 0, true);
      };
    } catch (IndexOutOfBoundsException cutShort) {
      return sized(type, 0, 0, true);
    }
  }

  private static Type typeOf(ByteBuffer file) {
    if (has(file, 0, "\u0089PNG")) {
      return Type.PNG;
    } else if (has(file, 0, "\u00FF\u00D8\u00FF")) {
      return Type.JPEG;
    } else if (has(file, 0, "RIFF") && has(file, 8, "WEBP")) {
      return Type.WEBP;
    } else if (has(file, 0, "\u00ABKTX 20\u00BB")) {
      return Type.KTX2;
    } else if (has(file, 0, "DDS ")) {
      return Type.DDS;
    } else if (has(file, 0, "BM")) {
      return Type.BMP;
    } else if (has(file, 0, "GIF8")) {
      return Type.GIF;
    }
    return isTga(file) ? Type.TGA : Type.UNKNOWN;
  }

  /** TGA has no signature, so its header must make sense. */
  private static boolean isTga(ByteBuffer file) {
    if (file.limit() < TGA_HEADER_BYTES) {
      return false;
    }
    int palette = file.get(1);
    int kindWithoutRle = file.get(2) & ~8;
    int bits = file.get(16);
    return (kindWithoutRle == 1 ? palette == 1 : palette == 0 || palette == 1)
        && kindWithoutRle >= 1
        && kindWithoutRle <= 3
        && (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32)
        && file.getChar(12) > 0
        && file.getChar(14) > 0;
  }

  private static ImageHeader tga(ByteBuffer file) {
    return sized(Type.TGA, file.getChar(12), file.getChar(14), file.get(16) != 24);
  }

  private static ImageHeader png(ByteBuffer file) {
    long width = 0;
    long height = 0;
    boolean alpha = false;
    // A chunk is a length, a name, its data and a checksum.
    for (long next = 8; next + 8 <= file.limit(); next += 12 + u32(file, (int) next)) {
      int at = (int) next;
      if (has(file, at + 4, "IDAT")) {
        break;
      } else if (has(file, at + 4, "IHDR") && width == 0) {
        width = u32(file, at + 8);
        height = u32(file, at + 12);
        alpha |= (file.get(at + 17) & 4) != 0;
      }
      alpha |= has(file, at + 4, "tRNS");
    }
    return sized(Type.PNG, width, height, alpha);
  }

  private static ImageHeader jpeg(ByteBuffer file) {
    int at = 2;
    while (true) {
      int marker = file.get(at + 1) & 0xFF;
      if (file.get(at) != (byte) 0xFF || marker == 0xFF) {
        // Padding between segments.
        at++;
      } else if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
        return sized(Type.JPEG, file.getChar(at + 7), file.getChar(at + 5), false);
      } else {
        boolean bare = marker <= 1 || (marker >= 0xD0 && marker <= 0xD9);
        at += bare ? 2 : 2 + file.getChar(at + 2);
      }
    }
  }

  private static ImageHeader webp(ByteBuffer file) {
    if (has(file, 12, "VP8X")) {
      return sized(Type.WEBP, (file.getInt(23) >>> 8) + 1L, (file.getInt(26) >>> 8) + 1L, true);
    } else if (has(file, 12, "VP8L")) {
      int bits = file.getInt(21);
      return sized(Type.WEBP, (bits & 0x3FFF) + 1L, (bits >>> 14 & 0x3FFF) + 1L, true);
    }
    return sized(Type.WEBP, file.getChar(26) & 0x3FFF, file.getChar(28) & 0x3FFF, false);
  }

  private static ImageHeader bmp(ByteBuffer file) {
    // OS/2's header has 16-bit sizes. In the others, a negative height means rows from the top.
    return file.getInt(14) == 12
        ? sized(Type.BMP, file.getChar(18), file.getChar(20), false)
        : sized(Type.BMP, u32(file, 18), Math.abs((long) file.getInt(22)), file.getChar(28) != 24);
  }

  private static ImageHeader sized(Type type, long width, long height, boolean mayHaveAlpha) {
    boolean known = width > 0 && height > 0;
    return new ImageHeader(
        type,
        known ? (int) Math.min(width, Integer.MAX_VALUE) : 0,
        known ? (int) Math.min(height, Integer.MAX_VALUE) : 0,
        mayHaveAlpha);
  }

  private static long u32(ByteBuffer file, int at) {
    return Integer.toUnsignedLong(file.getInt(at));
  }

  private static boolean has(ByteBuffer file, int at, String signature) {
    for (int i = 0; i < signature.length(); i++) {
      if (at + i >= file.limit() || file.get(at + i) != (byte) signature.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
