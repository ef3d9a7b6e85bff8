package dev.meshcache.internal.store.pack;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.FormatVersion;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Entries and their records as self-contained bytes, for another process or machine. Equal records
 * are there once.
 *
 * <pre>
 *  0  u32  "MCBU"
 *  4  u32  format version
 *          records and {@link StoredEntry entries}, each on a 64-byte boundary
 *          u32 offset of each entry
 * -8  u32  entry count
 * -4  u32  CRC32C of the offsets and the count
 * </pre>
 */
public final class Bundle {
  private static final int MAGIC = 0x5542434D;
  private static final int HEAD_BYTES = 8;
  private static final int TAIL_BYTES = 8;

  private final WritableByteChannel out;
  private long position;

  private Bundle(WritableByteChannel out) {
    this.out = out;
  }

  public static void write(Map<String, Entry> entries, WritableByteChannel out) throws IOException {
    Bundle bundle = new Bundle(out);
    bundle.append(buffer(HEAD_BYTES).putInt(MAGIC).putInt(FormatVersion.CURRENT));
    ByteBuffer index = buffer(entries.size() * Integer.BYTES + TAIL_BYTES);
    Map<Long, Map.Entry<RecordData, Integer>> present = new HashMap<>();
    for (Map.Entry<String, Entry> entry : entries.entrySet()) {
      EntryData data = entry.getValue().toData();
      int[] offsets = new int[data.records().size()];
      for (int i = 0; i < offsets.length; i++) {
        RecordData record = data.records().get(i);
        Map.Entry<RecordData, Integer> twin = present.get(record.hash());
        offsets[i] =
            twin != null && Slices.equal(twin.getKey().bytes(), record.bytes())
                ? twin.getValue()
                : bundle.append(record.bytes());
        present.putIfAbsent(record.hash(), Map.entry(record, offsets[i]));
      }
      index.putInt(bundle.append(StoredEntry.encode(Key.encode(entry.getKey()), data, offsets)));
    }
    index.putInt(entries.size());
    bundle.append(index.putInt(Checksum.of(index, 0, index.position())));
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private int append(ByteBuffer bytes) throws IOException {
    send(buffer((int) -position & (Location.ALIGNMENT - 1)));
    int offset = (int) position;
    send(bytes);
    return offset;
  }

  private void send(ByteBuffer bytes) throws IOException {
    position += bytes.capacity();
    if (position > Scratch.MAX_BYTES) {
      throw new StoreFailure(StoreFailure.Reason.TOO_LARGE, "a bundle cannot be larger than 2 GiB");
    }
    ByteBuffer all = bytes.duplicate().clear();
    for (int done = 0; done < all.capacity(); ) {
      done += out.write(all.slice(done, Math.min(Slices.BYTES, all.capacity() - done)));
    }
  }

  /**
   * Returns the entries in a buffer's remaining bytes, with every checksum checked. They last no
   * longer than the buffer and this thread's {@link ScratchJob}.
   */
  public static List<StoredEntry> read(ByteBuffer source) {
    ByteBuffer bytes = aligned(source.slice()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    int tail = bytes.capacity() - TAIL_BYTES;
    if (tail < HEAD_BYTES || bytes.getInt(0) != MAGIC) {
      throw StoreFailure.damaged("these " + bytes.capacity() + " bytes are not a bundle");
    }
    if (bytes.getInt(Integer.BYTES) != FormatVersion.CURRENT) {
      throw StoreFailure.version("the bundle", bytes.getInt(Integer.BYTES));
    }
    int count = bytes.getInt(tail);
    int index = tail - count * Integer.BYTES;
    if (count < 0
        || count > tail / Location.ALIGNMENT
        || Checksum.of(bytes, index, tail + Integer.BYTES - index)
            != bytes.getInt(tail + Integer.BYTES)) {
      throw StoreFailure.damaged("the bundle is cut short, or its index fails its checksum");
    }
    List<StoredEntry> entries = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      StoredEntry entry =
          new StoredEntry(bytes, bytes.getInt(index + i * Integer.BYTES), Location.NONE, 0);
      entry.checkAll();
      entries.add(entry);
    }
    return entries;
  }

  private static ByteBuffer aligned(ByteBuffer bytes) {
    return bytes.isDirect() && bytes.alignmentOffset(0, Location.ALIGNMENT) == 0
        ? bytes
        : Slices.copy(bytes, 0, ScratchJob.direct(bytes.capacity()), 0, bytes.capacity());
  }
}
