package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * XXH64, the hash of content IDs and catalog keys. It is part of the format, and is written here
 * because reading a store may depend on nothing but {@code java.base}.
 */
public final class ContentHash {
  private static final long P1 = 0x9E3779B185EBCA87L;
  private static final long P2 = 0xC2B2AE3D27D4EB4FL;
  private static final long P3 = 0x165667B19E3779F9L;
  private static final long P4 = 0x85EBCA77C2B2AE63L;
  private static final long P5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE_BYTES = 32;
  private static final int STRIPE_WORDS = 4;
  private static final int BLOCK_WORDS = 128;
  private static final int MIN_BLOCK_BYTES = 512;
  private static final ThreadLocal<long[]> BLOCK = new ThreadLocal<>();

  private ContentHash() {}

  public static long of(byte[] bytes, long seed) {
    return hash(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), 0, bytes.length, seed);
  }

  /** Hashes part of a little-endian buffer. */
  public static long of(ByteBuffer bytes, int offset, int length) {
    return hash(bytes, offset, length, 0);
  }

  /** Folds a value into a hash; the order of the values matters. */
  public static long combine(long hash, long value) {
    return avalanche(absorb(hash + P5, value));
  }

  private static long hash(ByteBuffer bytes, int offset, int length, long seed) {
    int end = offset + length;
    int at = end - length % STRIPE_BYTES;
    long hash = length + (at > offset ? stripes(bytes, offset, at, seed) : seed + P5);
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      hash = absorb(hash, bytes.getLong(at));
    }
    if (end - at >= Integer.BYTES) {
      hash = Long.rotateLeft(hash ^ (Integer.toUnsignedLong(bytes.getInt(at)) * P1), 23) * P2 + P3;
      at += Integer.BYTES;
    }
    for (; at < end; at++) {
      hash = Long.rotateLeft(hash ^ ((bytes.get(at) & 0xFF) * P5), 11) * P1;
    }
    return avalanche(hash);
  }

  private static long stripes(ByteBuffer bytes, int from, int to, long seed) {
    long a = seed + P1 + P2;
    long b = seed + P2;
    long c = seed;
    long d = seed - P1;
    if (to - from < MIN_BLOCK_BYTES) {
      for (int at = from; at < to; at += STRIPE_BYTES) {
        a = round(a, bytes.getLong(at));
        b = round(b, bytes.getLong(at + 8));
        c = round(c, bytes.getLong(at + 16));
        d = round(d, bytes.getLong(at + 24));
      }
    } else {
      // Reading words one by one is half as fast once the JIT has seen several kinds of buffer
      // here.
      LongBuffer source =
          bytes.slice(from, to - from).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
      long[] words = block();
      while (source.hasRemaining()) {
        int count = Math.min(words.length, source.remaining());
        source.get(words, 0, count);
        for (int i = 0; i < count; i += STRIPE_WORDS) {
          a = round(a, words[i]);
          b = round(b, words[i + 1]);
          c = round(c, words[i + 2]);
          d = round(d, words[i + 3]);
        }
      }
    }
    long hash =
        Long.rotateLeft(a, 1)
            + Long.rotateLeft(b, 7)
            + Long.rotateLeft(c, 12)
            + Long.rotateLeft(d, 18);
    return merge(merge(merge(merge(hash, a), b), c), d);
  }

  private static long[] block() {
    long[] words = BLOCK.get();
    if (words == null) {
      words = new long[BLOCK_WORDS];
      BLOCK.set(words);
    }
    return words;
  }

  private static long round(long lane, long input) {
    return Long.rotateLeft(lane + input * P2, 31) * P1;
  }

  private static long merge(long hash, long lane) {
    return (hash ^ round(0, lane)) * P1 + P4;
  }

  private static long absorb(long hash, long input) {
    return Long.rotateLeft(hash ^ round(0, input), 27) * P1 + P4;
  }

  private static long avalanche(long hash) {
    long mixed = (hash ^ (hash >>> 33)) * P2;
    mixed = (mixed ^ (mixed >>> 29)) * P3;
    return mixed ^ (mixed >>> 32);
  }
}
