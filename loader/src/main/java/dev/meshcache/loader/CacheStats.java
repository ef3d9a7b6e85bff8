package dev.meshcache.loader;

import dev.meshcache.StoreStats;
import dev.meshcache.loader.internal.load.ImportCounters;

/** What a cache has done since it was opened. Immutable; a frame thread may call every getter. */
public final class CacheStats {
  private final long imports;
  private final long restores;
  private final long staleMisses;
  private final long failures;
  private final long uncachedLoads;
  private final StoreStats store;

  CacheStats(long restores, ImportCounters misses, StoreStats store) {
    this.imports = misses.imports();
    this.restores = restores;
    this.staleMisses = misses.staleMisses();
    this.failures = misses.failures();
    this.uncachedLoads = misses.uncachedLoads();
    this.store = store;
  }

  /** Returns how many imports gave a model, stored or not. */
  public long imports() {
    return imports;
  }

  /** Returns how many loads were served from the store. */
  public long restores() {
    return restores;
  }

  /** Returns how many imports were started because the stored model was out of date. */
  public long staleMisses() {
    return staleMisses;
  }

  /** Returns how many imports failed. */
  public long failures() {
    return failures;
  }

  /** Returns how many loads gave a model that is not in the store. */
  public long uncachedLoads() {
    return uncachedLoads;
  }

  /** Returns the store's own figures. */
  public StoreStats store() {
    return store;
  }

  @Override
  public String toString() {
    return "%d imports, %d restores, %d stale misses, %d failures, %d uncached loads"
        .formatted(imports, restores, staleMisses, failures, uncachedLoads);
  }
}
