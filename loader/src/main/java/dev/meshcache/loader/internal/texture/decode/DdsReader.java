package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Reads a DDS file. Each layer or face holds all its levels, so the first image comes first. */
final class DdsReader {
  private static final String KIND = "DDS";

  private static final int FLAGS_OFFSET = 8;
  private static final int PITCH_OFFSET = 20;
  private static final int DEPTH_OFFSET = 24;
  private static final int LEVELS_OFFSET = 28;
  private static final int FORMAT_FLAGS_OFFSET = 80;
  private static final int FOUR_CC_OFFSET = 84;
  private static final int BITS_OFFSET = 88;
  private static final int MASKS_OFFSET = 92;
  private static final int CAPS2_OFFSET = 112;
  private static final int HEADER_BYTES = 128;
  private static final int DXGI_FORMAT_OFFSET = 128;
  private static final int DX10_FLAGS_OFFSET = 136;
  private static final int DX10_LAYERS_OFFSET = 140;
  private static final int DX10_ALPHA_MODE_OFFSET = 144;
  private static final int DX10_HEADER_BYTES = 148;

  private static final int HAS_PITCH = 0x8;
  private static final int HAS_LEVELS = 0x20000;
  private static final int HAS_ALPHA = 0x1;
  private static final int ONLY_ALPHA = 0x2;
  private static final int HAS_FOUR_CC = 0x4;
  private static final int RGB = 0x40;
  private static final int LUMINANCE = 0x20000;
  private static final int CUBE = 0x200;
  private static final int VOLUME = 0x200000;
  private static final int DX10_CUBE = 0x4;
  private static final int DX10_PREMULTIPLIED = 2;

  private DdsReader() {}

  static TextureFile read(ByteBuffer file, ImageHeader header) {
    BadImageException.checkEnd(KIND, "its header", HEADER_BYTES, file.limit());
    String fourCc =
        (file.getInt(FORMAT_FLAGS_OFFSET) & HAS_FOUR_CC) == 0
            ? ""
            : StandardCharsets.ISO_8859_1.decode(file.slice(FOUR_CC_OFFSET, 4)).toString();
    boolean dx10 = fourCc.equals("DX10");
    int start = dx10 ? DX10_HEADER_BYTES : HEADER_BYTES;
    BadImageException.checkEnd(KIND, "its header", start, file.limit());
    StoredFormat format =
        dx10 ? dxgiFormat(file.getInt(DXGI_FORMAT_OFFSET)) : legacyFormat(file, fourCc);

    int caps = file.getInt(CAPS2_OFFSET);
    long depth = (caps & VOLUME) == 0 ? 1 : u32(file, DEPTH_OFFSET);
    boolean cube =
        (caps & CUBE) != 0 || (dx10 && (file.getInt(DX10_FLAGS_OFFSET) & DX10_CUBE) != 0);
    long layers = dx10 ? u32(file, DX10_LAYERS_OFFSET) : 1;
    List<String> warnings = new ArrayList<>(TextureFile.shapeWarning(layers, cube, depth));
    if (fourCc.equals("DXT2")
        || fourCc.equals("DXT4")
        || (dx10 && (file.getInt(DX10_ALPHA_MODE_OFFSET) & 7) == DX10_PREMULTIPLIED)) {
      warnings.add(TextureFile.PREMULTIPLIED);
    }

    // The smaller levels of a volume blend its slices.
    long claimed = depth > 1 ? 1 : Math.max(1, u32(file, LEVELS_OFFSET));
    int count = (int) Math.min(claimed, TextureFile.fullChain(header.width(), header.height()));
    long[] starts = new long[count + 1];
    starts[0] = start;
    for (int level = 0; level < count; level++) {
      int width = TextureFile.side(header.width(), level);
      starts[level + 1] =
          starts[level] + format.byteSize(width, TextureFile.side(header.height(), level));
    }
    int flags = file.getInt(FLAGS_OFFSET);
    if ((flags & HAS_LEVELS) == 0 && starts[count] > file.limit()) {
      count = 1;
    }
    BadImageException.checkEnd(KIND, "level " + (count - 1), starts[count], file.limit());
    IntFunction<NativeBytes> reader =
        level ->
            NativeBytes.copyOf(
                file.slice((int) starts[level], (int) (starts[level + 1] - starts[level])));

    // Many writers give a wrong pitch, so the file must have room for it. That of the smaller
    // levels is stated nowhere.
    long pitch = u32(file, PITCH_OFFSET);
    long rowBytes = format.byteSize(header.width(), 1);
    long room = (file.limit() - start) / Math.max(1, layers) / (cube ? 6 : 1) / Math.max(1, depth);
    if ((flags & HAS_PITCH) != 0
        && format instanceof PlainFormat
        && pitch > rowBytes
        && starts[count] - start + (pitch - rowBytes) * header.height() <= room) {
      count = 1;
      reader = level -> packRows(file, start, (int) pitch, (int) rowBytes, header.height());
    }
    return new TextureFile(
        format,
        header.width(),
        header.height(),
        count,
        reader,
        Swizzle.NONE,
        TextureFile.RIGHT_AND_DOWN,
        warnings);
  }

  private static NativeBytes packRows(
      ByteBuffer file, int start, int pitch, int rowBytes, int rows) {
    return NativeBytes.filled(
        (long) rowBytes * rows,
        packed -> {
          for (int y = 0; y < rows; y++) {
            packed.buffer().put(y * rowBytes, file, start + y * pitch, rowBytes);
          }
        });
  }

  private static StoredFormat legacyFormat(ByteBuffer file, String fourCc) {
    return switch (fourCc) {
      case "" -> maskedFormat(file);
      case "DXT1" -> new StoredFormat.Bc(BlockFormat.BC1_ALPHA);
      case "DXT2", "DXT3" -> new StoredFormat.Bc(BlockFormat.BC2);
      case "DXT4", "DXT5" -> new StoredFormat.Bc(BlockFormat.BC3);
      case "ATI1", "BC4U" -> new StoredFormat.Bc(BlockFormat.BC4);
      case "ATI2", "BC5U" -> new StoredFormat.Bc(BlockFormat.BC5);
      // Direct3D 9's format 36.
      case "$\0\0\0" -> PlainFormat.of("rgba", 16);
      default -> {
        boolean text = fourCc.chars().allMatch(c -> c >= ' ' && c <= '~');
        throw BadImageException.unsupported(
            KIND, "the format " + (text ? fourCc : u32(file, FOUR_CC_OFFSET)));
      }
    };
  }

  private static StoredFormat maskedFormat(ByteBuffer file) {
    int flags = file.getInt(FORMAT_FLAGS_OFFSET);
    int bits = file.getInt(BITS_OFFSET);
    if ((flags & (RGB | LUMINANCE | ONLY_ALPHA)) == 0 || bits % 8 != 0 || bits < 8 || bits > 32) {
      throw BadImageException.unsupported(
          KIND, "texels of %d bits and the flags 0x%x".formatted(bits, flags));
    }
    boolean grey = (flags & LUMINANCE) != 0;
    return new PlainFormat(
        bits / 8,
        u32(file, MASKS_OFFSET),
        u32(file, MASKS_OFFSET + (grey ? 0 : 4)),
        u32(file, MASKS_OFFSET + (grey ? 0 : 8)),
        (flags & (HAS_ALPHA | ONLY_ALPHA)) == 0 ? 0 : u32(file, MASKS_OFFSET + 12));
  }

  /** Where there are three numbers, they are the typeless, linear and sRGB forms. */
  private static StoredFormat dxgiFormat(int format) {
    return switch (format) {
      case 11 -> PlainFormat.of("rgba", 16);
      case 24 -> PlainFormat.of("rgba", 10, 10, 10, 2);
      case 27, 28, 29 -> PlainFormat.of("rgba", 8);
      case 35 -> PlainFormat.of("rg", 16);
      case 49 -> PlainFormat.of("rg", 8);
      case 56 -> PlainFormat.of("r", 16);
      case 61 -> PlainFormat.of("r", 8);
      case 65 -> PlainFormat.of("a", 8);
      case 70, 71, 72 -> new StoredFormat.Bc(BlockFormat.BC1_ALPHA);
      case 73, 74, 75 -> new StoredFormat.Bc(BlockFormat.BC2);
      case 76, 77, 78 -> new StoredFormat.Bc(BlockFormat.BC3);
      case 79, 80 -> new StoredFormat.Bc(BlockFormat.BC4);
      case 82, 83 -> new StoredFormat.Bc(BlockFormat.BC5);
      case 85 -> PlainFormat.of("bgr", 5, 6, 5);
      case 86 -> PlainFormat.of("bgra", 5, 5, 5, 1);
      case 90, 87, 91 -> PlainFormat.of("bgra", 8);
      case 92, 88, 93 -> PlainFormat.of("bgrx", 8);
      case 94, 95, 96 -> throw BadImageException.unsupported(KIND, "the format BC6H");
      case 97, 98, 99 -> new StoredFormat.Bc(BlockFormat.BC7);
      case 115 -> PlainFormat.of("bgra", 4);
      default -> throw BadImageException.unsupported(KIND, "the DXGI format " + format);
    };
  }

  private static long u32(ByteBuffer file, int at) {
    return Integer.toUnsignedLong(file.getInt(at));
  }
}
