package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.SharedMapping;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry whose parts are buffers of their own, as for a model that is in no store. */
public final class LooseEntry implements Entry {
  private final ByteBuffer document;
  private final ByteBuffer[] records;
  private final int[] crcs;
  private final List<Link> links;
  private final boolean texture;
  private @Nullable SharedMapping mapping;

  private LooseEntry(ByteBuffer document, int recordCount, List<Link> links, boolean texture) {
    this.document = document;
    this.links = links;
    this.texture = texture;
    this.records = new ByteBuffer[recordCount];
    this.crcs = new int[recordCount];
  }

  public static LooseEntry copyOf(EntryData data) {
    return copyOf(data, Scratch.direct());
  }

  /** Takes direct memory. */
  public static LooseEntry copyOf(EntryData data, Scratch memory) {
    LooseEntry entry =
        new LooseEntry(
            copy(data.document(), memory), data.records().size(), data.links(), data.texture());
    for (int i = 0; i < entry.records.length; i++) {
      entry.records[i] = copy(data.records().get(i).bytes(), memory);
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
            source.isTexture());
    entry.mapping = source.mapping();
    for (int i = 0; i < entry.records.length; i++) {
      ByteBuffer record =
          source.recordBuffer(i).slice(source.recordOffset(i), source.recordLength(i));
      entry.records[i] = record.order(ByteOrder.LITTLE_ENDIAN);
      entry.crcs[i] = source.recordCrc(i);
    }
    return entry;
  }

  private static ByteBuffer copy(ByteBuffer bytes, Scratch memory) {
    ByteBuffer copy = memory.allocate(bytes.limit()).put(0, bytes, 0, bytes.limit());
    return copy.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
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
  public List<Link> links() {
    return links;
  }
}
