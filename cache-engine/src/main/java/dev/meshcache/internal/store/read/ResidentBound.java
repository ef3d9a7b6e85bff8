package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.Entry;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the heap that a resident table keeps alive. Past the bound, the values that were used
 * longest ago are held weakly, so each stays for as long as a user holds it.
 *
 * <p>Time passes in epochs, in each of which an eighth of the bound is added. A use only notes the
 * epoch, and the table is walked once at the end of each.
 */
final class ResidentBound {
  private static final int EPOCHS = 8;

  // The heap that a model takes once every part of it is decoded, as measured on game models.
  private static final int VALUE_BYTES = 1024;
  private static final int BYTES_PER_DOCUMENT_BYTE = 10;

  /** Keeps the walks in proportion where users hold far more than the bound. */
  private static final int MIN_EPOCH_BYTES_PER_VALUE = VALUE_BYTES / 32;

  private static final long MIN_REST_NS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long MAX_REST_NS = TimeUnit.MINUTES.toNanos(1);

  final long maxBytes;

  private final AtomicLong addedBytes = new AtomicLong();
  private volatile long epochBytes;
  private volatile int epoch;
  // For the store's thread only.
  private long restNs;
  private long restUntil = System.nanoTime();

  ResidentBound(long maxBytes) {
    this.maxBytes = maxBytes;
    this.epochBytes = maxBytes / EPOCHS;
  }

  static int bytesOf(Entry entry) {
    return (int)
        Math.min(
            Integer.MAX_VALUE,
            VALUE_BYTES + (long) entry.documentLength() * BYTES_PER_DOCUMENT_BYTE);
  }

  int epoch() {
    return epoch;
  }

  /** Notes a use of a value, and holds it strongly again. Allocates nothing. */
  void use(Resident<?> resident) {
    int now = epoch;
    if (resident.usedIn != now) {
      resident.usedIn = now;
    }
    if (!resident.isHeldStrongly()) {
      resident.holdStrongly(true);
      add(resident);
    }
  }

  void add(Resident<?> resident) {
    addedBytes.addAndGet(resident.bytes);
  }

  /** Returns true to the one thread that must then {@link #trim}. */
  boolean isDue() {
    long added = addedBytes.get();
    return added > epochBytes && addedBytes.compareAndSet(added, 0);
  }

  /**
   * Like {@link #isDue}, for what uses alone have added. If they keep doing so, more than the bound
   * is in use and a trim gains nothing, so it comes ever more rarely.
   */
  boolean isDueByUse() {
    long now = System.nanoTime();
    if (now - restUntil < 0) {
      return false;
    }
    boolean due = isDue();
    restNs = due ? Math.min(MAX_REST_NS, Math.max(MIN_REST_NS, 2 * restNs)) : 0;
    restUntil = now + restNs;
    return due;
  }

  /** Ends the epoch: keeps what was used last, and leaves room for the next one. */
  <T> void trim(ConcurrentHashMap<String, Resident<T>> residents) {
    TreeMap<Integer, Long> bytesByEpoch = new TreeMap<>(Comparator.reverseOrder());
    for (Map.Entry<String, Resident<T>> item : residents.entrySet()) {
      Resident<T> resident = item.getValue();
      if (resident.isCollected()) {
        residents.remove(item.getKey(), resident);
      } else {
        bytesByEpoch.merge(resident.usedIn, (long) resident.bytes, Long::sum);
      }
    }
    long room = maxBytes - maxBytes / EPOCHS;
    int oldestKept = Integer.MIN_VALUE;
    for (Map.Entry<Integer, Long> used : bytesByEpoch.entrySet()) {
      if (used.getValue() > room) {
        oldestKept = used.getKey();
        break;
      }
      room -= used.getValue();
    }
    for (Resident<T> resident : residents.values()) {
      int usedIn = resident.usedIn;
      boolean kept = usedIn > oldestKept || (usedIn == oldestKept && resident.bytes <= room);
      room -= kept && usedIn == oldestKept ? resident.bytes : 0;
      resident.holdStrongly(kept || resident.hasLivePredecessor());
    }
    epochBytes = Math.max(maxBytes / EPOCHS, (long) residents.size() * MIN_EPOCH_BYTES_PER_VALUE);
    nextEpoch();
  }

  private synchronized void nextEpoch() {
    epoch++;
  }
}
