package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegment;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.write.Allocator.Grant;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Every change to a store. Records go into the writer's own segment outside the lock, which is held
 * only to point a slot at them. For the store's thread only.
 */
public final class StoreWriter {

  private static final int ATTEMPTS = 8;

  /** What is left of a run of puts, so that a segment or catalog is made large enough at once. */
  public record Forecast(int entries, long bytes) {}

  /** Where a put went. */
  public record Written(
      Catalog catalog,
      int slot,
      long location,
      long keyHash,
      MappedSegment segment,
      boolean replaced) {}

  private final StoreDirectory directory;
  private final CurrentCatalog current;
  private final MappedSegments mappings;
  private final CatalogWriter catalogs;
  private final Allocator allocator;
  private final OwnedSegments owned;
  private final Relocator relocator;

  public StoreWriter(
      StoreDirectory directory,
      CurrentCatalog current,
      MappedSegments mappings,
      StoreReader<?> reader,
      Counters counters,
      long firstBudget) {
    this.directory = directory;
    this.current = current;
    this.mappings = mappings;
    this.catalogs = new CatalogWriter(directory, current, firstBudget);
    this.allocator = new Allocator(directory, current, catalogs, mappings, counters);
    this.owned = new OwnedSegments(catalogs);
    this.relocator = new Relocator(catalogs, owned, reader, counters);
  }

  /** Stores the entries in order. {@code coming} is the room that these and later ones may take. */
  public List<Written> put(List<Put> puts, Forecast coming) throws IOException {
    // A JVM that cannot write says so before anything is made.
    ChronicleRuntime.segments();
    List<Written> done = new ArrayList<>(puts.size());
    try {
      for (int failures = 0; done.size() < puts.size(); ) {
        boolean progressed = done.addAll(tryPut(puts.subList(done.size(), puts.size()), coming));
        failures = progressed ? 0 : failures + 1;
        if (failures == ATTEMPTS) {
          throw new StoreFailure(
              StoreFailure.Reason.IO,
              "other processes cleared or evicted the model's segment "
                  + ATTEMPTS
                  + " times in a row");
        }
      }
    } catch (StoreFailure failure) {
      // The caller of a single put knows its key.
      throw coming.entries() == 0
          ? failure
          : failure.in(
              "cannot store " + new String(puts.get(done.size()).key, StandardCharsets.UTF_8));
    } finally {
      forceReplacements(done);
      owned.touch();
      if (!puts.get(puts.size() - 1).data.texture()) {
        allocator.modelWritten();
      }
    }
    return done;
  }

  private static void forceReplacements(List<Written> done) {
    Written previous = null;
    for (Written written : done) {
      if (written.replaced() && done.size() == 1) {
        written.catalog().forceSlot(written.slot());
      } else if (written.replaced()
          && (previous == null || previous.catalog() != written.catalog())) {
        written.catalog().force();
        previous = written;
      }
    }
  }

  /** Stores some of the entries: none if the segment was taken away before they were published. */
  private List<Written> tryPut(List<Put> puts, Forecast coming) throws IOException {
    Put first = puts.get(0);
    OwnedSegment usual = owned.open();
    if (usual != null && !(isListed(usual) && usual.isIntact())) {
      owned.discardOpen();
      return List.of();
    }
    if (usual != null && owned.guarded(usual, () -> usual.file.fits(first.key, first.data))) {
      return write(usual, puts, coming);
    }
    Room need = Room.of(first.key, first.data);
    Allocator.requireStorable(need, CatalogHeader.UNLIMITED);
    owned.awaitRoom();
    Grant grant = allocator.acquire(need, coming.bytes());
    if (grant == null) {
      return List.of();
    }
    OwnedSegment segment = grant.segment();
    if (!grant.dedicated()) {
      owned.replaceOpen(segment);
    }
    try {
      List<Written> written = write(segment, List.of(first), coming);
      relocator.relocate(grant.survivors(), segment);
      return written;
    } finally {
      if (grant.dedicated()) {
        owned.release(segment);
      }
    }
  }

  private boolean isListed(OwnedSegment segment) {
    Catalog catalog = current.live();
    // A catalog that is being replaced lists nothing; the check under the lock decides.
    return catalog != null && (segment.rowIn(catalog) >= 0 || catalog.header.moving());
  }

  /** Writes and publishes the first entry, which fits, and as many more as do. */
  private List<Written> write(OwnedSegment segment, List<Put> puts, Forecast coming)
      throws IOException {
    long[] locations = owned.guarded(segment, () -> segment.append(puts));
    CrashPoints.reach("entry written");
    List<Written> written =
        catalogs.locked(catalog -> publish(catalog, segment, puts, locations, coming));
    if (written.isEmpty() && segment == owned.open()) {
      owned.discardOpen();
    }
    return written;
  }

  private List<Written> publish(
      Catalog first, OwnedSegment segment, List<Put> puts, long[] locations, Forecast coming)
      throws IOException {
    if (segment.rowIn(first) < 0) {
      directory.deleteUnlisted(first.id, first.segments);
      return List.of();
    }
    first.segments.usedBytes(segment.rowIn(first), segment.file.usedBytes());
    MappedSegment mapping = mappings.get(first.id, segment.number, false);
    List<Written> written = new ArrayList<>(locations.length);
    Catalog catalog = first;
    for (int i = 0; i < locations.length; i++) {
      long hash = Key.hash(puts.get(i).key, catalog.id);
      int slot = catalog.claim(hash);
      if (slot < 0) {
        catalog = catalogs.install(catalog.grown(coming.entries()));
        slot = catalog.claim(hash);
      }
      long old = catalog.location(slot);
      // The very same bytes again leave nothing to change, and nothing to force.
      boolean replaced = old != Location.NONE && old != locations[i];
      if (old != locations[i]) {
        catalog.publish(slot, locations[i]);
      }
      if (puts.get(i).data.texture()) {
        catalog.markTexture(slot);
      }
      CrashPoints.reach("published");
      written.add(new Written(catalog, slot, locations[i], hash, mapping, replaced));
    }
    return written;
  }

  public boolean remove(byte[] key) throws IOException {
    Map.Entry<Catalog, Integer> removed =
        catalogs.locked(
            catalog -> {
              int slot = catalog.find(Key.hash(key, catalog.id));
              if (slot < 0 || catalog.location(slot) == Location.NONE) {
                return Map.entry(catalog, -1);
              }
              catalog.publish(slot, Location.NONE);
              return Map.entry(catalog, slot);
            });
    if (removed.getValue() >= 0) {
      removed.getKey().forceSlot(removed.getValue());
    }
    return removed.getValue() >= 0;
  }

  public void clear() throws IOException {
    catalogs.locked(catalog -> catalogs.install(catalog.emptySuccessor(0, 0)));
    owned.discardOpen();
  }

  /**
   * Empties the slots that still hold these locations, which are asked for under the lock, and
   * replaces a damaged catalog.
   */
  public void drop(Supplier<List<CatalogScan.Slot>> slots) throws IOException {
    catalogs.locked(
        catalog -> {
          Set<CatalogScan.Slot> doomed = new HashSet<>(slots.get());
          for (int slot = 0; slot < catalog.slots(); slot++) {
            long location = catalog.location(slot);
            if (location != Location.NONE
                && doomed.contains(new CatalogScan.Slot(catalog.hash(slot), location))) {
              catalog.publish(slot, Location.NONE);
            }
          }
          return catalogs.install(catalog.grown(0));
        });
  }

  /** Replaces the whole catalog, in one step, by the draft that a change makes of the old one. */
  public void replaceCatalog(CatalogWriter.Change<Catalog> draft) throws IOException {
    catalogs.locked(old -> catalogs.install(draft.apply(old)));
  }

  public void budget(long bytes) throws IOException {
    catalogs
        .locked(
            catalog -> {
              catalog.header.budget(bytes);
              allocator.shrink(catalog);
              return catalog;
            })
        .forceHeaderAndSegments();
  }

  public void tick() throws IOException {
    owned.tick();
  }

  public void releaseAll() throws IOException {
    owned.releaseAll();
  }

  public void close() throws IOException {
    try {
      owned.close();
    } finally {
      allocator.close();
      catalogs.close();
    }
  }
}
