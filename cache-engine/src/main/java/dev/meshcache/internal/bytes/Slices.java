package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Long copies, comparisons and hashes, a slice at a time. The JDK does each in one piece with no
 * safepoint, page faults included, so a collection would hold every other thread until it ends.
 *
 * <p>The Serial and Parallel collectors also have no safepoint in a loop with a constant step. A
 * loop that steps by {@link #end} keeps its own.
 */
public final class Slices {
  public static final int BYTES = 256 << 10;

  private static final int ELEMENTS = BYTES / 16;

  private Slices() {}

  /** Returns where the slice of a loop over elements ends, if it starts at {@code from}. */
  public static int end(int from, int count) {
    return from + Math.min(count - from, ELEMENTS);
  }

  /** Copies as {@link ByteBuffer#put(int, ByteBuffer, int, int)} does, and returns the target. */
  public static ByteBuffer copy(ByteBuffer source, int from, ByteBuffer target, int at, int count) {
    if (count <= BYTES) {
      return target.put(at, source, from, count);
    }
    check(from, source.limit(), at, target.limit(), count);
    for (int done = 0, step; done < count; done += step) {
      step = Math.min(count - done, BYTES);
      target.put(at + done, source, from + done, step);
    }
    return target;
  }

  /** Copies the source's remaining bytes to the target's position, and moves only that one. */
  public static ByteBuffer append(ByteBuffer source, ByteBuffer target) {
    int at = target.position();
    int count = source.remaining();
    return copy(source, source.position(), target, at, count).position(at + count);
  }

  public static void copy(ShortBuffer source, int from, ShortBuffer target, int at, int count) {
    if (count <= BYTES / Short.BYTES) {
      target.put(at, source, from, count);
      return;
    }
    check(from, source.limit(), at, target.limit(), count);
    for (int done = 0, step; done < count; done += step) {
      step = Math.min(count - done, BYTES / Short.BYTES);
      target.put(at + done, source, from + done, step);
    }
  }

  public static void copy(IntBuffer source, int from, IntBuffer target, int at, int count) {
    if (count <= BYTES / Integer.BYTES) {
      target.put(at, source, from, count);
      return;
    }
    check(from, source.limit(), at, target.limit(), count);
    for (int done = 0, step; done < count; done += step) {
      step = Math.min(count - done, BYTES / Integer.BYTES);
      target.put(at + done, source, from + done, step);
    }
  }

  public static void copy(FloatBuffer source, int from, FloatBuffer target, int at, int count) {
    if (count <= BYTES / Float.BYTES) {
      target.put(at, source, from, count);
      return;
    }
    check(from, source.limit(), at, target.limit(), count);
    for (int done = 0, step; done < count; done += step) {
      step = Math.min(count - done, BYTES / Float.BYTES);
      target.put(at + done, source, from + done, step);
    }
  }

  /** Nothing is written unless all fits. */
  private static void check(int from, int sourceLimit, int at, int targetLimit, int count) {
    Objects.checkFromIndexSize(from, count, sourceLimit);
    Objects.checkFromIndexSize(at, count, targetLimit);
  }

  /** Returns whether the remaining bytes are equal. */
  public static boolean equal(ByteBuffer first, ByteBuffer second) {
    int count = first.remaining();
    if (count <= BYTES || count != second.remaining()) {
      return first.equals(second);
    }
    for (int done = 0, step; done < count; done += step) {
      step = Math.min(count - done, BYTES);
      if (!first
          .slice(first.position() + done, step)
          .equals(second.slice(second.position() + done, step))) {
        return false;
      }
    }
    return true;
  }

  public static boolean equal(IntBuffer first, IntBuffer second) {
    int count = first.remaining();
    boolean equal = count == second.remaining();
    for (int done = 0, step; equal && done < count; done += step) {
      step = Math.min(count - done, BYTES / Integer.BYTES);
      equal =
          first
              .slice(first.position() + done, step)
              .equals(second.slice(second.position() + done, step));
    }
    return equal;
  }

  /**
   * Inflates as {@link Inflater#inflate(ByteBuffer)} does, but at most a slice: on an array it
   * keeps the collector out.
   */
  public static int inflate(Inflater inflater, ByteBuffer target) throws DataFormatException {
    int limit = target.limit();
    try {
      return inflater.inflate(
          target.limit(target.position() + Math.min(target.remaining(), BYTES)));
    } finally {
      target.limit(limit);
    }
  }

  /** Hashes the remaining bytes, and leaves the buffer as it is. */
  public static void update(MessageDigest digest, ByteBuffer bytes) {
    for (int at = bytes.position(), step; at < bytes.limit(); at += step) {
      step = Math.min(bytes.limit() - at, BYTES);
      digest.update(bytes.slice(at, step));
    }
  }

  /** Adds the remaining bytes to a checksum, and consumes them. */
  public static void consume(java.util.zip.Checksum sum, ByteBuffer bytes) {
    int limit = bytes.limit();
    while (limit - bytes.position() > BYTES) {
      sum.update(bytes.limit(bytes.position() + BYTES));
    }
    sum.update(bytes.limit(limit));
  }
}
