package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the temporary files and the C heap that stand in for direct memory. The JVM does not count
 * them, so nothing else would bring the collection that frees those which users have let go.
 */
final class Overflow {
  /** There is one collection for each so much, however much of it users hold. */
  private static final long BYTES_PER_COLLECTION = 1L << 30;

  private static final AtomicLong TAKEN = new AtomicLong();
  private static long leastSinceCollection;

  private Overflow() {}

  /** Counts a buffer that only the collector frees, until it does. */
  static void charge(ByteBuffer buffer) {
    DirectShare.Charge.endCollected();
    if (isDue(TAKEN.getAndAdd(buffer.capacity()))) {
      System.gc();
    }
    DirectShare.Charge.of(buffer, TAKEN);
  }

  private static synchronized boolean isDue(long taken) {
    boolean due = taken - leastSinceCollection >= BYTES_PER_COLLECTION;
    leastSinceCollection = due ? taken : Math.min(leastSinceCollection, taken);
    return due;
  }
}
