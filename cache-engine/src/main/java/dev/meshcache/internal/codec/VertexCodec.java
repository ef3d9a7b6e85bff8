package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.Meshoptimizer;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * The records of compressed vertex, morph and animation streams. In the record table, the element
 * bytes are the stride, a multiple of 4 up to 64.
 *
 * <pre>
 * VERTICES       zero or more zero bytes, then meshoptimizer's vertex buffer, version 1
 * GRID_VERTICES  the same; each decoded 32-bit word is then a signed 8-bit exponent e above a
 *                signed 24-bit integer m, and stands for the float m * 2^e
 * </pre>
 *
 * The zeros bring a record up to 1/64 of its decoded size, so that no record can ask for more than
 * 64 times its own size in memory. The grid form suits floats that are small multiples of one power
 * of two, as quantised positions are: differences of integers compress better than those of floats.
 */
final class VertexCodec {
  private static final int MAX_STRIDE = 64;
  private static final int SLACK_BYTES = 1024;
  private static final int VERSION = 1;
  private static final int BEST_LEVEL = 3;
  private static final int FRACTION_BITS = 23;
  private static final int MAX_EXPONENT = 100;
  private static final int NO_GRID = Integer.MAX_VALUE;

  private VertexCodec() {}

  /** Adds the encodings that apply to these elements, which are in native memory. */
  static void encode(ByteBuffer plain, int stride, Arena arena, Map<Codec, ByteBuffer> candidates) {
    candidates.put(Codec.VERTICES, encode(plain, stride, arena));
    int exponent = gridExponent(plain);
    if (exponent != NO_GRID) {
      ByteBuffer words = arena.allocate(plain.limit());
      for (int at = 0; at < plain.limit(); ) {
        for (int end = Slices.end(at, plain.limit()); at < end; at += Float.BYTES) {
          int multiple = (int) Math.scalb(plain.getFloat(at), -exponent);
          words.putInt(at, (exponent << 24) | (multiple & 0xFFFFFF));
        }
      }
      candidates.put(Codec.GRID_VERTICES, encode(words, stride, arena));
    }
  }

  private static ByteBuffer encode(ByteBuffer plain, int stride, Arena arena) {
    int least = plain.limit() / Codec.MAX_RATIO;
    long room = Math.min((long) plain.limit() + SLACK_BYTES, Integer.MAX_VALUE - least);
    ByteBuffer record = arena.allocate(least + room);
    int size =
        Meshoptimizer.get()
            .encodeVertexBuffer(
                record.slice(least, (int) room), plain, stride, BEST_LEVEL, VERSION);
    int zeros = size == 0 ? 0 : Math.max(0, least - size);
    for (int i = 1; i <= zeros; i++) {
      record.put(least - i, (byte) 0);
    }
    return record.slice(least - zeros, zeros + size);
  }

  /** Returns the exponent of the coarsest grid on which all words, read as floats, fit 24 bits. */
  private static int gridExponent(ByteBuffer plain) {
    int lowest = NO_GRID;
    int highest = -MAX_EXPONENT;
    for (int at = 0; at < plain.limit(); ) {
      for (int end = Slices.end(at, plain.limit()); at < end; at += Float.BYTES) {
        int bits = plain.getInt(at);
        if (bits != 0) {
          int top = Math.getExponent(Float.intBitsToFloat(bits));
          int zeros = Integer.numberOfTrailingZeros(bits | (1 << FRACTION_BITS));
          lowest = Math.min(lowest, top - FRACTION_BITS + zeros);
          highest = Math.max(highest, top);
          // The range also rules out negative zero, infinities and NaN.
          if (highest - lowest >= FRACTION_BITS || lowest < -MAX_EXPONENT || top > MAX_EXPONENT) {
            return NO_GRID;
          }
        }
      }
    }
    return lowest;
  }

  /** Returns whether a record of this size can hold that many elements of that stride. */
  static boolean canHold(int storedBytes, int count, int stride) {
    return stride % Integer.BYTES == 0
        && stride <= MAX_STRIDE
        && (long) count * stride / Codec.MAX_RATIO <= storedBytes;
  }

  /** Returns how many zeros a record starts with. */
  static int padding(ByteBuffer buffer, int offset, int length) {
    int zeros = 0;
    while (zeros + Long.BYTES <= length && buffer.getLong(offset + zeros) == 0) {
      zeros += Long.BYTES;
    }
    while (zeros < length && buffer.get(offset + zeros) == 0) {
      zeros++;
    }
    return zeros;
  }

  /**
   * Writes {@code count} elements to an aligned address, from the part of a record after its
   * padding. Returns false if that is damaged.
   */
  static boolean decode(Codec codec, long body, long size, long target, int count, int stride) {
    Meshoptimizer meshopt = Meshoptimizer.get();
    if (meshopt.decodeVertexBuffer(target, count, stride, body, size) != 0) {
      return false;
    }
    if (codec == Codec.GRID_VERTICES) {
      meshopt.decodeFilterExp(target, count, stride);
    }
    return true;
  }
}
