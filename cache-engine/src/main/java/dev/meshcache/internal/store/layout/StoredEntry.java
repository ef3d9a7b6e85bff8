package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entry in a segment or bundle. It holds the checksum of every record that it points to, so a
 * record that is whole but in the wrong place fails too.
 *
 * <pre>
 *  0  u32  "MCEN"
 *  4  u32  format version
 *  8  u32  the low half of the XXH64 of byte 12 to the key
 * 12  u32  CRC32C from byte 16 to the end of the document
 * 16  u32  key bytes
 * 20  u32  record count
 * 24  u32  document bytes
 * 28  u32  from version 5: bytes of links
 * 32  u32  from version 5: 0 for a model, 1 for a texture; in version 6, always 2
 *          the key in UTF-8
 *          per record: u32 offset in the segment, u32 length, u32 CRC32C
 *          from version 5: the {@link LinkTable}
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
  private static final int HEAD_BYTES = 28;
  private static final int LINK_BYTES_OFFSET = 28;
  private static final int KIND_OFFSET = 32;
  private static final int MODEL = 0;
  private static final int TEXTURE = 1;
  private static final int DERIVED = 2;
  private static final int LINKED_HEAD_BYTES = 36;
  private static final int ROW_BYTES = 12;
  private static final int ROW_LENGTH_OFFSET = 4;
  private static final int ROW_CRC_OFFSET = 8;

  public final long location;
  public final long keyHash;

  /** The loader's stamp of this entry, where the catalog would not take it. Only a hint. */
  public long unsavedStamp;

  private final @Nullable SharedMapping mapping;
  private final ByteBuffer segment;
  private final int at;
  private final int tableAt;
  private final int records;
  private final int documentAt;
  private final int documentBytes;
  // Set at most once, before the entry is handed out.
  private @Nullable List<Link> resolved;

  /** Checks the head, which takes the same time for a model of any size. */
  public StoredEntry(SharedMapping segment, int at, long location, long keyHash) {
    this(segment, segment.bytes, at, location, keyHash);
  }

  /** Likewise, in memory that only the collector frees. */
  public StoredEntry(ByteBuffer segment, int at, long location, long keyHash) {
    this(null, segment, at, location, keyHash);
  }

  private StoredEntry(
      @Nullable SharedMapping mapping, ByteBuffer segment, int at, long location, long keyHash) {
    this.mapping = mapping;
    this.segment = segment;
    this.at = at;
    this.location = location;
    this.keyHash = keyHash;
    if (at < 0 || at > segment.capacity() - HEAD_BYTES || segment.getInt(at) != MAGIC) {
      throw StoreFailure.damaged("no entry starts at byte " + at + " of " + segment.capacity());
    }
    int version = segment.getInt(at + VERSION_OFFSET);
    if (version < FormatVersion.CURRENT || version > FormatVersion.DERIVED_ENTRY) {
      throw StoreFailure.version(
          "the entry at byte " + at,
          version,
          FormatVersion.CURRENT + " to " + FormatVersion.DERIVED_ENTRY);
    }
    int headBytes = headBytes(segment, at);
    int keyBytes = segment.getInt(at + KEY_BYTES_OFFSET);
    this.records = segment.getInt(at + RECORDS_OFFSET);
    this.documentBytes = segment.getInt(at + DOCUMENT_BYTES_OFFSET);
    int linkBytes =
        headBytes == HEAD_BYTES || at > segment.capacity() - headBytes
            ? 0
            : segment.getInt(at + LINK_BYTES_OFFSET);
    long start = (long) at + headBytes + keyBytes + (long) records * ROW_BYTES + linkBytes;
    if ((keyBytes | records | linkBytes | documentBytes) < 0
        || start + documentBytes > segment.capacity()) {
      throw StoreFailure.damaged("the entry at byte " + at + " runs past the end of the file");
    }
    this.tableAt = at + headBytes + keyBytes;
    this.documentAt = (int) start;
    if (segment.getInt(at + HEAD_CHECK_OFFSET) != headCheck(segment, at)
        || hasDerivedData() != (kind() == DERIVED)) {
      throw StoreFailure.damaged("the entry at byte " + at + " has a damaged header");
    }
  }

  private static int headBytes(ByteBuffer bytes, int at) {
    return bytes.getInt(at + VERSION_OFFSET) == FormatVersion.CURRENT
        ? HEAD_BYTES
        : LINKED_HEAD_BYTES;
  }

  /**
   * Starting CRC32C costs a quarter of a restore that checks nothing else. The length or the kind
   * depends on the version, so one version cannot be taken for the other.
   */
  private static int headCheck(ByteBuffer bytes, int at) {
    return (int)
        ContentHash.of(bytes, at + BODY_CRC_OFFSET, headBytes(bytes, at) - BODY_CRC_OFFSET);
  }

  private int kind() {
    return headBytes(segment, at) == HEAD_BYTES ? MODEL : segment.getInt(at + KIND_OFFSET);
  }

  /** Returns the lowest version that can hold the entry, which the most releases read. */
  private static int version(EntryData data) {
    if (data.derived()) {
      return FormatVersion.DERIVED_ENTRY;
    }
    return data.texture() || !data.links().isEmpty()
        ? FormatVersion.LINKED_ENTRY
        : FormatVersion.CURRENT;
  }

  public static long size(byte[] key, EntryData data) {
    long head =
        version(data) == FormatVersion.CURRENT
            ? HEAD_BYTES
            : LINKED_HEAD_BYTES + LinkTable.size(data.links());
    return head + key.length + (long) data.records().size() * ROW_BYTES + data.document().limit();
  }

  /** Returns the bytes of an entry whose records lie at these offsets. */
  public static ByteBuffer encode(byte[] key, EntryData data, int[] offsets) {
    ByteBuffer document = data.document();
    boolean linked = version(data) != FormatVersion.CURRENT;
    ByteBuffer out = ByteBuffer.allocate((int) size(key, data)).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(MAGIC).putInt(version(data)).putLong(0);
    out.putInt(key.length).putInt(offsets.length).putInt(document.limit());
    if (linked) {
      out.putInt(LinkTable.size(data.links()));
      out.putInt(data.derived() ? DERIVED : data.texture() ? TEXTURE : MODEL);
    }
    out.put(key);
    for (int i = 0; i < offsets.length; i++) {
      RecordData record = data.records().get(i);
      out.putInt(offsets[i]).putInt(record.length()).putInt(record.crc());
    }
    if (linked) {
      LinkTable.write(data.links(), out);
    }
    Slices.copy(document, 0, out, out.position(), document.limit()).clear();
    out.putInt(
        BODY_CRC_OFFSET, Checksum.of(out, KEY_BYTES_OFFSET, out.capacity() - KEY_BYTES_OFFSET));
    return out.putInt(HEAD_CHECK_OFFSET, headCheck(out, 0));
  }

  /** Checks the key, the tables and the document. */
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
      checkRecord(recordOffset(i), recordLength(i), recordCrc(i));
    }
  }

  /** Checks one record, as this entry's table describes it. */
  public void checkRecord(int offset, int length, int crc) {
    check("record", offset, length, crc);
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
    int from = at + headBytes(segment, at);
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
    int from = at + headBytes(segment, at);
    byte[] key = new byte[tableAt - from];
    segment.get(from, key);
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
  public @Nullable SharedMapping mapping() {
    return mapping;
  }

  @Override
  public ByteBuffer documentBuffer() {
    return segment;
  }

  @Override
  public int documentOffset() {
    return documentAt;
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

  @Override
  public boolean isTexture() {
    return kind() == TEXTURE;
  }

  @Override
  public boolean hasDerivedData() {
    return segment.getInt(at + VERSION_OFFSET) == FormatVersion.DERIVED_ENTRY;
  }

  @Override
  public List<Link> links() {
    int from = tableAt + records * ROW_BYTES;
    if (from == documentAt) {
      return List.of();
    }
    return resolved != null ? resolved : LinkTable.read(segment, from, documentAt);
  }

  /** Gives this entry its own links again, now with their targets. */
  public void resolve(List<Link> links) {
    resolved = List.copyOf(links);
  }

  private int row(int index) {
    return tableAt + Objects.checkIndex(index, records) * ROW_BYTES;
  }
}
