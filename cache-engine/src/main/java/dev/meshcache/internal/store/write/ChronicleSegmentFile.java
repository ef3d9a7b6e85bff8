package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.bytes.RandomDataOutput;
import net.openhft.chronicle.core.OS;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.impl.VanillaChronicleHash;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import net.openhft.chronicle.map.MapEntry;
import org.jspecify.annotations.Nullable;

/**
 * A segment as a Chronicle Map from content hash to record. With one tier and aligned chunks its
 * values never move. It may run in a class loader of its own, so it uses only public members of the
 * engine.
 */
final class ChronicleSegmentFile implements SegmentFile {
  private final ChronicleMap<Long, byte[]> map;
  private final long baseAddress;
  private final int indexBytes;
  private final FileChannel channel;
  private final ByteBuffer view;
  private final Value value = new Value();
  private Room free;
  private int usedBytes;

  ChronicleSegmentFile(ChronicleMap<Long, byte[]> map, Path path, Room free, int usedBytes)
      throws IOException {
    VanillaChronicleHash<?, ?, ?, ?> layout = (VanillaChronicleHash<?, ?, ?, ?>) map;
    this.map = map;
    this.free = free;
    this.usedBytes = usedBytes;
    this.baseAddress = layout.bsAddress();
    this.indexBytes =
        (int)
            (layout.segmentBaseAddr(0)
                - baseAddress
                + layout.tierHashLookupOuterSize
                + VanillaChronicleHash.TIER_COUNTERS_AREA_SIZE
                + layout.tierFreeListOuterSize);
    try {
      if (!OS.isLinux() && usedBytes == 0) {
        Mappings.fill(path, indexBytes, Files.size(path));
      }
      this.view = Mappings.map(path, true);
      this.channel = FileChannel.open(path, StandardOpenOption.WRITE);
    } catch (IOException | RuntimeException e) {
      map.close();
      throw e;
    }
  }

  /** The checksum also covers the file's length and the row's own counts. */
  static int sealOf(ByteBuffer file, int indexBytes, int... counts) {
    ByteBuffer tail =
        ByteBuffer.allocate(Integer.BYTES * (counts.length + 1)).order(ByteOrder.LITTLE_ENDIAN);
    tail.asIntBuffer().put(file.capacity()).put(counts);
    return Checksum.of(file, 0, indexBytes) ^ Checksum.of(tail, 0, tail.capacity());
  }

  @Override
  public Room free() {
    return free;
  }

  @Override
  public int usedBytes() {
    return usedBytes;
  }

  @Override
  public boolean fits(byte[] key, EntryData data) {
    Room need = Room.of(key, data);
    for (int i = 0; !free.holds(need) && i < data.records().size(); i++) {
      RecordData record = data.records().get(i);
      if (record.length() > 0 && place(record.bytes(), record.hash(), false) > 0) {
        need = need.minus(Room.ofValue(record.length()));
      }
    }
    return free.holds(need);
  }

  @Override
  public int append(byte[] key, EntryData data) {
    int[] offsets = new int[data.records().size()];
    for (int i = 0; i < offsets.length; i++) {
      RecordData record = data.records().get(i);
      offsets[i] = record.length() == 0 ? 0 : place(record.bytes(), record.hash(), true);
    }
    CrashPoints.reach("records written");
    ByteBuffer entry = StoredEntry.encode(key, data, offsets);
    return place(entry, ContentHash.of(entry, 0, entry.capacity()), true);
  }

  /** Returns the offset of these very bytes. If they are not here, adds them or returns -1. */
  private int place(ByteBuffer bytes, long hash, boolean add) {
    // A record that differs, by collision or by damage, stays; the new one takes the next key.
    for (long key = hash; ; key++) {
      try (ExternalMapQueryContext<Long, byte[], ?> context = map.queryContext(key)) {
        context.updateLock().lock();
        MapEntry<Long, byte[]> present = context.entry();
        if (present == null) {
          return add ? insert(context, bytes) : -1;
        }
        Data<byte[]> stored = present.value();
        if (stored.size() == bytes.capacity()) {
          int offset = offsetOf(stored.bytes().addressForRead(stored.offset()));
          if (view.slice(offset, bytes.capacity()).equals(bytes.slice(0, bytes.capacity()))) {
            return offset;
          }
        }
      }
    }
  }

  private int insert(ExternalMapQueryContext<Long, byte[], ?> context, ByteBuffer bytes) {
    value.source = bytes;
    try {
      context.insert(requireNonNull(context.absentEntry()), value);
    } finally {
      value.source = view;
    }
    Room taken = Room.ofValue(bytes.capacity());
    free = free.minus(taken);
    usedBytes += (int) taken.bytes();
    return value.offset;
  }

  private int offsetOf(long address) {
    long offset = address - baseAddress;
    if (offset < indexBytes || offset > view.capacity() || offset % Location.ALIGNMENT != 0) {
      throw new IllegalStateException("Chronicle placed a value at byte " + offset);
    }
    return (int) offset;
  }

  @Override
  public Fill seal() {
    map.close();
    int freeBytes = (int) free.bytes();
    int freeRecords = (int) free.records();
    return new Fill(
        usedBytes,
        freeBytes,
        freeRecords,
        indexBytes,
        sealOf(view, indexBytes, usedBytes, freeBytes, freeRecords));
  }

  @Override
  public void force() throws IOException {
    channel.force(false);
  }

  @Override
  public void close() throws IOException {
    map.close();
    channel.close();
  }

  /** A value that copies itself into the mapping, and learns its offset there. */
  private final class Value extends AbstractData<byte[]> {
    ByteBuffer source = ByteBuffer.allocate(0);
    int offset;

    @Override
    public long size() {
      return source.capacity();
    }

    @Override
    @SuppressWarnings("rawtypes") // As Chronicle declares it.
    public void writeTo(RandomDataOutput target, long targetOffset) {
      offset = offsetOf(target.addressForWrite(targetOffset));
      CrashPoints.reach("record reserved");
      // Chronicle's own copy moves eight bytes at a time.
      view.put(offset, source, 0, source.capacity());
    }

    @Override
    public RandomDataInput bytes() {
      return BytesStore.empty();
    }

    @Override
    public long offset() {
      return 0;
    }

    @Override
    public byte[] get() {
      throw new UnsupportedOperationException("the value is only written");
    }

    @Override
    public byte[] getUsing(byte @Nullable [] using) {
      return get();
    }
  }
}
