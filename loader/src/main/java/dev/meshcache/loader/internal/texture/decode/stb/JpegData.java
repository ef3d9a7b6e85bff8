package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a JPEG file at its markers, and rewrites it without the stray bytes between its segments.
 * stb_image stops at those, or at a missing restart marker, and still reports success.
 */
final class JpegData {
  /** No Huffman code is all ones, so a scan that ends early fails when it reaches these. */
  static final byte[] ONES = HexFormat.of().parseHex("FF00".repeat(8));

  static final byte[] ZEROS = new byte[8];

  // Each scan takes a pass over the image, however short it is. Encoders write about ten.
  private static final int MAX_SCANS = 100;
  private static final long TOP_BITS = 0x8080808080808080L;

  private static final int BASELINE = 0xC0;
  private static final int PROGRESSIVE = 0xC2;
  private static final int HUFFMAN_TABLES = 0xC4;
  private static final int FIRST_RESTART = 0xD0;
  private static final int START = 0xD8;
  private static final int END = 0xD9;
  private static final int SCAN = 0xDA;
  private static final int QUANTIZATION_TABLES = 0xDB;
  private static final int RESTART_INTERVAL = 0xDD;

  /** Adjacent segments, which may end with a scan's data. */
  private record Part(int start, int end, boolean scan) {}

  private final ByteBuffer file;
  private final List<Part> parts = new ArrayList<>();
  private final JpegTables tables = new JpegTables();
  private @Nullable JpegFrame frame;
  private int restartInterval;
  private int scans;
  private final boolean hasEndMarker;

  JpegData(ByteBuffer bytes) {
    file = bytes.duplicate().order(ByteOrder.BIG_ENDIAN);
    parts.add(new Part(0, 2, false));
    int at = nextMarker(2);
    while (marker(at) != END && at + 4 <= file.limit()) {
      boolean bare = marker(at) == 1 || (marker(at) >= FIRST_RESTART && marker(at) <= START);
      at = nextMarker(bare ? at + 2 : readSegment(at));
    }
    hasEndMarker = marker(at) == END;
    if (!hasEndMarker && (frame == null || !frame.isComplete())) {
      throw cutShort();
    } else if (frame == null || !frame.isScanned()) {
      throw damaged("it lacks a scan for one of its components");
    }
  }

  static BadImageException cutShort() {
    return new BadImageException("is a JPEG file that is cut short: it ends before its last row");
  }

  static BadImageException damaged(String cause) {
    return BadImageException.damaged("JPEG", cause);
  }

  boolean hasEndMarker() {
    return hasEndMarker;
  }

  /** Returns the file with {@code padding} after each scan, and with an end marker. */
  NativeBytes checkedFile(byte[] padding) {
    long size = 2 + (long) scans * padding.length;
    for (Part part : parts) {
      size += part.end() - part.start();
    }
    return NativeBytes.filled(
        size,
        bytes -> {
          ByteBuffer out = bytes.buffer();
          for (Part part : parts) {
            Slices.append(file.slice(part.start(), part.end() - part.start()), out);
            out.put(padding, 0, part.scan() ? padding.length : 0);
          }
          out.put((byte) 0xFF).put((byte) END);
        });
  }

  /** Returns where the segment ends, with its data if it is a scan. */
  private int readSegment(int at) {
    int marker = marker(at);
    int length = file.getChar(at + 2);
    BadImageException.checkEnd("JPEG", "the segment at byte " + at, at + 2L + length, file.limit());
    int end = at + 2 + length;
    try {
      ByteBuffer body = file.slice(at + 4, length - 2);
      if (marker == SCAN) {
        end = readScan(body, end);
      } else if (marker == HUFFMAN_TABLES) {
        tables.addHuffman(body);
      } else if (marker == QUANTIZATION_TABLES) {
        tables.addQuantization(body);
      } else if (marker == RESTART_INTERVAL) {
        restartInterval = body.getChar(0);
      } else if (marker >= BASELINE && marker <= PROGRESSIVE && frame == null) {
        frame = new JpegFrame(body, marker == PROGRESSIVE);
      } else if (marker > PROGRESSIVE && marker < FIRST_RESTART) {
        throw BadImageException.unsupported("JPEG", "arithmetic, lossless or hierarchical coding");
      }
    } catch (IndexOutOfBoundsException e) {
      throw damaged("the segment at byte " + at + " is too short");
    }
    // Joined, so that a file of many small segments takes no more memory.
    Part last = parts.get(parts.size() - 1);
    boolean adjacent = last.end() == at && !last.scan();
    parts.add(
        new Part(adjacent ? parts.remove(parts.size() - 1).start() : at, end, marker == SCAN));
    return end;
  }

  private int readScan(ByteBuffer header, int data) {
    if (frame == null) {
      throw damaged("it has a scan before its frame");
    } else if (++scans > MAX_SCANS) {
      throw BadImageException.unsupported("JPEG", "more than " + MAX_SCANS + " scans");
    }
    int units = frame.addScan(header, tables);
    int intervals = restartInterval == 0 ? 1 : (units - 1) / restartInterval + 1;
    int end = data - 2;
    for (int i = 0; i < intervals; i++) {
      int start = end + 2;
      boolean follows = i == 0 || marker(end) == FIRST_RESTART + (i - 1) % 8;
      end = follows ? nextMarker(start) : start;
      if (end == start) {
        throw damaged("scan %d breaks off after %d of %d intervals".formatted(scans, i, intervals));
      }
    }
    // Fill bytes belong to the marker.
    while (file.get(end - 1) == -1) {
      end--;
    }
    return end;
  }

  private int marker(int at) {
    return at + 1 < file.limit() ? file.get(at + 1) & 0xFF : -1;
  }

  /** Returns the place of the next 0xFF that is neither data nor fill, or else the file's end. */
  private int nextMarker(int from) {
    for (int at = skipData(from); at + 1 < file.limit(); at = skipData(at + 1)) {
      if (file.get(at) == -1 && marker(at) != 0 && marker(at) != 0xFF) {
        return at;
      }
    }
    return file.limit();
  }

  /** Goes 8 bytes at a time, and stops at a 0xFF or near the file's end. */
  private int skipData(int from) {
    int at = from;
    for (int last = file.limit() - 8; at < last; at += 8) {
      long next = file.getLong(at);
      long found = next & ((next & ~TOP_BITS) + (TOP_BITS >>> 7)) & TOP_BITS;
      if (found != 0) {
        return at + Long.numberOfLeadingZeros(found) / 8;
      }
    }
    return at;
  }
}
