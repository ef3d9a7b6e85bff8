package dev.meshcache;

import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;

/**
 * A snapshot of a store. Sizes describe the directory; counts are those of this {@link ModelStore}
 * since it was opened.
 */
public final class StoreStats {
  private final CatalogScan.Usage usage;
  private final long hits;
  private final long absentMisses;
  private final long damagedMisses;
  private final long oldVersionMisses;
  private final long evictions;
  private final long failures;

  StoreStats(CatalogScan.Usage usage, Counters counters) {
    this.usage = usage;
    hits = counters.hits();
    absentMisses = counters.absentMisses.get();
    damagedMisses = counters.damagedMisses.get();
    oldVersionMisses = counters.oldVersionMisses.get();
    evictions = counters.evictions.get();
    failures = counters.failures.get();
  }

  /** Returns the number of models. */
  public int models() {
    return usage.models();
  }

  /** Returns the number of segment files. */
  public int segments() {
    return usage.segments();
  }

  /** Returns the number of segment files of one kind. */
  public int segments(SegmentKind kind) {
    return switch (kind) {
      case CHRONICLE -> usage.segments() - usage.plainSegments();
      case PLAIN -> usage.plainSegments();
    };
  }

  /** Returns the budget, or {@link ModelStore#UNLIMITED}. */
  public long maxBytes() {
    return usage.maxBytes();
  }

  /** Returns the size of the catalog and the segments, their free room included. */
  public long diskBytes() {
    return usage.diskBytes();
  }

  /** Returns the size of the models' records, counting a shared one once. */
  public long liveBytes() {
    return usage.liveBytes();
  }

  /** Returns the size of replaced and removed records, which goes with their segment. */
  public long deadBytes() {
    return usage.deadBytes();
  }

  /** Returns the bytes saved by storing equal records once. */
  public long sharedBytes() {
    return usage.sharedBytes();
  }

  /** Returns the size of deleted segments that buffers in this process still map. */
  public long pinnedBytes() {
    return usage.pinnedBytes();
  }

  /** Returns the reads that found a model; with over 64 threads a few may go uncounted. */
  public long hits() {
    return hits;
  }

  /** Returns the reads of a key that had no entry. */
  public long absentMisses() {
    return absentMisses;
  }

  /** Returns the reads of an entry that was damaged or unreadable. */
  public long damagedMisses() {
    return damagedMisses;
  }

  /** Returns the reads of an entry or store of version 3 or lower. */
  public long oldVersionMisses() {
    return oldVersionMisses;
  }

  /** Returns the models that were evicted to make room. */
  public long evictions() {
    return evictions;
  }

  /** Returns the writes that failed. */
  public long failures() {
    return failures;
  }

  @Override
  public String toString() {
    return models()
        + " models, "
        + liveBytes()
        + " live bytes, "
        + diskBytes()
        + " on disk, "
        + hits
        + " hits, "
        + (absentMisses + damagedMisses + oldVersionMisses)
        + " misses";
  }
}
