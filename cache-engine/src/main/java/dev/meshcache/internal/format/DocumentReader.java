package dev.meshcache.internal.format;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A cursor over the values that {@link DocumentWriter} wrote. */
public final class DocumentReader {
  private final Document document;
  private final ByteBuffer bytes;
  private int at;
  private int lastRecord;

  DocumentReader(Document document, int at) {
    this.document = document;
    this.bytes = document.bytes();
    this.at = at;
  }

  public int position() {
    return at - document.offsetOf(0);
  }

  int u8() {
    return bytes.get(at++) & 0xFF;
  }

  boolean flag() {
    return u8() != 0;
  }

  float f32() {
    at += Float.BYTES;
    return bytes.getFloat(at - Float.BYTES);
  }

  int count() {
    int value = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      int next = u8();
      value |= (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IllegalArgumentException("a number is longer than 32 bits");
  }

  /** Reads the size of a list or text, which cannot exceed the bytes that are left. */
  int size() {
    int size = count();
    Objects.checkFromIndexSize(at, size, document.end());
    return size;
  }

  int reference() {
    return count() - 1;
  }

  byte[] bytes() {
    byte[] value = new byte[size()];
    bytes.get(at, value);
    at += value.length;
    return value;
  }

  String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  String name() {
    int common = reference();
    return common < 0 ? text() : CommonNames.ALL.get(common);
  }

  MetadataItem metadata() {
    return MetadataItem.read(this);
  }

  RecordView record() {
    lastRecord = count();
    return document.record(lastRecord);
  }

  /** Likewise, but makes one view of each record, which it notes by its index. */
  RecordView record(Map<Integer, RecordView> known) {
    int index = count();
    RecordView record = known.get(index);
    if (record == null) {
      record = document.record(index);
      known.put(index, record);
    }
    return record;
  }

  /** Returns the number of the record that {@link #record()} read last. */
  public int lastRecord() {
    return lastRecord;
  }

  List<Float> floats() {
    Float[] values = new Float[size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = f32();
    }
    return List.of(values);
  }

  List<Integer> counts() {
    Integer[] values = new Integer[size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = count();
    }
    return List.of(values);
  }

  List<String> texts() {
    String[] values = new String[size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = text();
    }
    return List.of(values);
  }
}
