package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Checks and inflates a PNG file's data for stb_image, which itself checks no checksum, and
 * inflates up to 4 GB however small the image is. Only the chunks that make the texels are kept.
 */
final class PngData {
  private static final int IHDR = 0x49484452;
  private static final int PLTE = 0x504C5445;
  private static final int TRNS = 0x74524E53;
  private static final int IDAT = 0x49444154;
  private static final int IEND = 0x49454E44;
  private static final int SIGNATURE_BYTES = 8;
  private static final int CHUNK_OVERHEAD = 12;
  private static final int PALETTE_BYTES = 3 * 256;
  private static final int BLOCK_BYTES = 0xFFFF;
  private static final int BLOCK_OVERHEAD = CHUNK_OVERHEAD + 5;
  private static final String TOO_SHORT =
      "is a PNG file that is cut short: its data ends before its last row";

  // The first column and row of each pass of Adam7, and its steps across and down.
  private static final int[][] PASSES = {
    {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}
  };

  private final ByteBuffer header;
  private final List<ByteBuffer> data = new ArrayList<>();
  private @Nullable ByteBuffer palette;
  private @Nullable ByteBuffer transparency;
  private int nextData;

  private PngData(ByteBuffer file) {
    if (file.getInt(SIGNATURE_BYTES) != 13 || file.getInt(SIGNATURE_BYTES + 4) != IHDR) {
      throw BadImageException.damaged("PNG", "it must start with an IHDR chunk of 13 bytes");
    }
    header = contents(file, SIGNATURE_BYTES);
    long next = SIGNATURE_BYTES + CHUNK_OVERHEAD + 13;
    // What follows the data may be missing, since inflating tells whether the rows are whole.
    while (data.isEmpty() || next + 8 <= file.limit()) {
      BadImageException.checkEnd("PNG", "its next chunk", next + 8, file.limit());
      int at = (int) next;
      int type = file.getInt(at + 4);
      if (type == IEND) {
        break;
      } else if (type == IHDR) {
        throw BadImageException.damaged("PNG", "it has a second IHDR chunk");
      } else if (type == IDAT) {
        data.add(contents(file, at));
      } else if (type == PLTE && data.isEmpty()) {
        palette = contents(file, at);
      } else if (type == TRNS && data.isEmpty()) {
        transparency = contents(file, at);
      }
      next += Integer.toUnsignedLong(file.getInt(at)) + CHUNK_OVERHEAD;
    }
    if (data.isEmpty()) {
      throw BadImageException.damaged("PNG", "it lacks data");
    }
  }

  /**
   * Returns the same image as a PNG file that is safe to decode. To inflate only once, it is not
   * compressed, unless its 16 bits a channel would make that too large.
   */
  static NativeBytes checkedFile(ByteBuffer file, ImageHeader header) {
    PngData png = new PngData(file.duplicate().order(ByteOrder.BIG_ENDIAN));
    long size = png.inflatedSize(header.width(), header.height());
    boolean compressed = png.header.get(8) == 16;
    if (compressed) {
      png.checkSize(size);
    }
    ByteBuffer head = ByteBuffer.allocate(2 * PALETTE_BYTES).put(file.slice(0, SIGNATURE_BYTES));
    png.writeHead(head);
    long blocks = (size + BLOCK_BYTES - 1) / BLOCK_BYTES;
    long dataBytes =
        compressed
            ? png.data.stream().mapToLong(chunk -> chunk.limit() + CHUNK_OVERHEAD).sum()
            : 2 * CHUNK_OVERHEAD + 6 + size + blocks * BLOCK_OVERHEAD;
    return NativeBytes.filled(
        head.position() + dataBytes + CHUNK_OVERHEAD,
        bytes -> {
          ByteBuffer out = bytes.buffer().order(ByteOrder.BIG_ENDIAN).put(head.flip());
          if (compressed) {
            png.data.forEach(chunk -> writeChunk(IDAT, chunk.rewind(), out));
          } else {
            png.writeData(size, out);
          }
          out.putInt(0).putInt(IEND).putInt(0);
        });
  }

  /** Fills the palette with opaque black, and leaves out transparency that applies to nothing. */
  private void writeHead(ByteBuffer out) {
    writeChunk(IHDR, header, out);
    int colorType = header.get(9);
    int alphaBytes = transparency == null ? 0 : transparency.limit();
    if (colorType == 3) {
      int size = palette == null ? 0 : palette.limit();
      if (size == 0 || size % 3 != 0 || size > PALETTE_BYTES) {
        throw BadImageException.damaged("PNG", "its palette has " + size + " bytes");
      }
      writeChunk(PLTE, ByteBuffer.allocate(PALETTE_BYTES).put(palette).clear(), out);
      alphaBytes = Math.min(alphaBytes, size / 3);
    } else if (colorType > 3 || alphaBytes != (colorType == 0 ? 2 : 6)) {
      alphaBytes = 0;
    }
    if (transparency != null && alphaBytes > 0) {
      writeChunk(TRNS, transparency.limit(alphaBytes), out);
    }
  }

  private static void writeChunk(int type, ByteBuffer contents, ByteBuffer out) {
    out.putInt(contents.limit()).putInt(type).put(contents).putInt(0);
  }

  private static ByteBuffer contents(ByteBuffer file, int at) {
    long length = Integer.toUnsignedLong(file.getInt(at));
    String chunk = "the chunk at byte " + at;
    BadImageException.checkEnd("PNG", chunk, at + length + CHUNK_OVERHEAD, file.limit());
    CRC32 crc = new CRC32();
    Slices.consume(crc, file.slice(at + 4, 4 + (int) length));
    if ((int) crc.getValue() != file.getInt(at + 8 + (int) length)) {
      throw BadImageException.damaged("PNG", chunk + " fails its checksum");
    }
    return file.slice(at + 8, (int) length);
  }

  private long inflatedSize(int width, int height) {
    int channels =
        switch (header.get(9)) {
          case 2 -> 3;
          case 4 -> 2;
          case 6 -> 4;
          default -> 1;
        };
    int bits = channels * Math.min(16, header.get(8) & 0xFF);
    long size = 0;
    for (int[] pass : header.get(12) == 0 ? new int[][] {{0, 0, 1, 1}} : PASSES) {
      long columns = (width - pass[0] + pass[2] - 1L) / pass[2];
      long rows = (height - pass[1] + pass[3] - 1L) / pass[3];
      size += columns == 0 ? 0 : rows * (1 + (columns * bits + 7) / 8);
    }
    return size;
  }

  /** Writes a zlib stream of stored blocks, each in a chunk of its own, without checksums. */
  private void writeData(long size, ByteBuffer out) {
    out.putInt(2).putInt(IDAT).putShort((short) 0x7801).putInt(0);
    Inflater inflater = new Inflater();
    try {
      for (long left = size; left > 0; left -= BLOCK_BYTES) {
        int count = (int) Math.min(left, BLOCK_BYTES);
        short length = Short.reverseBytes((short) count);
        out.putInt(5 + count).putInt(IDAT);
        out.put((byte) (left == count ? 1 : 0)).putShort(length).putShort((short) ~length);
        if (!fill(inflater, out.slice(out.position(), count))) {
          throw new BadImageException(TOO_SHORT);
        }
        out.position(out.position() + count).putInt(0);
      }
    } finally {
      inflater.end();
    }
    out.putInt(4).putInt(IDAT).putInt(0).putInt(0);
  }

  /** Some writers leave a little data after the last row. */
  private void checkSize(long size) {
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    Inflater inflater = new Inflater();
    try {
      while (fill(inflater, block.clear())) {
        if (inflater.getBytesWritten() > size + BLOCK_BYTES) {
          throw BadImageException.damaged("PNG", "it holds more data than its size needs");
        }
      }
      if (inflater.getBytesWritten() < size) {
        throw new BadImageException(TOO_SHORT);
      }
    } finally {
      inflater.end();
    }
  }

  /** Returns false if the data ends first. */
  private boolean fill(Inflater inflater, ByteBuffer block) {
    try {
      while (block.hasRemaining()) {
        if (inflater.inflate(block) == 0) {
          if (inflater.finished() || !inflater.needsInput() || nextData == data.size()) {
            return false;
          }
          inflater.setInput(data.get(nextData++));
        }
      }
      return true;
    } catch (DataFormatException e) {
      throw BadImageException.damaged("PNG", String.valueOf(e.getMessage()));
    }
  }
}
