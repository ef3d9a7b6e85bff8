package dev.meshcache.internal.store.read;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Decides when to ask for a collection, which alone ends the evicted mappings that users were given
 * models from. Thread-safe.
 */
public final class PinnedCollector {
  /** Collections that may well free nothing take at most this share of the time: one in twenty. */
  private static final int REST_FACTOR = 20;

  private static final long MIN_REST_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long MAX_REST_NS = TimeUnit.MINUTES.toNanos(5);

  /** The JDK unmaps on a thread of its own, and waits as long for it when a mapping fails. */
  private static final long UNMAPPING_NS = TimeUnit.MILLISECONDS.toNanos(100);

  private final MappedSegments mappings;
  private final long boundBytes;

  // What the last collection left, which users must have been holding.
  private long heldBytes;
  private long restNs;
  private long restUntil = System.nanoTime();

  /** The bound is {@link Long#MAX_VALUE} unless the user has set one. */
  public PinnedCollector(MappedSegments mappings, long boundBytes) {
    this.mappings = mappings;
    this.boundBytes = boundBytes;
  }

  /**
   * Collects at once for mappings that are new. For those that outlived a collection it tries again
   * ever more rarely, since nothing tells when their users let go.
   */
  public synchronized void keepWithinBound() {
    long pinned = pinnedBytes();
    if (pinned <= boundBytes) {
      restNs = 0;
    } else if (pinned - heldBytes > boundBytes / 2 || System.nanoTime() - restUntil >= 0) {
      collect();
    }
  }

  /** Collects as a last resort, unless that was just tried. Returns whether disk came back. */
  public synchronized boolean freeDisk() {
    long pinned = pinnedBytes();
    if (pinned == 0 || (pinned == heldBytes && System.nanoTime() - restUntil < 0)) {
      return false;
    }
    collect();
    if (heldBytes == pinned) {
      return false;
    }
    restNs = 0;
    boolean interrupted = Thread.interrupted();
    long end = System.nanoTime() + UNMAPPING_NS;
    for (long left = UNMAPPING_NS; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  public boolean hasBound() {
    return boundBytes != Long.MAX_VALUE;
  }

  private long pinnedBytes() {
    long pinned = mappings.pinnedBytes();
    heldBytes = Math.min(heldBytes, pinned);
    return pinned;
  }

  private void collect() {
    long start = System.nanoTime();
    System.gc();
    long end = System.nanoTime();
    heldBytes = mappings.pinnedBytes();
    restNs = Math.max(Math.max(MIN_REST_NS, (end - start) * REST_FACTOR), restNs * 2);
    restNs = Math.min(restNs, MAX_REST_NS);
    restUntil = end + restNs;
  }
}
