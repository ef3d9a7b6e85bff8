package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.RecordData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Writes a {@link Document} and collects its records. {@link DocumentReader} reads its values back.
 */
public final class DocumentWriter {
  private final Scratch scratch = Scratch.forJob();
  private final RecordTable records;
  private final boolean derived;
  private ByteBuffer bytes = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);

  private int[] positions = new int[8];
  private int items;

  /** Starts a document whose records are compressed as the first two flags say. */
  public DocumentWriter(boolean compressIndices, boolean compressElements, boolean derived) {
    records = new RecordTable(compressIndices, compressElements, scratch);
    this.derived = derived;
    int sections = derived ? Document.SECTIONS : Document.SECTIONS_WITHOUT_DERIVED_DATA;
    for (int section = 0; section < sections; section++) {
      i32(0);
    }
  }

  /** Starts the next item of a section, which the caller then writes. */
  public DocumentWriter item() {
    if (items == positions.length) {
      positions = Arrays.copyOf(positions, 2 * items);
    }
    positions[items++] = position();
    return this;
  }

  /** Writes the directory of the items since the last section. */
  public void endSection(int section) {
    if (items > 0) {
      beginDirectory(section);
      i32(items);
      for (int i = 0; i < items; i++) {
        i32(positions[i]);
      }
      items = 0;
    }
  }

  /** Writes the last two sections, and returns the document with its records. */
  public EntryData finish(byte[] origin, List<Link> links) {
    item().bytes(origin).endSection(Document.ORIGIN);
    beginDirectory(Document.RECORDS);
    List<RecordData> stored = records.write(this);
    return new EntryData(bytes.flip(), stored, List.copyOf(links), false, derived);
  }

  /** Returns memory for records that have to be laid out anew. */
  public Scratch scratch() {
    return scratch;
  }

  RecordTable records() {
    return records;
  }

  int position() {
    return bytes.position();
  }

  private void beginDirectory(int section) {
    bytes.putInt(section * Integer.BYTES, position());
  }

  DocumentWriter u8(int value) {
    room(1).put((byte) value);
    return this;
  }

  DocumentWriter flag(boolean value) {
    return u8(value ? 1 : 0);
  }

  DocumentWriter i32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  DocumentWriter i64(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  DocumentWriter f32(float value) {
    return i32(Float.floatToRawIntBits(value));
  }

  /** Writes an unsigned LEB128 number. */
  DocumentWriter count(int value) {
    int rest = value;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      u8(rest | 0x80);
    }
    return u8(rest);
  }

  /** Writes the index of an item, or -1. */
  DocumentWriter reference(int index) {
    return count(index + 1);
  }

  DocumentWriter bytes(byte[] value) {
    count(value.length).room(value.length).put(value);
    return this;
  }

  DocumentWriter text(String value) {
    return bytes(value.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes text that is likely to be one of the {@link CommonNames}. */
  DocumentWriter name(String value) {
    int common = CommonNames.ALL.indexOf(value);
    reference(common);
    return common < 0 ? text(value) : this;
  }

  DocumentWriter metadata(MetadataItem metadata) {
    metadata.write(this);
    return this;
  }

  DocumentWriter floats(List<Float> values) {
    count(values.size());
    for (int i = 0; i < values.size(); i++) {
      f32(values.get(i));
    }
    return this;
  }

  DocumentWriter counts(List<Integer> values) {
    count(values.size());
    for (int i = 0; i < values.size(); i++) {
      count(values.get(i));
    }
    return this;
  }

  DocumentWriter texts(List<String> values) {
    count(values.size());
    for (int i = 0; i < values.size(); i++) {
      text(values.get(i));
    }
    return this;
  }

  private ByteBuffer room(int size) {
    if (bytes.remaining() < size) {
      int needed = Math.addExact(bytes.position(), size);
      int capacity = Math.max(needed, bytes.capacity() * 2);
      bytes =
          Slices.append(bytes.flip(), ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN));
    }
    return bytes;
  }
}
