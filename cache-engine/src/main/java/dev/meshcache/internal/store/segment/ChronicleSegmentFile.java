package dev.meshcache.internal.store.segment;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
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
  /** From here on, one system call costs less than the page faults of a copy. */
  private static final int SYSTEM_CALL_BYTES = 1 << 17;

  private final ChronicleMap<Long, byte[]> map;
  private final Path path;
  private final long baseAddress;
  private final int indexBytes;
  private final PositionalFile file;
  // Chronicle's own mapping, which must not be touched once the map is closed. Through a second one
  // each page would fault twice, and stay mapped while it is forced, which stalls every core for
  // it.
  private final ByteBuffer view;
  private final Blank blank = new Blank();
  private Room free;
  private int usedBytes;

  ChronicleSegmentFile(ChronicleMap<Long, byte[]> map, Path path, Room free, int usedBytes)
      throws IOException {
    VanillaChronicleHash<?, ?, ?, ?> layout = (VanillaChronicleHash<?, ?, ?, ?>) map;
    this.map = map;
    this.path = path;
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
      this.view =
          BytesStore.wrap(baseAddress, layout.sizeInBytesWithoutTiers())
              .toTemporaryDirectByteBuffer();
      this.file = new PositionalFile(path);
    } catch (IOException | RuntimeException e) {
      map.close();
      throw e;
    }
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
  public int place(long hash, int length, IntPredicate same, boolean add) {
    // A value that differs keeps its key, and the new one takes the next.
    for (long key = hash; ; key++) {
      try (ExternalMapQueryContext<Long, byte[], ?> context = map.queryContext(key)) {
        context.updateLock().lock();
        MapEntry<Long, byte[]> present = context.entry();
        if (present == null) {
          return add ? insert(context, length) : -1;
        }
        Data<byte[]> stored = present.value();
        if (stored.size() == length) {
          int offset = offsetOf(stored.bytes().addressForRead(stored.offset()));
          if (same.test(offset)) {
            return offset;
          }
        }
      }
    }
  }

  @Override
  public ByteBuffer view() {
    return view;
  }

  /** Chronicle's own copy moves eight bytes at a time, and only under its lock. */
  @Override
  public void write(List<Value> values) throws IOException {
    for (Value value : values) {
      ByteBuffer bytes = value.bytes();
      if (bytes.capacity() >= SYSTEM_CALL_BYTES && bytes.isDirect()) {
        file.write(bytes.slice(0, bytes.capacity()), value.offset());
      } else {
        Slices.copy(bytes, 0, view, value.offset(), bytes.capacity());
      }
    }
  }

  private int insert(ExternalMapQueryContext<Long, byte[], ?> context, int length) {
    blank.length = length;
    context.insert(requireNonNull(context.absentEntry()), blank);
    Room taken = Room.ofValue(length);
    free = free.minus(taken);
    usedBytes += (int) taken.bytes();
    if (length >= SYSTEM_CALL_BYTES) {
      pageIn(blank.offset + taken.bytes() - Location.ALIGNMENT);
    }
    return blank.offset;
  }

  /**
   * Chronicle will put the next key here through its mapping. If the page were absent, that fault
   * would also zero a megabyte around it, which a large value is about to overwrite.
   */
  private void pageIn(long position) {
    try {
      file.read(Math.min(position, view.capacity() - 1), 1);
    } catch (IOException unreadable) {
      // The write will report it.
    }
  }

  private int offsetOf(long address) {
    long offset = address - baseAddress;
    if (offset < indexBytes || offset > view.capacity() || offset % Location.ALIGNMENT != 0) {
      throw new IllegalStateException("Chronicle placed a value at byte " + offset);
    }
    return (int) offset;
  }

  @Override
  public Fill seal() throws IOException {
    map.close();
    int freeBytes = (int) free.bytes();
    int freeRecords = (int) free.records();
    try (OwnedBuffer mapping = OwnedBuffer.map(path, false)) {
      ByteBuffer closed = mapping.bytes();
      return new Fill(
          usedBytes,
          freeBytes,
          freeRecords,
          indexBytes,
          Fill.checksum(closed, indexBytes, closed.capacity(), usedBytes, freeBytes, freeRecords));
    }
  }

  @Override
  public Fill sealForPack() throws IOException {
    long pages = OS.pageAlign(view.capacity());
    map.close();
    file.setLength(pages);
    return seal();
  }

  /**
   * Only Linux forces what was written through a mapping along with the file. Chronicle's own is
   * gone by now, and another reaches the same pages.
   */
  @Override
  public void force() throws IOException {
    try (OwnedBuffer mapping = OwnedBuffer.map(path, true)) {
      ((MappedByteBuffer) mapping.bytes()).force();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    file.force();
  }

  @Override
  public void close() throws IOException {
    map.close();
    file.close();
  }

  /** A value that is given its place in the mapping, and writes nothing there yet. */
  private final class Blank extends AbstractData<byte[]> {
    int length;
    int offset;

    @Override
    public long size() {
      return length;
    }

    @Override
    @SuppressWarnings("rawtypes") // As Chronicle declares it.
    public void writeTo(RandomDataOutput target, long targetOffset) {
      offset = offsetOf(target.addressForWrite(targetOffset));
      CrashPoints.reach("record reserved");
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
