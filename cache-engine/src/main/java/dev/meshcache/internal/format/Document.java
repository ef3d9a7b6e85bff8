package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.codec.Codec;
import dev.meshcache.internal.codec.LazyStream;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * The description of a model: everything but its streams and images. Any item can be decoded
 * without reading the others. Little-endian; positions count from the document's start.
 *
 * <pre>
 * 0  u32[13 or 15]  position of each section's directory, or 0 if it is empty
 *    directory:     u32 count, then the position of each item
 *    record item:   u64 content ID, u32 decoded bytes, u8 codec, u8 zero, u16 element bytes
 *    origin item:   a count, and that many of the loader's bytes
 * </pre>
 *
 * Only an entry with derived data has the last two sections.
 *
 * <p>Record item i describes the entry's record i, and these items follow their count directly. The
 * content ID is that of the decoded bytes. Codec 0 is plain and has 0 element bytes; {@link
 * dev.meshcache.internal.codec.Codec} lists the others.
 */
public final class Document {
  public static final int RECORDS = 0;
  public static final int MESHES = 1;
  public static final int NODES = 2;
  public static final int SCENES = 3;
  public static final int MATERIALS = 4;
  public static final int TEXTURES = 5;
  public static final int SAMPLERS = 6;
  public static final int IMAGES = 7;
  public static final int SKINS = 8;
  public static final int ANIMATIONS = 9;
  public static final int CAMERAS = 10;
  public static final int INFO = 11;
  static final int ORIGIN = 12;
  public static final int ATTACHMENTS = 13;
  public static final int TREES = 14;
  public static final int SECTIONS = 15;
  static final int SECTIONS_WITHOUT_DERIVED_DATA = 13;

  static final int RAW = 0;

  private static final int RECORD_ITEM_BYTES = 16;
  private static final int DECODED_BYTES_OFFSET = 8;
  private static final int CODEC_OFFSET = 12;
  private static final int ELEMENT_BYTES_OFFSET = 14;

  private final Entry entry;
  private final ByteBuffer bytes;
  private final int start;
  private final StoreFailure.Translator translator;

  /** {@code translator} makes what a record throws if it cannot be decoded. */
  public Document(Entry entry, StoreFailure.Translator translator) {
    this.translator = translator;
    this.entry = entry;
    this.bytes = entry.documentBuffer();
    this.start = entry.documentOffset();
  }

  static void writeRecordItem(DocumentWriter out, RecordView record, int codec, int elementBytes) {
    out.i64(record.contentId()).i32(record.length()).i32(codec | (elementBytes << Short.SIZE));
  }

  public Entry entry() {
    return entry;
  }

  public ByteBuffer bytes() {
    return bytes;
  }

  int end() {
    return start + entry.documentLength();
  }

  public int count(int section) {
    int directory = directory(section);
    return directory == start
        ? 0
        : Objects.checkIndex(bytes.getInt(directory), entry.documentLength());
  }

  public DocumentReader item(int section, int index) {
    return readerAt(bytes.getInt(directory(section) + Integer.BYTES * (index + 1)));
  }

  DocumentReader readerAt(int position) {
    return new DocumentReader(this, offsetOf(position));
  }

  /** Returns where a position lies in {@link #bytes()}. */
  int offsetOf(int position) {
    return start + position;
  }

  /** Returns the loader's note of the model's sources: empty if there is none. */
  public byte[] origin() {
    return item(ORIGIN, 0).bytes();
  }

  public RecordView record(int index) {
    int at = directory(RECORDS) + Integer.BYTES + index * RECORD_ITEM_BYTES;
    ByteBuffer buffer = entry.recordBuffer(index);
    int offset = entry.recordOffset(index);
    int stored = entry.recordLength(index);
    long contentId = bytes.getLong(at);
    int codec = bytes.get(at + CODEC_OFFSET) & 0xFF;
    if (codec == RAW) {
      return new RecordView(buffer, offset, stored, contentId);
    }
    int elementBytes = bytes.getChar(at + ELEMENT_BYTES_OFFSET);
    int decoded = bytes.getInt(at + DECODED_BYTES_OFFSET);
    // Zstandard's own bytes bound its output too loosely. A texture's size bounds it.
    boolean allowed =
        codec == Codec.ZSTANDARD.ordinal()
            ? entry.isTexture() || (entry.hasDerivedData() && decoded / Codec.MAX_RATIO <= stored)
            : !entry.isTexture();
    if (!allowed) {
      throw new IllegalArgumentException("a record of this entry cannot have the codec " + codec);
    }
    return CompressedRecord.over(
        LazyStream.of(
            entry.mapping(), buffer, offset, stored, codec, elementBytes, decoded, contentId),
        contentId,
        translator);
  }

  /** Checks what checksums cannot: that the document lists its records, with their true hashes. */
  public void checkRecords() {
    if (count(RECORDS) != entry.recordCount()) {
      throw new IllegalArgumentException("it does not list its records");
    }
    if (count(ORIGIN) != 1) {
      throw new IllegalArgumentException("it has no origin");
    }
    origin();
    for (int i = 0; i < entry.recordCount(); i++) {
      RecordView record = record(i);
      if (record.contentId() != ContentHash.of(record.data(0), record.start(), record.length())) {
        throw new IllegalArgumentException("a record has the wrong content ID");
      }
    }
  }

  private int directory(int section) {
    if (section >= SECTIONS_WITHOUT_DERIVED_DATA && !entry.hasDerivedData()) {
      return start;
    }
    return start + bytes.getInt(start + section * Integer.BYTES);
  }
}
