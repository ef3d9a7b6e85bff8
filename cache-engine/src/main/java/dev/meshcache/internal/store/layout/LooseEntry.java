package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.DirectMemory;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry whose parts are buffers of their own, as for a model that is in no store. */
public final class LooseEntry implements Entry {
  private final ByteBuffer document;
  private final ByteBuffer[] records;
  private final int[] crcs;
  private final List<Link> links;
  private final boolean texture;
  private final boolean derived;
  private @Nullable SharedMapping mapping;

  private LooseEntry(
      ByteBuffer document, int recordCount, List<Link> links, boolean texture, boolean derived) {
    this.document = document;
    this.links = links;
    this.texture = texture;
    this.derived = derived;
    this.records = new ByteBuffer[recordCount];
    this.crcs = new int[recordCount];
  }

  /** Returns a copy that a user may hold. */
  public static LooseEntry copyOf(EntryData data) {
    return copyOf(data, false);
  }

  /** Returns a copy that ends with this thread's {@link ScratchJob}. */
  public static LooseEntry copyForJob(EntryData data) {
    return copyOf(data, true);
  }

  private static LooseEntry copyOf(EntryData data, boolean forJob) {
    List<ByteBuffer> parts = new ArrayList<>(List.of(data.document()));
    long left = DirectMemory.align(data.document().limit());
    for (RecordData record : data.records()) {
      parts.add(record.bytes());
      left += DirectMemory.align(record.bytes().limit());
    }
    ByteBuffer room = null;
    for (int i = 0; i < parts.size(); i++) {
      int size = parts.get(i).limit();
      if (room == null || room.remaining() < size) {
        int wanted = left > Scratch.MAX_BYTES ? DirectMemory.align(size) : (int) left;
        room = forJob ? ScratchJob.direct(wanted) : DirectMemory.allocate(wanted);
      }
      ByteBuffer copy = Slices.copy(parts.get(i), 0, DirectMemory.cut(room, size), 0, size);
      parts.set(i, copy.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN));
      left -= DirectMemory.align(size);
    }
    LooseEntry entry =
        new LooseEntry(
            parts.get(0), data.records().size(), data.links(), data.texture(), data.derived());
    for (int i = 0; i < entry.records.length; i++) {
      entry.records[i] = parts.get(i + 1);
      entry.crcs[i] = data.records().get(i).crc();
    }
    return entry;
  }

  /** Returns the same bytes, cut out so that no read can stray into their neighbours. */
  public static LooseEntry fenced(Entry source) {
    ByteBuffer document =
        source.documentBuffer().slice(source.documentOffset(), source.documentLength());
    LooseEntry entry =
        new LooseEntry(
            document.order(ByteOrder.LITTLE_ENDIAN),
            source.recordCount(),
            source.links(),
            source.isTexture(),
            source.hasDerivedData());
    entry.mapping = source.mapping();
    for (int i = 0; i < entry.records.length; i++) {
      ByteBuffer record =
          source.recordBuffer(i).slice(source.recordOffset(i), source.recordLength(i));
      entry.records[i] = record.order(ByteOrder.LITTLE_ENDIAN);
      entry.crcs[i] = source.recordCrc(i);
    }
    return entry;
  }

  @Override
  public @Nullable SharedMapping mapping() {
    return mapping;
  }

  @Override
  public ByteBuffer documentBuffer() {
    return document;
  }

  @Override
  public int documentOffset() {
    return 0;
  }

  @Override
  public int documentLength() {
    return document.capacity();
  }

  @Override
  public int recordCount() {
    return records.length;
  }

  @Override
  public ByteBuffer recordBuffer(int index) {
    return records[index];
  }

  @Override
  public int recordOffset(int index) {
    return 0;
  }

  @Override
  public int recordLength(int index) {
    return records[index].capacity();
  }

  @Override
  public int recordCrc(int index) {
    return crcs[index];
  }

  @Override
  public boolean isTexture() {
    return texture;
  }

  @Override
  public boolean hasDerivedData() {
    return derived;
  }

  @Override
  public List<Link> links() {
    return links;
  }
}
