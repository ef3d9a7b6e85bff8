package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.Room;
import java.util.ArrayList;
import java.util.List;

/** Cuts a run of puts into pieces that each take the write lock once. */
public final class PutBatch {
  private static final int MAX_PUTS = 128;
  private static final long MAX_BYTES = 1 << 20;

  private List<Put> puts = new ArrayList<>();
  private long bytes;
  private int left;

  public PutBatch(int total) {
    left = total;
  }

  /** Returns whether the batch is now due. */
  public boolean add(Put put) {
    puts.add(put);
    bytes += Room.of(put.key, put.data).bytes();
    return --left <= 0 || puts.size() == MAX_PUTS || bytes >= MAX_BYTES;
  }

  /** Guesses that the puts still to come are like these. */
  public StoreWriter.Forecast forecast() {
    int entries = puts.size() + Math.max(0, left);
    return new StoreWriter.Forecast(entries, bytes / puts.size() * entries);
  }

  public List<Put> take() {
    List<Put> due = puts;
    puts = new ArrayList<>();
    bytes = 0;
    return due;
  }
}
