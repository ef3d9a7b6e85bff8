package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.OwnedBuffer;
import dev.meshcache.internal.library.LibraryLoader;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Fill;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.core.OS;
import net.openhft.chronicle.hash.VanillaGlobalMutableState;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.values.ValueModel;
import net.openhft.compiler.CachedCompiler;
import net.openhft.compiler.CompilerUtils;
import net.openhft.compiler.MyJavaFileManager;
import org.jspecify.annotations.Nullable;

/** Makes and opens segments as Chronicle Maps. {@link ChronicleRuntime} starts it. */
public final class ChronicleSegmentFactory implements SegmentFactory {
  private static final int MIN_TABLE_SLOTS = 64;
  private static final int TABLE_SLOT_BYTES = 8;
  private static final int PADDING_BYTES = 512;
  private static final int USUAL_RECORD_BYTES = 1024;

  public ChronicleSegmentFactory() {
    if (ChronicleMap.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
      showJarsToCompiler();
    }
  }

  /**
   * Chronicle compiles one class against {@code java.class.path}. If its jars are not there, it
   * gives javac a few of its classes instead, which is too few for the javac of JDK 25.
   */
  private static void showJarsToCompiler() {
    List<File> jars = new ArrayList<>();
    for (Class<?> type :
        List.of(ChronicleMap.class, ValueModel.class, BytesStore.class, OS.class)) {
      File jar = LibraryLoader.jarOf(type);
      if (jar == null) {
        return;
      }
      jars.add(jar);
    }
    // This sets the override that is wrapped below, and is not repeated.
    ValueModel.acquire(VanillaGlobalMutableState.class);
    CachedCompiler compiler = CompilerUtils.CACHED_COMPILER;
    Function<StandardJavaFileManager, MyJavaFileManager> override = compiler.fileManagerOverride;
    compiler.setFileManagerOverride(
        files -> {
          try {
            // A user's own Chronicle may share this compiler, so its class path stays.
            List<File> path = new ArrayList<>(jars);
            files.getLocation(StandardLocation.CLASS_PATH).forEach(path::add);
            files.setLocation(StandardLocation.CLASS_PATH, path);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return override.apply(files);
        });
  }

  @Override
  public SegmentFile create(Path path, SegmentShape shape) throws IOException {
    Files.createDirectories(path.getParent());
    Files.createFile(path);
    return new ChronicleSegmentFile(
        builder(shape).createPersistedTo(path.toFile()), path, shape.room(), 0);
  }

  /**
   * Chronicle trusts its structures: one flipped bit could make it hang, or write over a live
   * record.
   */
  @Override
  public @Nullable SegmentFile adopt(Path path, Fill fill) throws IOException {
    // Chronicle would lengthen a pack's segment, or one from another system, past its row's size.
    if (!Files.isRegularFile(path) || Files.size(path) % fileUnit() != 0 || !matches(path, fill)) {
      return null;
    }
    Room free = free(fill);
    ChronicleMap<Long, byte[]> map = builder(exactly(free)).createPersistedTo(path.toFile());
    return new ChronicleSegmentFile(map, path, free, fill.usedBytes());
  }

  private static boolean matches(Path path, Fill fill) throws IOException {
    try (OwnedBuffer mapping = OwnedBuffer.map(path, false)) {
      ByteBuffer bytes = mapping.bytes();
      return (fill.usedBytes() | fill.freeBytes()) >= 0
          && fill.indexBytes() > 0
          && (long) fill.indexBytes() + fill.usedBytes() + fill.freeBytes() <= bytes.capacity()
          && Fill.checksum(
                  bytes,
                  fill.indexBytes(),
                  bytes.capacity(),
                  fill.usedBytes(),
                  fill.freeBytes(),
                  fill.freeRecords())
              == fill.indexCrc();
    }
  }

  /** Chronicle's start runs javac. */
  @Override
  public void warmUp() {
    builder(exactly(Room.ofValue(1))).create().close();
  }

  @Override
  public boolean isPlain() {
    return false;
  }

  @Override
  public Room free(Fill fill) {
    return fill.isPlain() ? Room.NONE : new Room(fill.freeBytes(), fill.freeRecords());
  }

  @Override
  public SegmentShape exactly(Room room) {
    return shape(room.bytes() / Location.ALIGNMENT, slotsFor(room.records()));
  }

  @Override
  public SegmentShape within(long fileBytes, Room sample) {
    long size = Math.max(1, fileBytes / fileUnit()) * fileUnit();
    long recordBytes = Math.min(USUAL_RECORD_BYTES, sample.bytes() / Math.max(1, sample.records()));
    int slots = slotsFor(size / Math.max(2 * Location.ALIGNMENT, recordBytes));
    long left = size - fixedBytes(slots);
    // Each chunk also takes one bit of the free list.
    return shape(left * 8 / (Location.ALIGNMENT * 8 + 1), slots);
  }

  private static SegmentShape shape(long wantedChunks, int slots) {
    long chunks = Math.max(2, wantedChunks);
    long bytes = fixedBytes(slots) + chunks * Location.ALIGNMENT + chunks / 8;
    return new SegmentShape(
        new Room(chunks * Location.ALIGNMENT, slots / 4L * 3),
        (bytes + fileUnit() - 1) / fileUnit() * fileUnit());
  }

  /** Chronicle makes a file a multiple of this: a page, or on Windows 64 KiB. */
  private static long fileUnit() {
    return OS.mapAlignment();
  }

  /** Returns the capacity of Chronicle's hash table, a power of two. */
  private static int slotsFor(long records) {
    return Integer.highestOneBit((int) Math.max(MIN_TABLE_SLOTS, (records * 4 + 2) / 3) - 1) << 1;
  }

  /** A page of header and one of segment header, then the hash table. */
  private static long fixedBytes(int slots) {
    return 2L * OS.pageSize() + (long) slots * TABLE_SLOT_BYTES + PADDING_BYTES;
  }

  private static ChronicleMapBuilder<Long, byte[]> builder(SegmentShape shape) {
    // Chronicle finds its own classes through the context loader.
    Thread.currentThread().setContextClassLoader(ChronicleMap.class.getClassLoader());
    // Chronicle doubles a table that these entries would fill by more than two thirds.
    long entries = slotsFor(shape.room().records()) / 2L + 1;
    return ChronicleMapBuilder.of(Long.class, byte[].class)
        .actualSegments(1)
        .actualChunkSize(Location.ALIGNMENT)
        .actualChunksPerSegmentTier(Math.max(shape.room().bytes() / Location.ALIGNMENT, entries))
        .entries(entries)
        .entriesPerSegment(entries)
        .entryAndValueOffsetAlignment(Location.ALIGNMENT)
        .allowSegmentTiering(false)
        // With aligned values its checksums are wrong, and readers check our own.
        .checksumEntries(false)
        .skipCloseOnExitHook(true);
  }
}
