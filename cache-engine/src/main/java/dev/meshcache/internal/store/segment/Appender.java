package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.segment.SegmentFile.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Adds entries to a segment, and each distinct record once. Reserving is quick and apart from
 * writing, so that threads can copy their bytes side by side. For one thread at a time.
 */
public final class Appender {
  public final SegmentFile file;

  // By chunk, the values that may not be in the file yet.
  private final Map<Integer, ByteBuffer> unwritten = new HashMap<>();

  public Appender(SegmentFile file) {
    this.file = file;
  }

  /** Returns whether an entry fits, given the records that are here already. */
  public boolean fits(Put put) {
    Room free = file.free();
    Room need = put.room;
    for (int i = 0; !free.holds(need) && i < put.data.records().size(); i++) {
      RecordData record = put.data.records().get(i);
      if (record.length() > 0
          && file.place(record.hash(), record.length(), new Same(record.bytes()), false) > 0) {
        need = need.minus(Room.ofValue(record.length()));
      }
    }
    return free.holds(need);
  }

  /**
   * Finds a place for an entry that {@link #fits} and its records, and returns the entry's offset.
   * It is whole once what this adds to {@code toWrite}, and all that was reserved earlier, has been
   * written.
   */
  public int reserve(Put put, List<Value> toWrite) {
    int[] offsets = new int[put.data.records().size()];
    for (int i = 0; i < offsets.length; i++) {
      RecordData record = put.data.records().get(i);
      offsets[i] = record.length() == 0 ? 0 : place(record.bytes(), record.hash(), toWrite);
    }
    CrashPoints.reach("records reserved");
    ByteBuffer entry = StoredEntry.encode(put.key, put.data, offsets);
    return place(entry, ContentHash.of(entry, 0, entry.capacity()), toWrite);
  }

  private int place(ByteBuffer bytes, long hash, List<Value> toWrite) {
    Same same = new Same(bytes);
    int offset = file.place(hash, bytes.capacity(), same, true);
    if (!same.found) {
      unwritten.put(offset / Location.ALIGNMENT, bytes);
      toWrite.add(new Value(offset, bytes));
    }
    return offset;
  }

  /** Lets go of the callers' buffers. */
  public void written(List<Value> values) {
    for (Value value : values) {
      unwritten.remove(value.offset() / Location.ALIGNMENT);
    }
  }

  /** Reserves and writes an entry that {@link #fits}, and returns its offset. */
  public int append(Put put) throws IOException {
    List<Value> values = new ArrayList<>();
    int offset = reserve(put, values);
    file.prepare(values);
    file.write(values);
    written(values);
    return offset;
  }

  /** Compares every byte, which also keeps a damaged record from being used again. */
  private final class Same implements IntPredicate {
    private final ByteBuffer bytes;
    private boolean found;

    Same(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public boolean test(int offset) {
      int length = bytes.capacity();
      ByteBuffer pending = unwritten.get(offset / Location.ALIGNMENT);
      try {
        ByteBuffer other =
            pending != null ? pending.slice(0, length) : file.view().slice(offset, length);
        found = Slices.equal(other, bytes.slice(0, length));
        return found;
      } catch (IOException unmappable) {
        // A second copy is as good.
        return false;
      }
    }
  }
}
