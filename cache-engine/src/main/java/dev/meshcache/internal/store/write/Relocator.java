package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.evict.Survivor;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.segment.Put;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Gives the entries that the {@link Evictor} spared a place in the writer's segments. */
final class Relocator {
  private final CatalogWriter catalogs;
  private final OwnedSegments owned;
  private final StoreReader<?> reader;
  private final Counters counters;

  Relocator(CatalogWriter catalogs, OwnedSegments owned, StoreReader<?> reader, Counters counters) {
    this.catalogs = catalogs;
    this.owned = owned;
    this.reader = reader;
    this.counters = counters;
  }

  /** Copies what eviction spared into room that is there already. The rest is evicted after all. */
  void relocate(List<Survivor> survivors, OwnedSegment fresh) throws IOException {
    if (survivors.isEmpty()) {
      return;
    }
    long[] copies = new long[survivors.size()];
    try {
      for (int i = 0; i < copies.length; i++) {
        copies[i] = copy(survivors.get(i), fresh);
      }
      CrashPoints.reach("survivors written");
      catalogs.locked(catalog -> publishCopies(catalog, survivors, copies));
    } catch (IOException | StoreFailure e) {
      // The put itself has succeeded, and the survivors are misses like any evicted model.
      counters.failed("could not keep the models in use through an eviction", e);
    }
    for (Survivor survivor : survivors) {
      reader.follow(survivor.entry().key());
    }
  }

  private long copy(Survivor survivor, OwnedSegment fresh) throws IOException {
    OwnedSegment target = fresh.file.free().holds(survivor.room()) ? fresh : owned.open();
    if (target == null || !target.file.free().holds(survivor.room()) || !target.isIntact()) {
      return Location.NONE;
    }
    // The copy keeps the old checksums, so damage that is copied is still found.
    StoredEntry entry = survivor.entry();
    try {
      return Location.of(
          target.number, target.appender.append(new Put(entry.keyBytes(), entry.toData())));
    } catch (IOException | RuntimeException | Error e) {
      target.markFailed();
      throw e;
    }
  }

  private Catalog publishCopies(Catalog catalog, List<Survivor> survivors, long[] copies) {
    Set<Integer> listed = catalog.segments.numbers();
    for (int i = 0; i < copies.length; i++) {
      StoredEntry entry = survivors.get(i).entry();
      int slot = catalog.find(entry.keyHash);
      if (slot < 0 || catalog.location(slot) != entry.location) {
        continue;
      }
      if (copies[i] != Location.NONE && listed.contains(Location.segment(copies[i]))) {
        catalog.relocate(slot, copies[i]);
        CrashPoints.reach("survivor published");
      } else {
        catalog.publish(slot, Location.NONE);
        counters.evictions.addAndGet(entry.isTexture() ? 0 : 1);
      }
    }
    return catalog;
  }
}
