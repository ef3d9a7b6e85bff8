package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the temporary files and the C heap that stand in for direct memory, and replaced catalogs.
 * The JVM does not count them, so nothing else would bring the collection that frees them.
 */
public final class Overflow {
  /** There is one collection for each so much, however much of it users hold. */
  private static final long BYTES_PER_COLLECTION = 1L << 30;

  /** A process may have only so many mappings, so a small one counts as this much. */
  private static final int LEAST_MAPPING_BYTES = 256 << 10;

  private static final AtomicLong TAKEN = new AtomicLong();
  private static long leastSinceCollection;

  private Overflow() {}

  /** Counts a mapping that only the collector ends, until it does. */
  public static void chargeMapping(ByteBuffer mapping) {
    charge(mapping, Math.max(mapping.capacity(), LEAST_MAPPING_BYTES));
  }

  /** Counts a buffer until the collector frees it, or the charge is ended. */
  static DirectShare.Charge charge(ByteBuffer buffer) {
    return charge(buffer, buffer.capacity());
  }

  private static DirectShare.Charge charge(ByteBuffer buffer, int size) {
    DirectShare.Charge.endCollected();
    if (isDue(TAKEN.getAndAdd(size))) {
      System.gc();
    }
    return DirectShare.Charge.of(buffer, size, TAKEN);
  }

  private static synchronized boolean isDue(long taken) {
    boolean due = taken - leastSinceCollection >= BYTES_PER_COLLECTION;
    leastSinceCollection = due ? taken : Math.min(leastSinceCollection, taken);
    return due;
  }
}
