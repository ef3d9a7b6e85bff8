package dev.meshcache.loader.internal.load;

import java.util.concurrent.atomic.AtomicLong;

/** What the misses of one cache came to. The public {@code CacheStats} describes each count. */
public final class ImportCounters {
  private final AtomicLong imports = new AtomicLong();
  private final AtomicLong staleMisses = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private final AtomicLong uncachedLoads = new AtomicLong();

  void countImport() {
    imports.incrementAndGet();
  }

  void countStaleMiss() {
    staleMisses.incrementAndGet();
  }

  void countFailure() {
    failures.incrementAndGet();
  }

  void countUncachedLoad() {
    uncachedLoads.incrementAndGet();
  }

  public long imports() {
    return imports.get();
  }

  public long staleMisses() {
    return staleMisses.get();
  }

  public long failures() {
    return failures.get();
  }

  public long uncachedLoads() {
    return uncachedLoads.get();
  }
}
