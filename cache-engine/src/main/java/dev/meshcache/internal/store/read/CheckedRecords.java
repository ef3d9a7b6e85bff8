package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.StoredEntry;
import java.util.Arrays;

/**
 * The records of one mapping that have passed their checksum, so that one which many models share
 * is read once.
 *
 * <p>The table has a fixed size, which keeps it out of the heap that a model costs. A record takes
 * the row that its checksum selects, unless the record there has proved to be shared.
 */
public final class CheckedRecords {
  /** A shorter record is checked about as quickly as it is looked up. */
  static final int MIN_BYTES = 2048;

  private static final int ROWS = 256;
  private static final int OFFSET = 0;
  private static final int LENGTH = 1;
  private static final int CRC = 2;
  // The offset of the entry that it was checked for, or SHARED once another has used it.
  private static final int USER = 3;
  private static final int ROW_INTS = 4;
  private static final int SHARED = -1;

  private final int[] rows = new int[ROWS * ROW_INTS];

  CheckedRecords() {}

  /**
   * Checks the records of the entry at byte {@code at}, but for the shared ones that have passed
   * before. Those that it alone uses are read at each of its restores.
   */
  void check(StoredEntry entry, int at) {
    for (int i = 0, count = entry.recordCount(); i < count; i++) {
      int offset = entry.recordOffset(i);
      int length = entry.recordLength(i);
      int crc = entry.recordCrc(i);
      if (length < MIN_BYTES) {
        entry.checkRecord(offset, length, crc);
      } else if (!isShared(offset, length, crc, at)) {
        entry.checkRecord(offset, length, crc);
        add(offset, length, crc, at);
      }
    }
  }

  private synchronized boolean isShared(int offset, int length, int crc, int user) {
    int row = (crc & (ROWS - 1)) * ROW_INTS;
    boolean shared =
        rows[row + OFFSET] == offset
            && rows[row + LENGTH] == length
            && rows[row + CRC] == crc
            && rows[row + USER] != user;
    if (shared) {
      rows[row + USER] = SHARED;
    }
    return shared;
  }

  private synchronized void add(int offset, int length, int crc, int user) {
    int row = (crc & (ROWS - 1)) * ROW_INTS;
    if (rows[row + USER] != SHARED) {
      rows[row + OFFSET] = offset;
      rows[row + LENGTH] = length;
      rows[row + CRC] = crc;
      rows[row + USER] = user;
    }
  }

  synchronized void clear() {
    Arrays.fill(rows, 0);
  }
}
