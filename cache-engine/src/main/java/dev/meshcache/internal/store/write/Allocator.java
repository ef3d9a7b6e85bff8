package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.evict.Evictor;
import dev.meshcache.internal.store.evict.Survivor;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.segment.SegmentFactory;
import dev.meshcache.internal.store.segment.SegmentFile;
import dev.meshcache.internal.store.segment.SegmentShape;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Finds a writer a segment: a clean one with room, or else a new one within the budget. */
final class Allocator {
  private static final long MIN_SEGMENT_BYTES = 1 << 20;
  private static final long MAX_SEGMENT_BYTES = 64 << 20;

  /**
   * A segment to write to.
   *
   * @param dedicated whether it was sized for one large model
   * @param survivors what eviction wants copied
   */
  record Grant(OwnedSegment segment, boolean dedicated, List<Survivor> survivors) {}

  /** A row that is ours, whose file is still to be opened, or made if there is a shape. */
  private record Claim(
      long storeId,
      Row row,
      FileLock ownership,
      @Nullable SegmentShape shape,
      boolean dedicated,
      List<Survivor> survivors) {}

  /** A segment that is being made before it is needed. */
  private record Next(Claim claim, Room room, Future<OwnedSegment> segment) {}

  private final StoreDirectory directory;
  private final CurrentCatalog current;
  private final CatalogWriter catalogs;
  private final Evictor evictor;
  private @Nullable LockFile owners;
  private @Nullable Next next;

  Allocator(
      StoreDirectory directory,
      CurrentCatalog current,
      CatalogWriter catalogs,
      MappedSegments mappings,
      Counters counters) {
    this.directory = directory;
    this.current = current;
    this.catalogs = catalogs;
    this.evictor = new Evictor(directory, mappings, counters, this::isOwned);
  }

  /** Returns null if another process cleared or evicted the segment while it was being opened. */
  @Nullable Grant acquire(SegmentFactory kind, Room need, long comingBytes) throws IOException {
    Grant ready = takeNext(need);
    if (ready != null) {
      return ready;
    }
    while (true) {
      Claim claim = catalogs.locked(catalog -> claim(catalog, kind, need, comingBytes));
      CrashPoints.reach("segment claimed");
      SegmentFile file;
      try {
        file =
            kind.isPlain()
                ? open(kind, claim)
                : Background.call("segment", () -> open(kind, claim));
      } catch (IOException | RuntimeException | Error e) {
        if (giveUp(claim)) {
          throw e;
        }
        return null;
      }
      if (file != null) {
        CrashPoints.reach("segment opened");
        return new Grant(owned(claim, file), claim.dedicated(), claim.survivors());
      }
      giveUp(claim);
    }
  }

  private OwnedSegment owned(Claim claim, SegmentFile file) {
    return new OwnedSegment(
        claim.storeId(), claim.row().number(), path(claim), file, claim.ownership());
  }

  private Path path(Claim claim) {
    return directory.segment(claim.storeId(), claim.row().number());
  }

  /**
   * Starts to make the segment that will follow one with {@code freeBytes} left, unless the budget
   * is so full that entries would go early for it.
   */
  void prepareNext(SegmentFactory kind, Room sample, long freeBytes, long comingBytes)
      throws IOException {
    if (next != null) {
      return;
    }
    Optional<Claim> reserved =
        catalogs.locked(
            catalog -> {
              directory.deleteUnlisted(catalog.id, catalog.segments);
              List<Row> rows = catalog.segments.list();
              SegmentShape shape =
                  usualShape(catalog, rows, kind, sample, freeBytes, comingBytes - freeBytes);
              boolean roomy =
                  Evictor.reservedBytes(rows) + 2 * shape.fileBytes() <= catalog.header.budget();
              return roomy && !catalog.segments.isFull() && shape.room().holds(sample)
                  ? Optional.of(list(catalog, kind, shape, false, List.of()))
                  : Optional.empty();
            });
    if (reserved.isPresent()) {
      Claim claim = reserved.get();
      SegmentShape shape = requireNonNull(claim.shape());
      next =
          new Next(
              claim,
              shape.room(),
              Background.start("segment", () -> owned(claim, kind.create(path(claim), shape))));
    }
  }

  /** Returns the segment that was made ahead if it holds this, and else deletes it. */
  private @Nullable Grant takeNext(@Nullable Room need) throws IOException {
    Next made = next;
    next = null;
    if (made == null) {
      return null;
    }
    try {
      OwnedSegment segment = Background.await(made.segment());
      if (need != null && made.room().holds(need) && segment.isIntact()) {
        return new Grant(segment, false, List.of());
      }
      segment.file.close();
    } catch (IOException | RuntimeException | Error e) {
      // If the cause lasts, the put that needs a segment meets it.
    }
    // A store that was deleted meanwhile is not made again just for this.
    if (current.checked() == null) {
      path(made.claim()).toFile().delete();
      release(made.claim().ownership());
    } else {
      giveUp(made.claim());
    }
    return null;
  }

  void dropNext() throws IOException {
    takeNext(null);
  }

  /** Deletes the segments in which a write failed before any succeeded, which may fill the disk. */
  void dropEmpty() throws IOException {
    catalogs.locked(this::listLive);
  }

  /**
   * Returns the rows, having abandoned the segments of dead owners, or dropped them if they are
   * empty.
   */
  private List<Row> listLive(Catalog catalog) throws IOException {
    for (Row row : catalog.segments.list()) {
      if (row.state() == State.OWNED && !isOwned(row.number())) {
        if (row.fill().usedBytes() == 0) {
          catalog.segments.remove(row.number());
          directory.deleteUnlisted(catalog.id, catalog.segments);
        } else {
          catalog.segments.put(row.with(State.ABANDONED, row.fill()));
        }
      }
    }
    return catalog.segments.list();
  }

  private @Nullable SegmentFile open(SegmentFactory kind, Claim claim) throws IOException {
    if (claim.shape() != null) {
      return kind.create(path(claim), claim.shape());
    }
    // After a power cut, a segment that was being written must not still be called clean.
    Catalog catalog = current.live();
    if (catalog != null) {
      catalog.forceHeaderAndSegments();
    }
    return kind.adopt(path(claim), claim.row().fill());
  }

  /** Returns whether the segment was still listed. */
  private boolean giveUp(Claim claim) throws IOException {
    try {
      return catalogs.locked(
          catalog -> {
            boolean listed =
                catalog.id == claim.storeId()
                    && catalog.segments.find(claim.row().number(), -1) >= 0;
            if (listed) {
              if (claim.shape() == null) {
                catalog.segments.put(claim.row().with(State.ABANDONED, claim.row().fill()));
              } else {
                catalog.segments.remove(claim.row().number());
              }
            }
            directory.deleteUnlisted(catalog.id, catalog.segments);
            return listed;
          });
    } finally {
      release(claim.ownership());
    }
  }

  private static void release(FileLock ownership) throws IOException {
    if (ownership.isValid()) {
      ownership.release();
    }
  }

  private Claim claim(Catalog catalog, SegmentFactory kind, Room need, long comingBytes)
      throws IOException {
    kind.requireStorable(need, catalog.header.budget());
    List<Row> rows = listLive(catalog);
    // The older half is next in line for eviction, and no place for a new model.
    for (int i = rows.size() - 1; i >= rows.size() / 2; i--) {
      Row row = rows.get(i);
      Room free = kind.free(row.fill());
      boolean worthOpening = i == rows.size() - 1 || free.bytes() >= row.fileBytes() / 8;
      FileLock ownership =
          row.state() == State.CLEAN && free.holds(need) && worthOpening ? own(row.number()) : null;
      if (ownership != null) {
        catalog.segments.put(row.with(State.OWNED, row.fill()));
        return new Claim(catalog.id, row, ownership, null, false, List.of());
      }
    }
    return reserve(
        catalog.segments.isFull() ? catalogs.install(catalog.grown(0)) : catalog,
        rows,
        kind,
        need,
        comingBytes);
  }

  /** {@code unfilledBytes} will be used before this segment is. */
  private static SegmentShape usualShape(
      Catalog catalog,
      List<Row> rows,
      SegmentFactory kind,
      Room sample,
      long unfilledBytes,
      long comingBytes) {
    long used = 0;
    int writers = 1;
    for (Row row : rows) {
      if (row.state() == State.OWNED) {
        writers++;
      } else if (row.state() == State.ABANDONED) {
        // A dead writer's free room is lost, so sizes start small again: a process that keeps
        // dying must not push everything out with empty segments.
        used = 0;
      }
      used += Math.min(Integer.toUnsignedLong(row.fill().usedBytes()), row.fileBytes());
    }
    // Many writers get smaller segments, so that half the budget is always there to evict.
    long cap = Math.min(MAX_SEGMENT_BYTES, catalog.header.budget() / Math.max(8, 2 * writers));
    long wanted =
        Math.max(MIN_SEGMENT_BYTES, Math.max(used + unfilledBytes, comingBytes + comingBytes / 8));
    return kind.within(Math.min(cap, wanted), sample);
  }

  private Claim reserve(
      Catalog catalog, List<Row> rows, SegmentFactory kind, Room need, long comingBytes)
      throws IOException {
    long budget = catalog.header.budget();
    SegmentShape shape = usualShape(catalog, rows, kind, need, 0, comingBytes);
    // In a full store, room that a few large models leave over costs other models their place.
    boolean full = Evictor.reservedBytes(rows) + shape.fileBytes() > budget;
    boolean dedicated =
        !shape.room().holds(need) || (full && need.bytes() > shape.room().bytes() / 4);
    if (dedicated) {
      shape = kind.exactly(need);
    }
    directory.deleteUnlisted(catalog.id, catalog.segments);
    long spare = dedicated ? Long.MAX_VALUE : shape.room().bytes() - need.bytes();
    List<Survivor> survivors = evictor.makeRoom(catalog, shape.fileBytes(), spare);
    if (dedicated) {
      shape =
          widened(kind, need, survivors, budget - Evictor.reservedBytes(catalog.segments.list()));
    }
    return list(catalog, kind, shape, dedicated, survivors);
  }

  /** Gives a new segment its number and row. */
  private Claim list(
      Catalog catalog,
      SegmentFactory kind,
      SegmentShape shape,
      boolean dedicated,
      List<Survivor> survivors)
      throws IOException {
    FileLock ownership = null;
    int number = 0;
    while (ownership == null) {
      // Only an owner from before the store was recreated can hold a new number.
      number = catalog.header.nextSegment();
      catalog.header.nextSegment(number + 1);
      ownership = own(number);
    }
    Row row = new Row(number, shape.fileBytes(), State.OWNED, Fill.empty(kind.isPlain()));
    catalog.segments.put(row);
    return new Claim(catalog.id, row, ownership, shape, dedicated, survivors);
  }

  /** Returns the shape for a large model and as many survivors as the free budget allows. */
  private static SegmentShape widened(
      SegmentFactory kind, Room need, List<Survivor> survivors, long freeBytes) {
    Room room = need;
    for (Survivor survivor : survivors) {
      SegmentShape larger = kind.exactly(room.plus(survivor.room()));
      if (larger.fileBytes() <= freeBytes && larger.isMappable()) {
        room = room.plus(survivor.room());
      }
    }
    return kind.exactly(room);
  }

  /** Evicts until the segments fit the catalog's budget. Runs under the lock. */
  void shrink(Catalog catalog) throws IOException {
    evictor.makeRoom(catalog, 0, 0);
    evictor.forgetRenewals();
  }

  /** Comes after a grant's survivors are copied, or a shrink. Returns the deleted segments. */
  Set<Integer> endEviction() {
    return evictor.endEviction();
  }

  void modelWritten() {
    evictor.forgetRenewals();
  }

  private boolean isOwned(int number) throws IOException {
    FileLock lock = own(number);
    if (lock != null) {
      lock.release();
    }
    return lock == null;
  }

  private @Nullable FileLock own(int number) throws IOException {
    if (owners != null && !owners.isAt(directory.ownersLock())) {
      close();
    }
    if (owners == null) {
      owners = LockFile.open(directory.ownersLock());
    }
    return owners.tryLock(number);
  }

  void close() throws IOException {
    if (owners != null) {
      owners.close();
      owners = null;
    }
  }
}
