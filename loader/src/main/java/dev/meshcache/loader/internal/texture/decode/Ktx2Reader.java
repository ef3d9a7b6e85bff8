package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.internal.natives.Zstandard;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads a KTX2 file. Each level holds all its layers and faces, and only the first is read. */
final class Ktx2Reader {
  private static final String KIND = "KTX2";

  private static final int FORMAT_OFFSET = 12;
  private static final int DEPTH_OFFSET = 28;
  private static final int LAYERS_OFFSET = 32;
  private static final int FACES_OFFSET = 36;
  private static final int LEVELS_OFFSET = 40;
  private static final int SCHEME_OFFSET = 44;
  private static final int DESCRIPTOR_OFFSET = 48;
  private static final int METADATA_OFFSET = 56;
  private static final int GLOBAL_DATA_OFFSET = 64;
  private static final int LEVEL_INDEX_OFFSET = 80;
  private static final int LEVEL_INDEX_BYTES = 24;

  private static final int DESCRIPTOR_MODEL_OFFSET = 12;
  private static final int DESCRIPTOR_FLAGS_OFFSET = 15;
  private static final int DESCRIPTOR_SAMPLES_OFFSET = 28;
  private static final int SAMPLE_BYTES = 16;

  // ETC1S's global data: a header, the slices of each image, then the codebooks.
  private static final int GLOBAL_HEADER_BYTES = 20;
  private static final int GLOBAL_IMAGE_BYTES = 20;

  private static final int NONE = 0;
  private static final int BASIS_LZ = 1;
  private static final int ZSTANDARD = 2;
  private static final int ZLIB = 3;

  private final ByteBuffer file;
  private final ImageHeader header;
  private final int scheme;
  private final int levelCount;
  private final ByteBuffer descriptor;
  private final List<String> warnings;
  private final StoredFormat format;

  private Ktx2Reader(ByteBuffer file, ImageHeader header) {
    BadImageException.checkEnd(KIND, "its header", LEVEL_INDEX_OFFSET, file.limit());
    this.file = file;
    this.header = header;
    scheme = file.getInt(SCHEME_OFFSET);
    int depth = (int) Math.min(count(DEPTH_OFFSET), ImageDecoder.MAX_SIDE);
    if (count(LEVELS_OFFSET)
        > TextureFile.fullChain(Math.max(depth, header.width()), header.height())) {
      throw BadImageException.damaged(
          KIND, "it claims " + count(LEVELS_OFFSET) + " levels, more than its size has");
    }
    levelCount = (int) count(LEVELS_OFFSET);
    BadImageException.checkEnd(KIND, "its level index", indexOf(levelCount), file.limit());
    descriptor = part("its format", u32(file, DESCRIPTOR_OFFSET), u32(file, DESCRIPTOR_OFFSET + 4));
    warnings =
        new ArrayList<>(
            TextureFile.shapeWarning(
                count(LAYERS_OFFSET), count(FACES_OFFSET) > 1, count(DEPTH_OFFSET)));
    format = format();
  }

  static TextureFile read(ByteBuffer file, ImageHeader header) {
    return new Ktx2Reader(file, header).texture();
  }

  private TextureFile texture() {
    for (int level = 0; level < levelCount; level++) {
      checkSize(level);
    }
    if (descriptor.limit() > DESCRIPTOR_FLAGS_OFFSET
        && (descriptor.get(DESCRIPTOR_FLAGS_OFFSET) & 1) != 0) {
      warnings.add(TextureFile.PREMULTIPLIED);
    }
    String swizzle = metadata("KTXswizzle", Swizzle.NONE);
    if (!Swizzle.isValid(swizzle)) {
      warnings.add("has a KTXswizzle that is not valid; it is ignored");
      swizzle = Swizzle.NONE;
    }
    return new TextureFile(
        format,
        header.width(),
        header.height(),
        // The smaller levels of a volume blend its slices.
        count(DEPTH_OFFSET) > 1 ? 1 : levelCount,
        this::level,
        swizzle,
        metadata("KTXorientation", TextureFile.RIGHT_AND_DOWN),
        warnings);
  }

  private StoredFormat format() {
    int vkFormat = file.getInt(FORMAT_OFFSET);
    StoredFormat found = vkFormat == 0 ? basisFormat() : VulkanFormats.find(vkFormat);
    if (found == null) {
      String array =
          count(LAYERS_OFFSET) > 1 ? "an array of " + count(LAYERS_OFFSET) + " layers of " : "";
      throw BadImageException.unsupported(KIND, array + VulkanFormats.describe(vkFormat));
    } else if (scheme < NONE || scheme > ZLIB) {
      throw BadImageException.unsupported(KIND, "the supercompression scheme " + scheme);
    } else if ((scheme == BASIS_LZ) != (found instanceof BasisFormat basis && basis.etc1s())) {
      throw BadImageException.damaged(KIND, "it has only one of ETC1S and BasisLZ");
    }
    return found;
  }

  private BasisFormat basisFormat() {
    if (descriptor.limit() < DESCRIPTOR_SAMPLES_OFFSET + SAMPLE_BYTES) {
      throw BadImageException.damaged(KIND, "it does not describe its format");
    }
    int model = descriptor.get(DESCRIPTOR_MODEL_OFFSET) & 0xFF;
    if (model != BasisFormat.MODEL_ETC1S && model != BasisFormat.MODEL_UASTC) {
      throw BadImageException.unsupported(KIND, "the colour model " + model);
    }
    boolean etc1s = model == BasisFormat.MODEL_ETC1S;
    int samples =
        etc1s && descriptor.limit() >= DESCRIPTOR_SAMPLES_OFFSET + 2 * SAMPLE_BYTES ? 2 : 1;
    int channel = descriptor.get(DESCRIPTOR_SAMPLES_OFFSET + (samples - 1) * SAMPLE_BYTES + 3) & 15;
    return BasisFormat.of(etc1s, samples, channel);
  }

  private void checkSize(int level) {
    long stored = stored(level).limit();
    long claimed = scheme == NONE ? stored : file.getLong(indexOf(level) + 16);
    double needed = images(level) * imageBytes(level);
    if (scheme != BASIS_LZ && (double) claimed != needed) {
      throw BadImageException.damaged(
          KIND,
          "level %d claims %s bytes, but its size needs %.0f"
              .formatted(level, Long.toUnsignedString(claimed), needed));
    }
  }

  private NativeBytes level(int level) {
    if (!(format instanceof BasisFormat basis)) {
      return firstImage(level);
    } else if (basis.etc1s()) {
      return etc1sImage(basis, level);
    }
    try (NativeBytes blocks = firstImage(level)) {
      return basis.fileOf(width(level), height(level), List.of(), List.of(blocks.buffer()));
    }
  }

  private NativeBytes firstImage(int level) {
    ByteBuffer stored = stored(level);
    if (scheme == NONE) {
      return NativeBytes.copyOf(stored.limit((int) imageBytes(level)));
    }
    return NativeBytes.filled(
        imageBytes(level),
        image -> {
          if (!(scheme == ZSTANDARD
              ? decompress(stored, image, level)
              : inflate(stored, image.buffer()))) {
            throw BadImageException.damaged(KIND, "level " + level + " cannot be decompressed");
          }
        });
  }

  private boolean decompress(ByteBuffer stored, NativeBytes image, int level) {
    int size = image.buffer().limit();
    try (NativeBytes frame = NativeBytes.copyOf(stored)) {
      return images(level) > 1
          ? Zstandard.get().decompressStart(frame.address(), stored.limit(), image.address(), size)
          : Zstandard.get().decompress(frame.address(), stored.limit(), image.address(), size)
              == size;
    }
  }

  private static boolean inflate(ByteBuffer stored, ByteBuffer image) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(stored);
      while (image.hasRemaining()) {
        if (Slices.inflate(inflater, image) == 0) {
          return false;
        }
      }
      return true;
    } catch (DataFormatException e) {
      return false;
    } finally {
      inflater.end();
    }
  }

  private NativeBytes etc1sImage(BasisFormat basis, int level) {
    ByteBuffer global =
        part(
            "its codebooks",
            file.getLong(GLOBAL_DATA_OFFSET),
            file.getLong(GLOBAL_DATA_OFFSET + 8));
    ByteBuffer head = within(global, 0, GLOBAL_HEADER_BYTES);
    long codebookBytes = u32(head, 4) + u32(head, 8) + u32(head, 12) + u32(head, 16);
    ByteBuffer codebooks = within(global, slicesOffset(levelCount), codebookBytes);
    Etc1sCodebooks.check(head, codebooks);
    ByteBuffer slices = within(global, slicesOffset(level), GLOBAL_IMAGE_BYTES);
    ByteBuffer color = within(stored(level), u32(slices, 4), u32(slices, 8));
    ByteBuffer alpha =
        basis.hasAlpha()
            ? within(stored(level), u32(slices, 12), u32(slices, 16))
            : ByteBuffer.allocate(0);
    ByteBuffer moved = ByteBuffer.allocate(GLOBAL_IMAGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    moved
        .putInt(8, color.limit())
        .putInt(12, basis.hasAlpha() ? color.limit() : 0)
        .putInt(16, alpha.limit());
    return basis.fileOf(
        width(level), height(level), List.of(head, moved, codebooks), List.of(color, alpha));
  }

  private long slicesOffset(int level) {
    double offset = GLOBAL_HEADER_BYTES;
    for (int earlier = 0; earlier < level; earlier++) {
      offset += images(earlier) * GLOBAL_IMAGE_BYTES;
    }
    return (long) offset;
  }

  /** An entry is its length, then a key and a value that each end with 0, then padding. */
  private String metadata(String key, String otherwise) {
    ByteBuffer entries =
        part("its metadata", u32(file, METADATA_OFFSET), u32(file, METADATA_OFFSET + 4));
    for (long at = 0; at + 4 < entries.limit(); at += 4 + ((u32(entries, (int) at) + 3) & ~3L)) {
      int size = (int) Math.min(Math.min(u32(entries, (int) at), 32), entries.limit() - at - 4);
      String[] entry =
          StandardCharsets.ISO_8859_1
              .decode(entries.slice((int) at + 4, size))
              .toString()
              .split("\0", -1);
      if (entry.length > 1 && entry[0].equals(key)) {
        return entry[1];
      }
    }
    return otherwise;
  }

  private ByteBuffer stored(int level) {
    return part("level " + level, file.getLong(indexOf(level)), file.getLong(indexOf(level) + 8));
  }

  private ByteBuffer part(String name, long offset, long size) {
    BadImageException.checkEnd(KIND, name, (offset | size) < 0 ? -1 : offset + size, file.limit());
    return within(file, offset, size);
  }

  private static ByteBuffer within(ByteBuffer whole, long offset, long size) {
    if (offset > whole.limit() - size) {
      throw BadImageException.damaged(KIND, "its codebooks or slices lie outside their data");
    }
    return whole.slice((int) offset, (int) size).order(ByteOrder.LITTLE_ENDIAN);
  }

  // A double, because three counts of 32 bits overflow a long.
  private double images(int level) {
    return (double) count(LAYERS_OFFSET)
        * count(FACES_OFFSET)
        * Math.max(1, count(DEPTH_OFFSET) >> level);
  }

  private long imageBytes(int level) {
    return format.byteSize(width(level), height(level));
  }

  private int width(int level) {
    return TextureFile.side(header.width(), level);
  }

  private int height(int level) {
    return TextureFile.side(header.height(), level);
  }

  /** Reads a field in which 0 stands for 1. */
  private long count(int offset) {
    return Math.max(1, u32(file, offset));
  }

  private static int indexOf(int level) {
    return LEVEL_INDEX_OFFSET + level * LEVEL_INDEX_BYTES;
  }

  private static long u32(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }
}
