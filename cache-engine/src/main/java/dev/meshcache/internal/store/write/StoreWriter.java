package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.ResidentSweeper;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.segment.Put;
import dev.meshcache.internal.store.segment.SegmentFactory;
import dev.meshcache.internal.store.write.Allocator.Grant;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every change to a store, on the callers' threads. A put holds this object's lock to reserve room
 * in the open segment, copies its bytes with no lock, and takes the write lock only to point a slot
 * at them.
 */
public final class StoreWriter {

  private static final int ATTEMPTS = 8;

  /** So many puts into one segment are a run that is likely to go on. */
  private static final int RUN_PUTS = 8;

  private final CurrentCatalog current;
  private final SegmentChoice choice;
  private final Publisher publisher;
  private final CatalogWriter catalogs;
  private final Allocator allocator;
  private final OwnedSegments owned;
  private final Relocator relocator;
  private final DeletedSegments deleted;

  private long pendingBudget;
  private volatile long expectedBytes;
  private int putsInOpen;
  private boolean lookedAhead;
  private boolean closed;

  public StoreWriter(
      StoreDirectory directory,
      CurrentCatalog current,
      MappedSegments mappings,
      StoreReader<?> reader,
      ResidentSweeper sweeper,
      Counters counters,
      SegmentChoice choice,
      long firstBudget) {
    this.current = current;
    this.choice = choice;
    this.catalogs = new CatalogWriter(directory, current, firstBudget);
    this.allocator = new Allocator(directory, current, catalogs, mappings, counters);
    this.owned = new OwnedSegments(catalogs, counters);
    this.deleted = new DeletedSegments(directory, current, catalogs, sweeper, counters);
    this.publisher = new Publisher(directory, catalogs, mappings);
    this.relocator = new Relocator(catalogs, owned, reader, counters);
  }

  /**
   * Stores the entries in order.
   *
   * @param coming the room that these and later ones may take
   * @param lease what is to hold their mappings, or null if they will not be read back
   */
  public List<Written> put(List<Put> puts, Forecast coming, @Nullable Lease lease)
      throws IOException {
    // A JVM that cannot write says so before anything is made.
    SegmentFactory kind = choice.factory();
    List<Written> done = new ArrayList<>(puts.size());
    try {
      for (int failures = 0; done.size() < puts.size(); ) {
        boolean progressed = false;
        try {
          progressed =
              done.addAll(tryPut(kind, puts.subList(done.size(), puts.size()), coming, lease));
        } catch (IOException | RuntimeException | InternalError e) {
          if (!StoreFailure.isIo(e) || failures == ATTEMPTS - 1 || !freeDisk()) {
            throw e;
          }
        }
        if (deleted.retire()) {
          deleteRefused();
        }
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
    }
    return done;
  }

  /** A write has failed, perhaps because evicted segments fill the disk. */
  private boolean freeDisk() {
    boolean freed = deleted.retire() || deleted.collect();
    deleteRefused();
    return freed;
  }

  private synchronized void deleteRefused() {
    if (!closed) {
      deleted.deleteRefused();
    }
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
  private List<Written> tryPut(
      SegmentFactory kind, List<Put> puts, Forecast coming, @Nullable Lease lease)
      throws IOException {
    Reservation reservation;
    synchronized (this) {
      begin();
      owned.touch();
      catalogs.expect(coming.entries());
      OwnedSegment usual = owned.open();
      if (usual != null && !(isListed(usual) && usual.isIntact())) {
        publisher.drain();
        owned.discardOpen();
        usual = null;
      }
      reservation = usual == null ? null : publisher.reserve(usual, puts, coming, lease);
      if (reservation == null) {
        try {
          return putInAnother(kind, puts.get(0), coming, lease);
        } finally {
          deleted.add(allocator.endEviction());
        }
      }
    }
    reservation.write();
    synchronized (this) {
      List<Written> written = finish(reservation);
      lookAhead(kind, reservation);
      return written;
    }
  }

  private List<Written> putInAnother(
      SegmentFactory kind, Put put, Forecast coming, @Nullable Lease lease) throws IOException {
    kind.requireStorable(put.room, CatalogHeader.UNLIMITED);
    publisher.drain();
    Catalog catalog = current.get();
    owned.awaitRoom(catalog == null ? 0 : catalog.header.budget());
    Grant grant = allocator.acquire(kind, put.room, Math.max(coming.bytes(), expectedBytes));
    if (grant == null) {
      return List.of();
    }
    OwnedSegment segment = grant.segment();
    if (!grant.dedicated()) {
      owned.replaceOpen(segment);
      putsInOpen = 0;
      lookedAhead = false;
    }
    try {
      Reservation reservation =
          requireNonNull(publisher.reserve(segment, List.of(put), coming, lease));
      reservation.write();
      List<Written> written = finish(reservation);
      relocator.relocate(grant.survivors(), segment);
      return written;
    } finally {
      if (grant.dedicated()) {
        owned.release(segment);
      }
    }
  }

  /** Publishes a reservation that has been written, unless another thread has done so. */
  private List<Written> finish(Reservation reservation) throws IOException {
    publisher.publishSettled();
    owned.touch();
    for (Put put : reservation.puts) {
      putsInOpen++;
      if (!put.data.texture()) {
        allocator.modelWritten();
      }
    }
    if (reservation.segment.hasFailed() && !closed) {
      discard(reservation);
    }
    return reservation.result();
  }

  private void discard(Reservation lost) {
    publisher.drain();
    try {
      if (lost.segment == owned.open()) {
        owned.discardOpen();
      } else {
        lost.segment.close();
      }
      if (lost.failure != null) {
        allocator.dropEmpty();
      }
    } catch (IOException | StoreFailure e) {
      // The put has its own failure to report, and the next new segment does this again.
    }
  }

  /** Chronicle takes milliseconds to make a segment, for which a run of puts should not stop. */
  private void lookAhead(SegmentFactory kind, Reservation last) {
    OwnedSegment segment = last.segment;
    if (kind.isPlain()
        || lookedAhead
        || segment != owned.open()
        || putsInOpen < RUN_PUTS
        || !segment.isNearlyFull()) {
      return;
    }
    long freeBytes = segment.file.free().bytes();
    long comingBytes = Math.max(last.coming.bytes(), expectedBytes);
    // A run that is known to end in this segment needs no other.
    if (comingBytes == 0 || comingBytes > freeBytes) {
      lookedAhead = true;
      try {
        allocator.prepareNext(kind, last.puts.get(0).room, freeBytes, comingBytes);
      } catch (IOException | StoreFailure e) {
        // The put has succeeded. If the cause lasts, the one that needs a segment meets it.
      }
    }
  }

  private boolean isListed(OwnedSegment segment) {
    Catalog catalog = current.live();
    // A catalog that is being replaced lists nothing; the check under the lock decides.
    return catalog != null && (segment.rowIn(catalog) >= 0 || catalog.header.moving());
  }

  /** Sizes the next segments for about so many bytes, until it is called again. */
  public void expect(long bytes) {
    expectedBytes = bytes;
  }

  /** Comes before each change. */
  private void begin() throws IOException {
    if (closed) {
      throw new IllegalStateException("the store is closed");
    }
    if (pendingBudget > 0) {
      allocator.dropNext();
      try {
        catalogs.locked(this::applyBudget).forceHeaderAndSegments();
      } finally {
        deleted.add(allocator.endEviction());
      }
      pendingBudget = 0;
    }
  }

  private Catalog applyBudget(Catalog catalog) throws IOException {
    catalog.header.budget(pendingBudget);
    allocator.shrink(catalog);
    return catalog;
  }

  public synchronized boolean remove(byte[] key) throws IOException {
    begin();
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

  public synchronized void clear() throws IOException {
    begin();
    publisher.drain();
    allocator.dropNext();
    catalogs.locked(
        catalog -> {
          Set<Integer> numbers = catalog.segments.numbers();
          catalogs.install(catalog.emptySuccessor(0, 0));
          deleted.add(numbers);
          return true;
        });
    owned.discardOpen();
    // Those that are still being forced would stay mapped.
    owned.releaseAll();
    deleted.retire();
    deleted.deleteRefused();
  }

  /**
   * Empties the slots that still hold these locations, which are asked for under the lock, and
   * replaces a damaged catalog.
   */
  public synchronized void drop(Supplier<List<CatalogScan.Slot>> slots) throws IOException {
    begin();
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
  public synchronized void replaceCatalog(CatalogWriter.Change<Catalog> draft) throws IOException {
    begin();
    catalogs.locked(old -> catalogs.install(draft.apply(old)));
  }

  /** Records a budget: now if that can be done, or else before the next change. */
  public synchronized void budget(long bytes) throws IOException {
    pendingBudget = bytes;
    begin();
  }

  /** Releases the open segment once it is idle, so that another process can fill it. */
  public synchronized void tick() throws IOException {
    if (owned.isIdle()) {
      publisher.drain();
      owned.replaceOpen(null);
      allocator.dropNext();
    }
    owned.tick();
    deleted.retire();
    deleted.tick();
    current.deleteRetired();
  }

  public synchronized void releaseAll() throws IOException {
    publisher.drain();
    try {
      owned.releaseAll();
    } finally {
      allocator.dropNext();
    }
  }

  public synchronized void close() throws IOException {
    closed = true;
    try {
      releaseAll();
    } finally {
      owned.closeUnreleased();
      deleted.close();
      allocator.close();
      catalogs.close();
    }
  }

  /** Returns why something that was written could not be forced to disk, or null. */
  public synchronized @Nullable Throwable unsynced() {
    return owned.unsynced();
  }
}
