package dev.meshcache.internal.store.write;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;

/**
 * The size of a Chronicle Map, worked out before the file is made so that the budget can be charged
 * first.
 *
 * @param chunks 64-byte chunks for values
 * @param tableSlots the capacity of Chronicle's hash table, a power of two
 */
public record SegmentShape(long chunks, int tableSlots) {
  private static final int MIN_TABLE_SLOTS = 64;
  private static final int TABLE_SLOT_BYTES = 8;
  private static final int PADDING_BYTES = 512;
  private static final int USUAL_RECORD_BYTES = 1024;

  /** Returns the smallest shape with this room. */
  public static SegmentShape exactly(Room room) {
    return new SegmentShape(
        Math.max(2, room.bytes() / Location.ALIGNMENT), slotsFor(room.records()));
  }

  /** Returns a shape of at most this file size, for records no larger on average than these. */
  static SegmentShape within(long fileBytes, Room sample) {
    long recordBytes = Math.min(USUAL_RECORD_BYTES, sample.bytes() / Math.max(1, sample.records()));
    int slots = slotsFor(fileBytes / Math.max(2 * Location.ALIGNMENT, recordBytes));
    long left = fileBytes / pageBytes() * pageBytes() - fixedBytes(slots);
    // Each chunk also takes one bit of the free list.
    return new SegmentShape(Math.max(2, left * 8 / (Location.ALIGNMENT * 8 + 1)), slots);
  }

  private static int slotsFor(long records) {
    return Integer.highestOneBit((int) Math.max(MIN_TABLE_SLOTS, (records * 4 + 2) / 3) - 1) << 1;
  }

  /** A page of header and one of segment header, then the hash table. */
  private static long fixedBytes(int slots) {
    return 2L * pageBytes() + (long) slots * TABLE_SLOT_BYTES + PADDING_BYTES;
  }

  public Room room() {
    return new Room(chunks * Location.ALIGNMENT, tableSlots / 4L * 3);
  }

  /** Returns the most that the file can take. */
  public long fileBytes() {
    long bytes = fixedBytes(tableSlots) + chunks * Location.ALIGNMENT + chunks / 8;
    return (bytes + pageBytes() - 1) / pageBytes() * pageBytes();
  }

  /** Returns whether one buffer can map the file. */
  boolean isMappable() {
    return fileBytes() <= Scratch.MAX_BYTES;
  }

  private static int pageBytes() {
    return ChronicleRuntime.segments().pageBytes();
  }
}
