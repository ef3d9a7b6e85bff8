package dev.meshcache.loader.internal.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Encodes PNG files, because ImageIO needs the desktop module. */
public final class Png {
  private static final long SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int IEND = 0x49454E44;
  private static final int CHUNK_FRAME_BYTES = 12;
  private static final int MAX_BLOCK_BYTES = 0xFFFF;
  private static final byte RGB = 2;
  private static final byte RGBA = 6;
  private static final byte PAETH = 4;

  /** zlib's best level without lazy matching, which takes several times as long. */
  private static final int DEFLATE_LEVEL = 3;

  private Png() {}

  /**
   * Returns a PNG of these 0xRRGGBB pixels, row by row. They must take less than 64 KiB. It is not
   * compressed, and so is the same with every zlib.
   */
  public static ByteBuffer encode(int width, int height, int... pixels) {
    int size = height * (1 + 3 * width);
    if (size > MAX_BLOCK_BYTES || pixels.length != width * height) {
      throw new IllegalArgumentException(pixels.length + " pixels for " + width + " x " + height);
    }
    ByteBuffer rows = ByteBuffer.allocate(size);
    for (int i = 0; i < pixels.length; i++) {
      if (i % width == 0) {
        rows.put((byte) 0);
      }
      rows.put((byte) (pixels[i] >> 16)).putShort((short) pixels[i]);
    }
    Adler32 adler = new Adler32();
    adler.update(rows.array());
    // A zlib header, one final stored block with its length and complement, and the checksum.
    ByteBuffer data = ByteBuffer.allocate(size + 11).put(new byte[] {0x78, 1, 1});
    data.putInt(Integer.reverseBytes(~size << 16 | size))
        .put(rows.array())
        .putInt((int) adler.getValue());

    return ByteBuffer.allocate(data.capacity() + 57)
        .put(start(width, height, RGB))
        .put(chunk("IDAT", data.array()))
        .put(chunk("IEND", new byte[0]))
        .flip()
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Compresses RGBA8 texels, from index 0, a row at a time. Alpha is left out if it is all 255. */
  public static void write(int width, int height, ByteBuffer rgba, OutputStream out)
      throws IOException {
    int channels = isOpaque(rgba, width * height) ? 3 : 4;
    out.write(start(width, height, channels == 3 ? RGB : RGBA));
    // Each row has a texel of zeros before it, which is what the filter assumes there.
    byte[] row = new byte[4 + 4 * width];
    byte[] above = new byte[row.length];
    byte[] filtered = new byte[1 + channels * width];
    byte[] data = new byte[1 << 16];
    int size = 0;
    Deflater deflater = new Deflater(DEFLATE_LEVEL);
    try {
      for (int y = 0; y < height; y++) {
        rgba.get(4 * width * y, row, 4, 4 * width);
        filter(row, above, channels, filtered);
        System.arraycopy(row, 0, above, 0, row.length);
        deflater.setInput(filtered);
        boolean last = y == height - 1;
        if (last) {
          deflater.finish();
        }
        while (last ? !deflater.finished() : !deflater.needsInput()) {
          size += deflater.deflate(data, size, data.length - size);
          if (size == data.length || deflater.finished()) {
            out.write(chunk("IDAT", Arrays.copyOf(data, size)));
            size = 0;
          }
        }
      }
    } finally {
      deflater.end();
    }
    out.write(chunk("IEND", new byte[0]));
  }

  /** Returns whether a file's chunks lead to its end chunk, as those of a cut one do not. */
  static boolean isWhole(ByteBuffer png) {
    ByteBuffer file = png.duplicate().order(ByteOrder.BIG_ENDIAN);
    long next = Long.BYTES;
    while (next + CHUNK_FRAME_BYTES <= file.limit()) {
      if (file.getInt((int) next + Integer.BYTES) == IEND) {
        return true;
      }
      next += CHUNK_FRAME_BYTES + Integer.toUnsignedLong(file.getInt((int) next));
    }
    return false;
  }

  private static boolean isOpaque(ByteBuffer rgba, int texels) {
    for (int i = 0; i < texels; i++) {
      if (rgba.get(4 * i + 3) != -1) {
        return false;
      }
    }
    return true;
  }

  private static void filter(byte[] row, byte[] above, int channels, byte[] filtered) {
    int next = 0;
    filtered[next++] = PAETH;
    for (int texel = 4; texel < row.length; texel += 4) {
      for (int i = texel; i < texel + channels; i++) {
        int guess = paeth(row[i - 4] & 255, above[i] & 255, above[i - 4] & 255);
        filtered[next++] = (byte) (row[i] - guess);
      }
    }
  }

  private static int paeth(int left, int above, int corner) {
    int toLeft = Math.abs(above - corner);
    int toAbove = Math.abs(left - corner);
    int toCorner = Math.abs(left + above - 2 * corner);
    return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
  }

  private static byte[] start(int width, int height, byte colorType) {
    ByteBuffer fields = ByteBuffer.allocate(13).putInt(width).putInt(height);
    byte[] header = chunk("IHDR", fields.put((byte) 8).put(colorType).array());
    return ByteBuffer.allocate(Long.BYTES + header.length).putLong(SIGNATURE).put(header).array();
  }

  private static byte[] chunk(String type, byte[] data) {
    byte[] name = type.getBytes(StandardCharsets.US_ASCII);
    CRC32 crc = new CRC32();
    crc.update(name);
    crc.update(data);
    ByteBuffer chunk = ByteBuffer.allocate(data.length + CHUNK_FRAME_BYTES);
    return chunk.putInt(data.length).put(name).put(data).putInt((int) crc.getValue()).array();
  }
}
