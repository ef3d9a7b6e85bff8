package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What this process has seen a store do since it was opened. */
public final class Counters {
  private static final int STRIPES = 64;
  private static final int CACHE_LINE_LONGS = 8;

  public final AtomicLong absentMisses = new AtomicLong();
  public final AtomicLong damagedMisses = new AtomicLong();
  public final AtomicLong oldVersionMisses = new AtomicLong();
  public final AtomicLong evictions = new AtomicLong();
  public final AtomicLong failures = new AtomicLong();

  // An atomic increment would cost as much as the hit itself. Two threads that share a stripe and
  // hit in the same nanosecond lose a count.
  private final long[] hits = new long[(STRIPES + 1) * CACHE_LINE_LONGS];

  private final Path root;
  // Made by the first failure.
  private @Nullable StoreLog log;

  public Counters(Path root) {
    this.root = root;
  }

  /** Counts and logs a failure that no caller is told of. */
  public void failed(String problem, Throwable cause) {
    failures.incrementAndGet();
    log().warn(problem, cause);
  }

  public synchronized StoreLog log() {
    if (log == null) {
      log = new StoreLog(root);
    }
    return log;
  }

  public void hit() {
    hits[(((int) Thread.currentThread().getId() & (STRIPES - 1)) + 1) * CACHE_LINE_LONGS]++;
  }

  public void miss(String key, StoreFailure failure) {
    if (failure.reason() == StoreFailure.Reason.ABSENT) {
      absentMisses.incrementAndGet();
    } else if (failure.reason() == StoreFailure.Reason.OLD_VERSION) {
      oldVersionMisses.incrementAndGet();
    } else {
      damagedMisses.incrementAndGet();
      log().debug("misses " + key + ": " + failure.problem(), failure);
    }
  }

  public long hits() {
    return Arrays.stream(hits).sum();
  }
}
