package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Checksum;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's list of segments, in rows of 32 bytes. Only the holder of the write lock changes
 * it.
 *
 * <pre>
 *  0  checked word: number (28 bits), size in 4 KiB pages (20), state (2); 0 in a free row
 *  8  u32  bytes used
 * 12  u32  bytes free
 * 16  u32  records that still fit; 0 if it is plain
 * 20  u32  length of Chronicle's own structures at the start of the file; if it is plain, the
 *          complement of the length of its table, which is negative
 * 24  u32  their CRC32C when the segment was released
 * </pre>
 */
public final class SegmentTable {
  public static final int ROW_BYTES = 32;
  public static final int PAGE_BYTES = 4096;

  /** The order is part of the format. */
  public enum State {
    /** A process writes to it, or did when it died. */
    OWNED,
    /** Forced to disk and closed. A writer may adopt it. */
    CLEAN,
    /** Readable, and never written again. */
    ABANDONED;

    private static final State[] BY_BITS = {OWNED, CLEAN, ABANDONED, ABANDONED};
  }

  /** How full a segment is, and what an adopter must find in it. */
  public record Fill(int usedBytes, int freeBytes, int freeRecords, int indexBytes, int indexCrc) {
    public static Fill empty(boolean plain) {
      return plain ? plain(0, 0, 0, 0) : new Fill(0, 0, 0, 0, 0);
    }

    /** A release that knows only Chronicle Maps sees no room for a record, and leaves it alone. */
    public static Fill plain(int usedBytes, int freeBytes, int tableBytes, int crc) {
      return new Fill(usedBytes, freeBytes, 0, ~tableBytes, crc);
    }

    /** Covers the first bytes of {@code index}, the file's length and the row's three counts. */
    public static int checksum(ByteBuffer index, int indexBytes, int... lengthAndCounts) {
      ByteBuffer tail =
          ByteBuffer.allocate(Integer.BYTES * lengthAndCounts.length)
              .order(ByteOrder.LITTLE_ENDIAN);
      tail.asIntBuffer().put(lengthAndCounts);
      return Checksum.of(index, 0, indexBytes) ^ Checksum.of(tail, 0, tail.capacity());
    }

    public boolean isPlain() {
      return indexBytes < 0;
    }

    public int plainTableBytes() {
      return ~indexBytes;
    }
  }

  public record Row(int number, long fileBytes, State state, Fill fill) {
    public Row with(State next, Fill latest) {
      return new Row(number, fileBytes, next, latest);
    }
  }

  private static final int NUMBER_SHIFT = 22;
  private static final int PAGES_SHIFT = 2;
  private static final int PAGES_MASK = (1 << 20) - 1;
  private static final int STATE_MASK = 3;
  private static final int USED_OFFSET = 8;
  private static final int FREE_OFFSET = 12;
  private static final int RECORDS_OFFSET = 16;
  private static final int INDEX_BYTES_OFFSET = 20;
  private static final int INDEX_CRC_OFFSET = 24;

  private final ByteBuffer bytes;
  private final int rows;

  public SegmentTable(ByteBuffer bytes, int rows) {
    this.bytes = bytes;
    this.rows = rows;
  }

  /** Returns the row of a segment, or -1. Tries {@code hint} first. */
  public int find(int number, int hint) {
    if (hint >= 0 && hint < rows && numberAt(hint) == number) {
      return hint;
    }
    for (int row = 0; row < rows; row++) {
      if (numberAt(row) == number) {
        return row;
      }
    }
    return -1;
  }

  public State stateAt(int row) {
    return State.BY_BITS[(int) Words.acquire(bytes, at(row)) & STATE_MASK];
  }

  /** Returns the listed segments, oldest first. A damaged row lists nothing. */
  public List<Row> list() {
    TreeMap<Integer, Row> byNumber = new TreeMap<>();
    for (int row = 0; row < rows; row++) {
      Row listed = get(row);
      if (listed != null) {
        byNumber.put(listed.number(), listed);
      }
    }
    return new ArrayList<>(byNumber.values());
  }

  public Set<Integer> numbers() {
    Set<Integer> numbers = new HashSet<>();
    for (Row row : list()) {
      numbers.add(row.number());
    }
    return numbers;
  }

  public @Nullable Row get(int row) {
    int at = at(row);
    long word = Words.acquire(bytes, at);
    if (!CheckedWord.isSound(word)) {
      return null;
    }
    Fill fill =
        new Fill(
            bytes.getInt(at + USED_OFFSET),
            bytes.getInt(at + FREE_OFFSET),
            bytes.getInt(at + RECORDS_OFFSET),
            bytes.getInt(at + INDEX_BYTES_OFFSET),
            bytes.getInt(at + INDEX_CRC_OFFSET));
    long fileBytes = (word >>> PAGES_SHIFT & PAGES_MASK) * PAGE_BYTES;
    return new Row(numberOf(word), fileBytes, State.BY_BITS[(int) word & STATE_MASK], fill);
  }

  /** Frees the rows that fail their check, and returns how many there were. */
  public int freeDamagedRows() {
    int damaged = 0;
    for (int row = 0; row < rows; row++) {
      long word = Words.acquire(bytes, at(row));
      if (word != 0 && !CheckedWord.isSound(word)) {
        Words.release(bytes, at(row), 0);
        damaged++;
      }
    }
    return damaged;
  }

  public boolean isFull() {
    return find(0, -1) < 0;
  }

  /** Updates the segment's row, or takes a free one. */
  public void put(Row row) {
    int known = find(row.number(), -1);
    int at = at(known >= 0 ? known : find(0, -1));
    Fill fill = row.fill();
    bytes.putInt(at + USED_OFFSET, fill.usedBytes()).putInt(at + FREE_OFFSET, fill.freeBytes());
    bytes.putInt(at + RECORDS_OFFSET, fill.freeRecords());
    bytes
        .putInt(at + INDEX_BYTES_OFFSET, fill.indexBytes())
        .putInt(at + INDEX_CRC_OFFSET, fill.indexCrc());
    long pages = (row.fileBytes() + PAGE_BYTES - 1) / PAGE_BYTES;
    Words.release(
        bytes,
        at,
        CheckedWord.of(
            (long) row.number() << NUMBER_SHIFT | pages << PAGES_SHIFT | row.state().ordinal()));
  }

  public void usedBytes(int row, int used) {
    bytes.putInt(at(row) + USED_OFFSET, used);
  }

  public void remove(int number) {
    int row = find(number, -1);
    if (row >= 0) {
      Words.release(bytes, at(row), 0);
    }
  }

  private int numberAt(int row) {
    long word = Words.acquire(bytes, at(row));
    return CheckedWord.isSound(word) ? numberOf(word) : 0;
  }

  private static int numberOf(long word) {
    return (int) (CheckedWord.value(word) >>> NUMBER_SHIFT);
  }

  private int at(int row) {
    return CatalogHeader.BYTES + Objects.checkIndex(row, rows) * ROW_BYTES;
  }
}
