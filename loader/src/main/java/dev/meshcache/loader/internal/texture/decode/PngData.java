package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.internal.image.ImageHeader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Checks and inflates a PNG file's data for stb_image, which itself checks no checksum, and
 * inflates up to 4 GB however small the image is.
 */
final class PngData {
  private static final int IHDR = 0x49484452;
  private static final int PLTE = 0x504C5445;
  private static final int TRNS = 0x74524E53;
  private static final int IDAT = 0x49444154;
  private static final int IEND = 0x49454E44;
  private static final int SIGNATURE_BYTES = 8;
  private static final int CHUNK_OVERHEAD = 12;
  private static final int BLOCK_BYTES = 0xFFFF;
  private static final int BLOCK_OVERHEAD = CHUNK_OVERHEAD + 5;
  private static final String TOO_SHORT =
      "is a PNG file that is cut short: its data ends before its last row";

  // The first column and row of each pass of Adam7, and its steps across and down.
  private static final int[][] PASSES = {
    {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}
  };

  private final List<ByteBuffer> headChunks = new ArrayList<>();
  private final List<ByteBuffer> data = new ArrayList<>();
  private int nextData;

  private PngData(ByteBuffer file) {
    for (int at = SIGNATURE_BYTES; data.isEmpty() || at < file.limit(); ) {
      BadImageException.checkEnd("PNG", "its next chunk", at + 8L, file.limit());
      int type = file.getInt(at + 4);
      if (type == IEND) {
        break;
      } else if ((type == IHDR) != (at == SIGNATURE_BYTES)) {
        throw BadImageException.damaged("PNG", "it must start with its only IHDR chunk");
      }
      long end = at + Integer.toUnsignedLong(file.getInt(at)) + CHUNK_OVERHEAD;
      BadImageException.checkEnd("PNG", "the chunk at byte " + at, end, file.limit());
      ByteBuffer chunk = file.slice(at, (int) end - at);
      if (type == IDAT) {
        data.add(checked(chunk, at).slice(8, chunk.limit() - CHUNK_OVERHEAD));
      } else if (data.isEmpty() && (type == IHDR || type == PLTE || type == TRNS)) {
        headChunks.add(checked(chunk, at));
      }
      at = (int) end;
    }
    if (data.isEmpty() || headChunks.get(0).limit() != 13 + CHUNK_OVERHEAD) {
      throw BadImageException.damaged("PNG", "it lacks a header or data");
    }
  }

  /**
   * Returns the same image as a PNG file that is safe to decode. To inflate only once, it is not
   * compressed, unless its 16 bits a channel would make that too large.
   */
  static NativeBytes checkedFile(ByteBuffer file, ImageHeader header) {
    PngData png = new PngData(file.duplicate().order(ByteOrder.BIG_ENDIAN));
    long size = png.inflatedSize(header.width(), header.height());
    if (png.headChunks.get(0).get(16) == 16) {
      png.checkSize(size);
      return NativeBytes.copyOf(file);
    }
    long blocks = (size + BLOCK_BYTES - 1) / BLOCK_BYTES;
    long total =
        SIGNATURE_BYTES + 2 * CHUNK_OVERHEAD + 6 + size + blocks * BLOCK_OVERHEAD + CHUNK_OVERHEAD;
    for (ByteBuffer chunk : png.headChunks) {
      total += chunk.limit();
    }
    return NativeBytes.filled(
        total,
        bytes -> {
          ByteBuffer out = bytes.buffer().order(ByteOrder.BIG_ENDIAN);
          out.put(file.slice(0, SIGNATURE_BYTES));
          png.headChunks.forEach(out::put);
          png.writeData(size, out);
          out.putInt(0).putInt(IEND).putInt(0);
        });
  }

  private static ByteBuffer checked(ByteBuffer chunk, int at) {
    CRC32 crc = new CRC32();
    crc.update(chunk.slice(4, chunk.limit() - 8));
    if ((int) crc.getValue() != chunk.getInt(chunk.limit() - 4)) {
      throw BadImageException.damaged("PNG", "the chunk at byte " + at + " fails its checksum");
    }
    return chunk;
  }

  private long inflatedSize(int width, int height) {
    ByteBuffer header = headChunks.get(0);
    int channels =
        switch (header.get(17)) {
          case 2 -> 3;
          case 4 -> 2;
          case 6 -> 4;
          default -> 1;
        };
    int bits = channels * Math.min(16, header.get(16) & 0xFF);
    long size = 0;
    for (int[] pass : header.get(20) == 0 ? new int[][] {{0, 0, 1, 1}} : PASSES) {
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
