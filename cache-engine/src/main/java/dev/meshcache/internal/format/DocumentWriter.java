package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.RecordData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Writes a {@link Document} and collects its records. {@link DocumentReader} reads its values back.
 */
public final class DocumentWriter {
  private final Scratch scratch = Scratch.onHeap();
  private final RecordTable records;
  private ByteBuffer bytes = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);

  /** Starts a document whose records are compressed as the flags say. */
  public DocumentWriter(boolean compressIndices, boolean compressElements) {
    records = new RecordTable(compressIndices, compressElements, scratch);
    for (int section = 0; section < Document.SECTIONS; section++) {
      i32(0);
    }
  }

  /** Writes a section: each of its items in turn, then their directory. */
  public void section(int section, int count, IntConsumer writeItem) {
    if (count == 0) {
      return;
    }
    int[] positions = new int[count];
    for (int i = 0; i < count; i++) {
      positions[i] = position();
      writeItem.accept(i);
    }
    beginDirectory(section);
    i32(count);
    for (int position : positions) {
      i32(position);
    }
  }

  /** Writes the last two sections, and returns the document with its records. */
  public EntryData finish(byte[] origin) {
    section(Document.ORIGIN, 1, only -> bytes(origin));
    beginDirectory(Document.RECORDS);
    List<RecordData> stored = records.write(this);
    return new EntryData(bytes.flip(), stored);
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

  <T> DocumentWriter list(List<T> items, Consumer<T> writeItem) {
    count(items.size());
    items.forEach(writeItem);
    return this;
  }

  private ByteBuffer room(int size) {
    if (bytes.remaining() < size) {
      int needed = Math.addExact(bytes.position(), size);
      int capacity = Math.max(needed, bytes.capacity() * 2);
      bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
    }
    return bytes;
  }
}
