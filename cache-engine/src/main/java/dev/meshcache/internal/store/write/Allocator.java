package dev.meshcache.internal.store.write;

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
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegments;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a writer a segment: a clean one with room, or else a new one within the budget. */
public final class Allocator {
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

  private final StoreDirectory directory;
  private final CurrentCatalog current;
  private final CatalogWriter catalogs;
  private final Evictor evictor;
  private @Nullable LockFile owners;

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

  /** Throws if no eviction could make this much room. */
  public static void requireStorable(Room need, long budget) {
    boolean huge = need.bytes() > Integer.MAX_VALUE || !SegmentShape.exactly(need).isMappable();
    if (huge || SegmentShape.exactly(need).fileBytes() > budget) {
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "the model needs "
              + need.bytes()
              + " bytes and a segment's header, more than "
              + (huge ? "the 2 GiB of one segment" : "the store's budget of " + budget + " bytes"));
    }
  }

  /** Returns null if another process cleared or evicted the segment while it was being opened. */
  @Nullable Grant acquire(Room need, long comingBytes) throws IOException {
    while (true) {
      Claim claim = catalogs.locked(catalog -> claim(catalog, need, comingBytes));
      int number = claim.row().number();
      Path path = directory.segment(claim.storeId(), number);
      CrashPoints.reach("segment claimed");
      SegmentFile file;
      try {
        file =
            claim.shape() == null
                ? adopt(path, claim.row())
                : ChronicleRuntime.segments().create(path, claim.shape());
      } catch (IOException | RuntimeException | Error e) {
        if (giveUp(claim)) {
          throw e;
        }
        return null;
      }
      if (file != null) {
        CrashPoints.reach("segment opened");
        OwnedSegment segment =
            new OwnedSegment(claim.storeId(), number, path, file, claim.ownership());
        return new Grant(segment, claim.dedicated(), claim.survivors());
      }
      giveUp(claim);
    }
  }

  private @Nullable SegmentFile adopt(Path path, Row row) throws IOException {
    // After a power cut, a segment that was being written must not still be called clean.
    Catalog catalog = current.live();
    if (catalog != null) {
      catalog.forceHeaderAndSegments();
    }
    return ChronicleRuntime.segments().adopt(path, row.fill());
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
      claim.ownership().release();
    }
  }

  private Claim claim(Catalog catalog, Room need, long comingBytes) throws IOException {
    requireStorable(need, catalog.header.budget());
    List<Row> rows = catalog.segments.list();
    // The older half is next in line for eviction, and no place for a new model.
    for (int i = rows.size() - 1; i >= rows.size() / 2; i--) {
      Row row = rows.get(i);
      Room free = new Room(row.fill().freeBytes(), row.fill().freeRecords());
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
        need,
        comingBytes);
  }

  private Claim reserve(Catalog catalog, List<Row> rows, Room need, long comingBytes)
      throws IOException {
    long budget = catalog.header.budget();
    long used = 0;
    int writers = 1;
    for (Row row : rows) {
      if (row.state() == State.OWNED && isOwned(row.number())) {
        writers++;
      } else if (row.state() != State.CLEAN) {
        if (row.state() == State.OWNED) {
          catalog.segments.put(row.with(State.ABANDONED, row.fill()));
        }
        // A dead writer's free room is lost, so sizes start small again: a process that keeps
        // dying must not push everything out with empty segments.
        used = 0;
      }
      used += Math.min(Integer.toUnsignedLong(row.fill().usedBytes()), row.fileBytes());
    }
    // Many writers get smaller segments, so that half the budget is always there to evict.
    long cap = Math.min(MAX_SEGMENT_BYTES, budget / Math.max(8, 2 * writers));
    long wanted = Math.max(MIN_SEGMENT_BYTES, Math.max(used, comingBytes + comingBytes / 8));
    SegmentShape shape = SegmentShape.within(Math.min(cap, wanted), need);
    // In a full store, room that a few large models leave over costs other models their place.
    boolean full = Evictor.reservedBytes(rows) + shape.fileBytes() > budget;
    boolean dedicated =
        !shape.room().holds(need) || (full && need.bytes() > shape.room().bytes() / 4);
    if (dedicated) {
      shape = SegmentShape.exactly(need);
    }
    directory.deleteUnlisted(catalog.id, catalog.segments);
    long spare = dedicated ? Long.MAX_VALUE : shape.room().bytes() - need.bytes();
    List<Survivor> survivors = evictor.makeRoom(catalog, shape.fileBytes(), spare);
    if (dedicated) {
      shape = widened(need, survivors, budget - Evictor.reservedBytes(catalog.segments.list()));
    }
    FileLock ownership = null;
    int number = 0;
    while (ownership == null) {
      // Only an owner from before the store was recreated can hold a new number.
      number = catalog.header.nextSegment();
      catalog.header.nextSegment(number + 1);
      ownership = own(number);
    }
    Row row = new Row(number, shape.fileBytes(), State.OWNED, Fill.EMPTY);
    catalog.segments.put(row);
    return new Claim(catalog.id, row, ownership, shape, dedicated, survivors);
  }

  /** Returns the shape for a large model and as many survivors as the free budget allows. */
  private static SegmentShape widened(Room need, List<Survivor> survivors, long freeBytes) {
    Room room = need;
    for (Survivor survivor : survivors) {
      SegmentShape larger = SegmentShape.exactly(room.plus(survivor.room()));
      if (larger.fileBytes() <= freeBytes && larger.isMappable()) {
        room = room.plus(survivor.room());
      }
    }
    return SegmentShape.exactly(room);
  }

  /** Evicts until the segments fit the catalog's budget. Runs under the lock. */
  void shrink(Catalog catalog) throws IOException {
    evictor.makeRoom(catalog, 0, 0);
    evictor.forgetRenewals();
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
