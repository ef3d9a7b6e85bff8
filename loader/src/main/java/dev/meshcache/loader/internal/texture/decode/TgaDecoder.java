package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decodes TGA. stb_image misplaces colour maps, and ignores the attribute bits. */
final class TgaDecoder {
  private static final String KIND = "TGA";

  private static final int HAS_MAP_OFFSET = 1;
  private static final int TYPE_OFFSET = 2;
  private static final int MAP_FIRST_OFFSET = 3;
  private static final int MAP_LENGTH_OFFSET = 5;
  private static final int MAP_BITS_OFFSET = 7;
  private static final int BITS_OFFSET = 16;
  private static final int DESCRIPTOR_OFFSET = 17;
  private static final int HEADER_BYTES = 18;

  private static final int MAPPED = 1;
  private static final int GREY = 3;
  private static final int RUNS = 8;
  private static final int ATTRIBUTE_BITS = 0xF;
  private static final int FROM_RIGHT = 0x10;
  private static final int FROM_TOP = 0x20;
  private static final int OPAQUE = 0xFF000000;

  private TgaDecoder() {}

  static RgbaImage decode(ByteBuffer file, ImageHeader header) {
    int type = file.get(TYPE_OFFSET) & ~RUNS;
    int descriptor = file.get(DESCRIPTOR_OFFSET);
    boolean attributes = (descriptor & ATTRIBUTE_BITS) != 0;
    int bits = file.get(BITS_OFFSET);
    int mapBits = file.get(MAP_BITS_OFFSET) & 0xFF;
    int map = HEADER_BYTES + (file.get(0) & 0xFF);
    int mapBytes = file.get(HAS_MAP_OFFSET) * file.getChar(MAP_LENGTH_OFFSET) * ((mapBits + 7) / 8);
    BadImageException.checkEnd(KIND, "its header", map + mapBytes, file.limit());

    PlainFormat colors = format(type == MAPPED ? mapBits : bits, type == GREY, attributes);
    PlainFormat stored = type == MAPPED ? PlainFormat.of(bits == 8 ? "r" : "rg", 8) : colors;
    if (type == MAPPED && (mapBytes == 0 || bits > 16)) {
      throw BadImageException.damaged(KIND, "its texels do not index a colour map");
    }
    return RgbaImage.filled(
        header.width(),
        header.height(),
        image -> {
          readTexels(file, map + mapBytes, stored, image);
          if (type == MAPPED) {
            int[] palette = palette(file, file.slice(map, mapBytes), colors);
            image.replaceAll(index -> palette[index & 0xFFFF]);
          }
          // Writers leave 0 in bits that they do not use, and many declare the 16th regardless.
          if ((!attributes || colors.alpha() == 0x8000) && image.isTransparent()) {
            image.replaceAll(texel -> texel | OPAQUE);
          }
          if ((descriptor & FROM_RIGHT) != 0) {
            image.flipLeftToRight();
          }
          if ((descriptor & FROM_TOP) == 0) {
            image.flipTopToBottom();
          }
        });
  }

  private static PlainFormat format(int bits, boolean grey, boolean attributes) {
    if (bits == 8 || (bits == 16 && grey)) {
      return new PlainFormat(bits / 8, 0xFF, 0xFF, 0xFF, bits == 8 ? 0 : 0xFF00);
    }
    return switch (bits) {
      case 15, 16 -> PlainFormat.of(bits == 16 && attributes ? "bgra" : "bgrx", 5, 5, 5, 1);
      case 24 -> PlainFormat.of("bgr", 8);
      case 32 -> PlainFormat.of("bgra", 8);
      default -> throw BadImageException.unsupported(KIND, "colours of " + bits + " bits");
    };
  }

  /** Returns a colour for every index, which is black outside the map. */
  private static int[] palette(ByteBuffer file, ByteBuffer map, PlainFormat format) {
    int first = file.getChar(MAP_FIRST_OFFSET);
    int length = file.getChar(MAP_LENGTH_OFFSET);
    int[] palette = new int[first + (1 << 16)];
    Arrays.fill(palette, OPAQUE);
    try (RgbaImage row = RgbaImage.filled(length, 1, image -> format.decode(map, image))) {
      row.ints().get(palette, first, length);
    }
    return palette;
  }

  private static void readTexels(ByteBuffer file, int start, PlainFormat format, RgbaImage image) {
    long size = format.byteSize(image.width(), image.height());
    if ((file.get(TYPE_OFFSET) & RUNS) == 0) {
      format.decode(slice(file, start, size), image);
      return;
    }
    try (NativeBytes plain =
        NativeBytes.filled(size, to -> unpack(file, start, format.texelBytes(), to.buffer()))) {
      format.decode(plain.buffer(), image);
    }
  }

  /** A packet is a count, then one texel if its top bit is set, and otherwise all. */
  private static void unpack(ByteBuffer file, int start, int texelBytes, ByteBuffer to) {
    byte[] texels = new byte[128 * texelBytes];
    for (int at = start; to.hasRemaining(); ) {
      int packet = slice(file, at++, 1).get();
      int size = Math.min(to.remaining(), ((packet & 0x7F) + 1) * texelBytes);
      int stored = packet < 0 ? texelBytes : size;
      slice(file, at, stored).get(texels, 0, stored);
      for (int i = stored; i < size; i++) {
        texels[i] = texels[i - texelBytes];
      }
      to.put(texels, 0, size);
      at += stored;
    }
  }

  private static ByteBuffer slice(ByteBuffer file, int at, long size) {
    BadImageException.checkEnd(KIND, "its texels", at + size, file.limit());
    return file.slice(at, (int) size);
  }
}
