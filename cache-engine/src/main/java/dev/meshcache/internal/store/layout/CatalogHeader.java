package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Checksum;
import java.nio.ByteBuffer;

/**
 * The first 128 bytes of a catalog. The first 16 keep their meaning in every version.
 *
 * <pre>
 *   0  u64  "MESHCACH"
 *   8  u32  format version
 *  12  u32  CRC32C of bytes 0 to 11
 *  16  u64  store ID
 *  24  u32  slots, a power of two
 *  28  u32  segment rows
 *  32  u32  CRC32C of bytes 16 to 31
 *  64  u64  1 once a later generation may exist
 *  72  u64  1 until the earlier generations are retired
 *  80  checked word: the budget in bytes
 *  88  checked word: the next segment number
 *  96  u64  slots claimed
 * 104  u64  a change count, odd while a writer replaces, removes or moves entries
 * </pre>
 */
public final class CatalogHeader {
  public static final int BYTES = 128;
  static final int PREFIX_BYTES = 16;
  public static final long DEFAULT_BUDGET = 4L << 30;
  public static final long UNLIMITED = CheckedWord.MAX_VALUE;

  private static final long MAGIC = 0x484341434853454DL;
  private static final int VERSION_OFFSET = 8;
  private static final int PREFIX_CRC_OFFSET = 12;
  private static final int ID_OFFSET = 16;
  private static final int SLOTS_OFFSET = 24;
  private static final int ROWS_OFFSET = 28;
  private static final int SHAPE_CRC_OFFSET = 32;
  private static final int MOVING_OFFSET = 64;
  private static final int PENDING_OFFSET = 72;
  private static final int BUDGET_OFFSET = 80;
  private static final int NEXT_SEGMENT_OFFSET = 88;
  private static final int CLAIMED_OFFSET = 96;
  private static final int CHANGE_COUNT_OFFSET = 104;

  private final ByteBuffer bytes;

  public CatalogHeader(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  static boolean hasMagic(ByteBuffer bytes) {
    return bytes.capacity() >= PREFIX_BYTES && bytes.getLong(0) == MAGIC;
  }

  public void initialise(long id, int slots, int rows) {
    bytes.putLong(0, MAGIC).putInt(VERSION_OFFSET, FormatVersion.CURRENT);
    bytes.putInt(PREFIX_CRC_OFFSET, Checksum.of(bytes, 0, PREFIX_CRC_OFFSET));
    bytes.putLong(ID_OFFSET, id).putInt(SLOTS_OFFSET, slots).putInt(ROWS_OFFSET, rows);
    bytes.putInt(SHAPE_CRC_OFFSET, shapeCrc());
    pending(true);
    budget(DEFAULT_BUDGET);
    nextSegment(1);
  }

  public void check() {
    if (!hasMagic(bytes)
        || bytes.getInt(PREFIX_CRC_OFFSET) != Checksum.of(bytes, 0, PREFIX_CRC_OFFSET)) {
      throw StoreFailure.damaged("the catalog does not start with its signature");
    }
    if (bytes.getInt(VERSION_OFFSET) != FormatVersion.CURRENT) {
      throw StoreFailure.version("the store", bytes.getInt(VERSION_OFFSET));
    }
    if (bytes.capacity() < BYTES
        || bytes.getInt(SHAPE_CRC_OFFSET) != shapeCrc()
        || Integer.bitCount(slots()) != 1
        || rows() < 0
        || !CheckedWord.isSound(Words.acquire(bytes, NEXT_SEGMENT_OFFSET))) {
      throw StoreFailure.damaged("the catalog's header fails its checksum");
    }
  }

  private int shapeCrc() {
    return Checksum.of(bytes, ID_OFFSET, SHAPE_CRC_OFFSET - ID_OFFSET);
  }

  public long id() {
    return bytes.getLong(ID_OFFSET);
  }

  public int slots() {
    return bytes.getInt(SLOTS_OFFSET);
  }

  public int rows() {
    return bytes.getInt(ROWS_OFFSET);
  }

  public boolean moving() {
    return Words.acquire(bytes, MOVING_OFFSET) != 0;
  }

  public void moving(boolean moving) {
    if (moving) {
      beginChange();
    }
    Words.release(bytes, MOVING_OFFSET, moving ? 1 : 0);
  }

  public boolean pending() {
    return Words.acquire(bytes, PENDING_OFFSET) != 0;
  }

  public void pending(boolean pending) {
    Words.release(bytes, PENDING_OFFSET, pending ? 1 : 0);
  }

  public long budget() {
    long word = Words.acquire(bytes, BUDGET_OFFSET);
    return CheckedWord.isSound(word) ? CheckedWord.value(word) : DEFAULT_BUDGET;
  }

  public void budget(long budget) {
    Words.release(bytes, BUDGET_OFFSET, CheckedWord.of(budget));
  }

  public int nextSegment() {
    return (int) CheckedWord.value(Words.acquire(bytes, NEXT_SEGMENT_OFFSET));
  }

  public void nextSegment(int number) {
    Words.release(bytes, NEXT_SEGMENT_OFFSET, CheckedWord.of(number));
  }

  public long claimed() {
    return bytes.getLong(CLAIMED_OFFSET);
  }

  public void countClaim() {
    bytes.putLong(CLAIMED_OFFSET, claimed() + 1);
  }

  public long changeCount() {
    return changeCount(bytes);
  }

  public static long changeCount(ByteBuffer bytes) {
    return Words.acquire(bytes, CHANGE_COUNT_OFFSET);
  }

  /** Comes before any store that makes a resident entry stale. */
  public void beginChange() {
    Words.release(bytes, CHANGE_COUNT_OFFSET, changeCount() | 1);
  }

  /** Also ends a change whose writer died. */
  public void endChange() {
    if ((changeCount() & 1) != 0) {
      Words.release(bytes, CHANGE_COUNT_OFFSET, changeCount() + 1);
    }
  }
}
