package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets go of stale resident values and of evicted mappings. */
public final class ResidentSweeper {
  /** A pass over the resident table may take this share of the thread's time: one in twenty. */
  private static final int REST_FACTOR = 20;

  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<?> reader;
  private final long collectAboveBytes;

  // Made on demand, which spares a fresh JVM's first restore a class.
  private @Nullable PinnedCollector collector;
  private @Nullable Catalog swept;
  private long sweptAt;
  private long restUntil = System.nanoTime();
  // Only their numbers, or a collection could not free those that the writer retires meanwhile.
  private Set<Integer> unlistedBefore = Set.of();

  public ResidentSweeper(
      CurrentCatalog catalogs,
      MappedSegments mappings,
      StoreReader<?> reader,
      long collectAboveBytes) {
    this.catalogs = catalogs;
    this.mappings = mappings;
    this.reader = reader;
    this.collectAboveBytes = collectAboveBytes;
  }

  /** Loads a class that a frame thread would otherwise load when its hits are compiled. */
  public Class<?> prepare() {
    return HitTable.class;
  }

  public synchronized PinnedCollector collector() {
    if (collector == null) {
      collector = new PinnedCollector(mappings, collectAboveBytes);
    }
    return collector;
  }

  /** For the store's thread only. */
  public void sweep() {
    Catalog catalog = catalogs.checked();
    long start = System.nanoTime();
    if (start - restUntil >= 0 && (catalog == null || !catalog.header.moving())) {
      sweep(catalog);
      restUntil = start + (System.nanoTime() - start) * REST_FACTOR;
    }
    collector().keepWithinBound();
  }

  private void sweep(@Nullable Catalog catalog) {
    long changeCount = catalog == null ? 0 : catalog.header.changeCount();
    // A segment gets one tick of grace, in which its survivors are relocated.
    Set<Integer> unlisted = new HashSet<>();
    List<MappedSegment> lost = new ArrayList<>();
    for (MappedSegment segment : mappings.unlisted(catalog)) {
      if (unlistedBefore.contains(segment.number)) {
        lost.add(segment);
      } else {
        unlisted.add(segment.number);
      }
    }
    reader.trimIfDue();
    if (catalog != swept || changeCount != sweptAt || !lost.isEmpty()) {
      retire(catalog, lost, false);
    } else if (catalog != null) {
      // Only now, or a store that keeps changing would make one at every tick.
      reader.prepareHits(catalog.changeCount());
    }
    unlistedBefore = unlisted;
    swept = catalog;
    sweptAt = changeCount;
  }

  /**
   * Lets go at once of segments that this store's writer has deleted, since a fast one fills a disk
   * within a tick. Their survivors have been relocated.
   */
  public void retire(Set<Integer> deleted) {
    Catalog catalog = catalogs.live();
    List<MappedSegment> lost = mappings.unlisted(catalog);
    lost.removeIf(segment -> !deleted.contains(segment.number));
    if (!lost.isEmpty()) {
      retire(catalog, lost, true);
    }
  }

  private void retire(@Nullable Catalog catalog, List<MappedSegment> lost, boolean onlyThose) {
    // A hit may take a value from its old place until the sweep has moved it to its copy.
    try (Lease lease = new Lease()) {
      Set<Integer> numbers = new HashSet<>();
      for (MappedSegment segment : lost) {
        lease.hold(segment.mapping);
        mappings.retire(segment);
        numbers.add(segment.number);
      }
      reader.sweep(catalog, numbers, onlyThose);
    }
  }

  /** Lets go of every value and segment. Values that callers hold stay valid. */
  public void retireAll() {
    reader.close();
    mappings.close();
  }

  public void close() {
    retireAll();
    catalogs.close();
  }
}
