package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets go of stale resident values and evicted mappings, so that they can be collected. */
public final class ResidentSweeper {
  /** A pass over the resident table may take this share of the thread's time: one in twenty. */
  private static final int REST_FACTOR = 20;

  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<?> reader;
  private final long collectAboveBytes;

  private @Nullable Catalog swept;
  private long sweptAt;
  private long restUntil = System.nanoTime();
  private List<MappedSegment> unlistedBefore = List.of();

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

  /** For the store's thread only. */
  public void sweep() {
    Catalog catalog = catalogs.checked();
    long changeCount = catalog == null ? 0 : catalog.header.changeCount();
    long start = System.nanoTime();
    if (start - restUntil < 0 || (catalog != null && catalog.header.moving())) {
      return;
    }
    // A segment gets one tick of grace, in which its survivors are relocated.
    List<MappedSegment> unlisted = mappings.unlisted(catalog);
    Set<Integer> lost = new HashSet<>();
    for (MappedSegment segment : unlistedBefore) {
      if (unlisted.remove(segment)) {
        mappings.retire(segment);
        lost.add(segment.number);
      }
    }
    if (catalog != swept || changeCount != sweptAt || !lost.isEmpty()) {
      reader.sweep(catalog, lost);
    } else if (catalog != null) {
      // Only now, or a store that keeps changing would make one at every tick.
      reader.prepareHits(catalog.changeCount());
    }
    unlistedBefore = unlisted;
    swept = catalog;
    sweptAt = changeCount;
    if (mappings.pinnedBytes() > collectAboveBytes && !lost.isEmpty()) {
      System.gc();
    }
    restUntil = start + (System.nanoTime() - start) * REST_FACTOR;
  }

  /** Lets go of everything. Values that callers hold stay valid. */
  public void close() {
    reader.close();
    mappings.close();
    catalogs.close();
  }
}
