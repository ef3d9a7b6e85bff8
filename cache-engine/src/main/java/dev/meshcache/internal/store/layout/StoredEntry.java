package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * An entry in a segment or bundle. It holds the checksum of every record that it points to, so a
 * record that is whole but in the wrong place fails too.
 *
 * <pre>
 *  0  u32  "MCEN"
 *  4  u32  format version
 *  8  u32  the low half of the XXH64 of bytes 12 to 27
 * 12  u32  CRC32C from byte 16 to the end of the document
 * 16  u32  key bytes
 * 20  u32  record count
 * 24  u32  document bytes
 * 28       the key in UTF-8
 *          per record: u32 offset in the segment, u32 length, u32 CRC32C
 *          the document
 * </pre>
 */
public final class StoredEntry implements Entry {
  private static final int MAGIC = 0x4E45434D;
  private static final int VERSION_OFFSET = 4;
  private static final int HEAD_CHECK_OFFSET = 8;
  private static final int BODY_CRC_OFFSET = 12;
  private static final int KEY_BYTES_OFFSET = 16;
  private static final int RECORDS_OFFSET = 20;
  private static final int DOCUMENT_BYTES_OFFSET = 24;
  private static final int KEY_OFFSET = 28;
  private static final int ROW_BYTES = 12;
  private static final int ROW_LENGTH_OFFSET = 4;
  private static final int ROW_CRC_OFFSET = 8;

  public final long location;
  public final long keyHash;

  private final ByteBuffer segment;
  private final int at;
  private final int tableAt;
  private final int records;
  private final int documentBytes;

  /** Checks the head, which takes the same time for a model of any size. */
  public StoredEntry(ByteBuffer segment, int at, long location, long keyHash) {
    this.segment = segment;
    this.at = at;
    this.location = location;
    this.keyHash = keyHash;
    if (at < 0 || at > segment.capacity() - KEY_OFFSET || segment.getInt(at) != MAGIC) {
      throw StoreFailure.damaged("no entry starts at byte " + at + " of " + segment.capacity());
    }
    if (segment.getInt(at + VERSION_OFFSET) != FormatVersion.CURRENT) {
      throw StoreFailure.version("the entry at byte " + at, segment.getInt(at + VERSION_OFFSET));
    }
    int keyBytes = segment.getInt(at + KEY_BYTES_OFFSET);
    this.records = segment.getInt(at + RECORDS_OFFSET);
    this.documentBytes = segment.getInt(at + DOCUMENT_BYTES_OFFSET);
    if ((keyBytes | records | documentBytes) < 0
        || at + size(keyBytes, records, documentBytes) > segment.capacity()) {
      throw StoreFailure.damaged("the entry at byte " + at + " runs past the end of the file");
    }
    this.tableAt = at + KEY_OFFSET + keyBytes;
    if (segment.getInt(at + HEAD_CHECK_OFFSET) != headCheck(segment, at)) {
      throw StoreFailure.damaged("the entry at byte " + at + " has a damaged header");
    }
  }

  /** Starting CRC32C costs a quarter of a restore that checks nothing else. */
  private static int headCheck(ByteBuffer bytes, int at) {
    return (int) ContentHash.of(bytes, at + BODY_CRC_OFFSET, KEY_OFFSET - BODY_CRC_OFFSET);
  }

  private static long size(int keyBytes, int records, int documentBytes) {
    return (long) KEY_OFFSET + keyBytes + (long) records * ROW_BYTES + documentBytes;
  }

  public static long size(byte[] key, EntryData data) {
    return size(key.length, data.records().size(), data.document().limit());
  }

  /** Returns the bytes of an entry whose records lie at these offsets. */
  public static ByteBuffer encode(byte[] key, EntryData data, int[] offsets) {
    ByteBuffer document = data.document();
    ByteBuffer out = ByteBuffer.allocate((int) size(key, data)).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(MAGIC).putInt(FormatVersion.CURRENT).putLong(0);
    out.putInt(key.length).putInt(offsets.length).putInt(document.limit()).put(key);

    for (int i = 0; i < offsets.length; i++) {
      RecordData record = data.records().get(i);
      out.putInt(offsets[i]).putInt(record.length()).putInt(record.crc());
    }
    out.put(out.position(), document, 0, document.limit()).clear();
    out.putInt(
        BODY_CRC_OFFSET, Checksum.of(out, KEY_BYTES_OFFSET, out.capacity() - KEY_BYTES_OFFSET));
    return out.putInt(HEAD_CHECK_OFFSET, headCheck(out, 0));
  }

  /** Checks the key, the record table and the document. */
  public void checkBody() {
    check(
        "description",
        at + KEY_BYTES_OFFSET,
        length() - KEY_BYTES_OFFSET,
        segment.getInt(at + BODY_CRC_OFFSET));
  }

  /** Checks every byte of the model, which also pages it in. */
  public void checkAll() {
    checkBody();
    for (int i = 0; i < records; i++) {
      check("record", recordOffset(i), recordLength(i), recordCrc(i));
    }
  }

  private void check(String what, int offset, int length, int expected) {
    if ((offset | length) < 0 || offset > segment.capacity() - length) {
      throw StoreFailure.damaged(
          "the " + what + " at byte " + offset + " runs past the end of the file");
    }
    int actual = Checksum.of(segment, offset, length);
    if (actual != expected) {
      throw StoreFailure.damaged(
          "the "
              + what
              + " at byte "
              + offset
              + " has checksum "
              + Integer.toHexString(actual)
              + ", not "
              + Integer.toHexString(expected));
    }
  }

  public boolean hasKey(byte[] key) {
    int from = at + KEY_OFFSET;
    if (key.length != tableAt - from) {
      return false;
    }
    ByteBuffer wanted = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
    long difference = 0;
    int i = 0;
    for (; i + Long.BYTES <= key.length; i += Long.BYTES) {
      difference |= wanted.getLong(i) ^ segment.getLong(from + i);
    }
    for (; i < key.length; i++) {
      difference |= key[i] ^ segment.get(from + i);
    }
    return difference == 0;
  }

  public byte[] keyBytes() {
    byte[] key = new byte[tableAt - at - KEY_OFFSET];
    segment.get(at + KEY_OFFSET, key);
    return key;
  }

  public String key() {
    return new String(keyBytes(), StandardCharsets.UTF_8);
  }

  /** Returns the size of the entry itself, without the records that it points to. */
  public int length() {
    return documentOffset() + documentBytes - at;
  }

  @Override
  public ByteBuffer documentBuffer() {
    return segment;
  }

  @Override
  public int documentOffset() {
    return tableAt + records * ROW_BYTES;
  }

  @Override
  public int documentLength() {
    return documentBytes;
  }

  @Override
  public int recordCount() {
    return records;
  }

  @Override
  public ByteBuffer recordBuffer(int index) {
    return segment;
  }

  @Override
  public int recordOffset(int index) {
    return segment.getInt(row(index));
  }

  @Override
  public int recordLength(int index) {
    return segment.getInt(row(index) + ROW_LENGTH_OFFSET);
  }

  @Override
  public int recordCrc(int index) {
    return segment.getInt(row(index) + ROW_CRC_OFFSET);
  }

  private int row(int index) {
    return tableAt + Objects.checkIndex(index, records) * ROW_BYTES;
  }
}
