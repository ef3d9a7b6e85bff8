package dev.meshcache.internal.store.catalog;

import dev.meshcache.internal.bytes.Overflow;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.Words;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The hash table that alone says which entries are live: a {@link CatalogHeader}, a {@link
 * SegmentTable}, the slots, and one "was read" byte per slot.
 *
 * <pre>
 * slot   0  u64  the entry's {@link Location}, or 0 once it is removed
 *        8  u64  the key's hash, or 0 in a slot that was never used
 *       16  u64  where the entry was first put, if eviction has relocated it since, or 0
 *       24  u64  the loader's stamp, or 2 for a texture, mixed with the location
 * </pre>
 *
 * Probing is linear. A hash keeps its slot for the whole generation, so a reader needs no lock and
 * a zeroed page can hide an entry but never uncover an older one.
 */
public final class Catalog {
  public static final int MIN_SLOTS = 64;
  static final int MAX_SLOTS = 1 << 25;

  private static final AtomicLong CHANGE_COUNTS = new AtomicLong();
  private static final int INITIAL_ENTRIES = 512;
  private static final int SLOT_BYTES = 32;
  private static final int HASH_OFFSET = 8;
  private static final int FIRST_LOCATION_OFFSET = 16;
  private static final int STAMP_OFFSET = 24;
  // The loader's stamps are odd.
  private static final long TEXTURE_STAMP = 2;

  public final long id;
  public final long generation;
  public final CatalogHeader header;
  public final SegmentTable segments;

  // Even, and far from that of any other catalog in this JVM.
  private final long firstChangeCount = CHANGE_COUNTS.addAndGet(1L << 40);
  private final ByteBuffer bytes;
  private final int mask;
  private final int slotsAt;
  private final int marksAt;

  Catalog(ByteBuffer bytes, long generation) {
    this.bytes = bytes;
    this.generation = generation;
    this.header = new CatalogHeader(bytes);
    header.check();
    long expected = fileBytes(header.slots(), header.rows());
    if (bytes.capacity() != expected) {
      throw StoreFailure.damaged("the catalog has " + bytes.capacity() + " bytes, not " + expected);
    }
    this.id = header.id();
    this.segments = new SegmentTable(bytes, header.rows());
    this.mask = header.slots() - 1;
    this.slotsAt = CatalogHeader.BYTES + header.rows() * SegmentTable.ROW_BYTES;
    this.marksAt = slotsAt + header.slots() * SLOT_BYTES;
  }

  /** Says that this was replaced. Hits read it with no lease, so only a collection can unmap it. */
  void leaveToCollector() {
    Overflow.chargeMapping(bytes);
  }

  public static long randomId() {
    return ThreadLocalRandom.current().nextLong() ^ (System.currentTimeMillis() << 20);
  }

  /**
   * Returns an empty catalog in memory that ends with this thread's job, with room for twice these
   * entries and segments.
   */
  public static Catalog draft(long id, int entries, int segments) {
    int slots = MIN_SLOTS;
    while (slots < 2L * entries && slots < MAX_SLOTS) {
      slots *= 2;
    }
    int rows = Math.max(32, 2 * segments);
    ByteBuffer bytes = ScratchJob.direct((int) fileBytes(slots, rows));
    new CatalogHeader(bytes).initialise(id, slots, rows);
    return new Catalog(bytes, 0);
  }

  /**
   * Returns an empty draft for a store that is written to, which should not grow every few puts.
   */
  public static Catalog working(long id, long budget, int entries, int segments) {
    Catalog draft =
        draft(id, Math.max(entries, (int) Math.min(INITIAL_ENTRIES, budget >> 16)), segments);
    draft.header.budget(budget);
    return draft;
  }

  /** Returns an empty draft that continues this store: same ID, budget and segment numbers. */
  public Catalog emptySuccessor(int entries, int segmentCount) {
    Catalog next = working(id, header.budget(), entries, segmentCount);
    next.header.nextSegment(header.nextSegment());
    return next;
  }

  /** Returns a draft with the same segments and live entries, and room for more. */
  public Catalog grown(int coming) {
    List<SegmentTable.Row> rows = segments.list();
    int live = 0;
    for (int slot = 0; slot <= mask; slot++) {
      live += location(slot) == Location.NONE ? 0 : 1;
    }
    if (live >= MAX_SLOTS / 8 * 5) {
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE, "the store already holds " + live + " models");
    }
    Catalog next = emptySuccessor(live + Math.min(Math.max(1, coming), MAX_SLOTS), rows.size() + 1);
    rows.forEach(next.segments::put);
    for (int slot = 0; slot <= mask; slot++) {
      if (CheckedWord.isSound(location(slot)) && isReachable(slot)) {
        int target = next.claim(hash(slot));
        next.bytes.put(next.at(target), bytes, at(slot), SLOT_BYTES);
        next.bytes.put(next.marksAt + target, bytes.get(marksAt + slot));
      }
    }
    return next;
  }

  private static long fileBytes(int slots, int rows) {
    return CatalogHeader.BYTES
        + (long) rows * SegmentTable.ROW_BYTES
        + (long) slots * (SLOT_BYTES + 1);
  }

  public ByteBuffer bytes() {
    return bytes;
  }

  public boolean isWritable() {
    return !bytes.isReadOnly();
  }

  public int slots() {
    return mask + 1;
  }

  /** While this number is even and stays the same, no entry is replaced, removed or moved. */
  public long changeCount() {
    return firstChangeCount + CatalogHeader.changeCount(bytes);
  }

  /** Returns the slot of a hash, or -1. */
  public int find(long hash) {
    int slot = probe(hash);
    return slot >= 0 && hash(slot) == hash ? slot : -1;
  }

  /** Returns the slot of a hash, taking one if need be, or -1 if the table must grow first. */
  public int claim(long hash) {
    int slot = probe(hash);
    if (slot < 0 || hash(slot) == hash) {
      return slot;
    }
    if (header.claimed() >= slots() / 4L * 3) {
      return -1;
    }
    header.countClaim();
    Words.release(bytes, at(slot), Location.NONE);
    Words.release(bytes, at(slot) + HASH_OFFSET, hash);
    return slot;
  }

  private int probe(long hash) {
    for (int step = 0; step <= mask; step++) {
      int slot = ((int) hash + step) & mask;
      long found = hash(slot);
      if (found == hash || found == 0) {
        return slot;
      }
    }
    return -1;
  }

  /** Returns whether a lookup would end at this slot, which only damage prevents. */
  public boolean isReachable(int slot) {
    long hash = hash(slot);
    return hash != 0 && find(hash) == slot;
  }

  /** Any number may be given: one from another generation just finds another location. */
  public long location(int slot) {
    return Words.acquire(bytes, at(slot));
  }

  public long hash(int slot) {
    return Words.acquire(bytes, at(slot) + HASH_OFFSET);
  }

  /** Returns where the slot's entry was first put. Read the location again to trust it. */
  public long firstLocation(int slot) {
    long location = location(slot);
    long first = Words.acquire(bytes, at(slot) + FIRST_LOCATION_OFFSET);
    return first == Location.NONE ? location : first;
  }

  /**
   * Returns whether the slot's entry is the one first put at {@code location}, relocated or not.
   */
  public boolean holds(int slot, long location) {
    long now = location(slot);
    return now == location
        || (now != Location.NONE
            && Words.acquire(bytes, at(slot) + FIRST_LOCATION_OFFSET) == location);
  }

  /** Points the slot at a new entry, or at none. */
  public void publish(int slot, long location) {
    if (location(slot) != Location.NONE) {
      header.beginChange();
    }
    Words.release(bytes, at(slot) + FIRST_LOCATION_OFFSET, Location.NONE);
    Words.release(bytes, at(slot) + STAMP_OFFSET, 0);
    bytes.put(marksAt + slot, (byte) 0);
    CrashPoints.reach("slot prepared");
    // This store publishes the entry: whoever acquires it also sees every byte written before.
    Words.release(bytes, at(slot), location);
  }

  /** Points the slot at a copy of its entry. */
  public void relocate(int slot, long location) {
    header.beginChange();
    long stamp = stamp(slot, location(slot));
    Words.release(bytes, at(slot) + FIRST_LOCATION_OFFSET, firstLocation(slot));
    bytes.put(marksAt + slot, (byte) 0);
    Words.release(bytes, at(slot), location);
    stamp(slot, location, stamp);
  }

  public boolean wasRead(int slot) {
    return bytes.get(marksAt + slot) != 0;
  }

  /**
   * Notes for eviction that the entry is in use. Needs no lock: a lost mark is only a lost hint.
   */
  public void markRead(int slot) {
    if (isWritable() && !wasRead(slot & mask)) {
      bytes.put(marksAt + (slot & mask), (byte) 1);
    }
  }

  /** A stamp that was meant for another entry comes back as noise. */
  public long stamp(int slot, long location) {
    long mixed = Words.acquire(bytes, at(slot) + STAMP_OFFSET);
    return mixed == 0 ? 0 : mixed ^ location;
  }

  public void stamp(int slot, long location, long stamp) {
    if (isWritable()) {
      Words.release(bytes, at(slot) + STAMP_OFFSET, stamp == 0 ? 0 : stamp ^ location);
    }
  }

  /** Lets eviction count models without paging in the entries that it drops. */
  public void markTexture(int slot) {
    stamp(slot, location(slot), TEXTURE_STAMP);
  }

  public boolean isTexture(int slot) {
    return stamp(slot, location(slot)) == TEXTURE_STAMP;
  }

  public void forceSlot(int slot) {
    ((MappedByteBuffer) bytes).force(at(slot), SLOT_BYTES);
  }

  public void force() {
    ((MappedByteBuffer) bytes).force();
  }

  public void forceHeaderAndSegments() {
    ((MappedByteBuffer) bytes).force(0, slotsAt);
  }

  private int at(int slot) {
    return slotsAt + (slot & mask) * SLOT_BYTES;
  }
}
