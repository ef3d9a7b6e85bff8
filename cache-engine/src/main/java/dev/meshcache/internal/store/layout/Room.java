package dev.meshcache.internal.store.layout;

/**
 * Space in a segment, which can run out of either.
 *
 * @param bytes whole 64-byte chunks, with one more for each value: Chronicle's own, or a plain
 *     segment's row
 * @param records entries in the segment's hash table
 */
public record Room(long bytes, long records) {
  public static final Room NONE = new Room(0, 0);

  /** Returns the room that one value takes. An empty one is not stored. */
  public static Room ofValue(long length) {
    int chunk = Location.ALIGNMENT;
    return length == 0 ? NONE : new Room(chunk + (length + chunk - 1) / chunk * chunk, 1);
  }

  /** Returns the room that a model takes if none of its records is there yet. */
  public static Room of(byte[] key, EntryData data) {
    Room room = ofValue(StoredEntry.size(key, data));
    for (RecordData record : data.records()) {
      room = room.plus(ofValue(record.length()));
    }
    return room;
  }

  public Room plus(Room other) {
    return new Room(bytes + other.bytes, records + other.records);
  }

  public Room minus(Room other) {
    return new Room(bytes - other.bytes, records - other.records);
  }

  public boolean holds(Room other) {
    return other.bytes <= bytes && other.records <= records;
  }
}
