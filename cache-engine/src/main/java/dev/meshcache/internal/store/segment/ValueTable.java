package dev.meshcache.internal.store.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The hash table of a plain segment. Its rows are kept as they are stored, in the order of their
 * values.
 *
 * <pre>
 *  0  u64  the value's hash
 *  8  u32  its offset
 * 12  u32  its length
 * </pre>
 */
final class ValueTable {
  static final int ROW_BYTES = 16;

  private static final int OFFSET_OFFSET = 8;
  private static final int LENGTH_OFFSET = 12;
  private static final int MIN_SLOTS = 256;

  private ByteBuffer rows;
  private int count;
  // A row's number plus 1, or 0. Probing is linear, and at most half are taken.
  private int[] slots = {};

  /** Takes the rows of a released segment, or none. */
  ValueTable(byte[] stored) {
    rows = ByteBuffer.wrap(stored);
    count = stored.length / ROW_BYTES;
    grow();
  }

  int count() {
    return count;
  }

  /** Returns the offset of a value that {@code same} accepts, or -1. */
  int find(long hash, int length, IntPredicate same) {
    int mask = slots.length - 1;
    for (int slot = (int) hash & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
      int at = (slots[slot] - 1) * ROW_BYTES;
      if (rows.getLong(at) == hash
          && rows.getInt(at + LENGTH_OFFSET) == length
          && same.test(rows.getInt(at + OFFSET_OFFSET))) {
        return rows.getInt(at + OFFSET_OFFSET);
      }
    }
    return -1;
  }

  void add(long hash, int offset, int length) {
    if (count == slots.length / 2) {
      grow();
    }
    int at = count * ROW_BYTES;
    rows.putLong(at, hash).putInt(at + OFFSET_OFFSET, offset).putInt(at + LENGTH_OFFSET, length);
    enter(hash, count++);
  }

  ByteBuffer rows() {
    return rows.slice(0, count * ROW_BYTES);
  }

  private void grow() {
    slots = new int[Math.max(MIN_SLOTS, Integer.highestOneBit(count) * 4)];
    rows =
        ByteBuffer.wrap(Arrays.copyOf(rows.array(), slots.length / 2 * ROW_BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < count; row++) {
      enter(rows.getLong(row * ROW_BYTES), row);
    }
  }

  private void enter(long hash, int row) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = row + 1;
  }
}
