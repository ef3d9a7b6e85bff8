package dev.meshcache.benchmarks.stores;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.bytes.RandomDataOutput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import net.openhft.chronicle.map.MapEntry;
import org.jspecify.annotations.Nullable;

/** A plain persisted Chronicle Map without checksums, read and written in place. */
final class ChronicleStore implements MeshStore {
  private static final int CHUNK_BYTES = 256;

  private final Path file;
  private final ChronicleMap<byte[], ByteBuffer> map;
  private int foundBytes;

  ChronicleStore(Path directory, int models, long bytes) throws IOException {
    file = directory.resolve("meshes.cmap");
    ChronicleMapBuilder<byte[], ByteBuffer> builder =
        ChronicleMap.of(byte[].class, ByteBuffer.class);
    if (models > 0) {
      int chunks = Math.toIntExact(bytes / CHUNK_BYTES + 3L * models);
      builder
          .averageKeySize(16)
          .averageValueSize((double) bytes / models)
          .entries(models)
          .actualSegments(1)
          .entriesPerSegment(models)
          .actualChunkSize(CHUNK_BYTES)
          .actualChunksPerSegmentTier(chunks)
          .maxChunksPerEntry(chunks)
          .entryAndValueOffsetAlignment(Long.BYTES)
          .checksumEntries(false);
    }
    map = builder.createPersistedTo(file.toFile());
  }

  @Override
  public Puts stage(MeshKey[] keys, Streams[] meshes) {
    return () -> {
      for (int i = 0; i < keys.length; i++) {
        try (ExternalMapQueryContext<byte[], ByteBuffer, ?> query =
            map.queryContext(keys[i].bytes)) {
          query.updateLock().lock();
          query.insert(requireNonNull(query.absentEntry()), new InPlace(meshes[i]));
        }
      }
    };
  }

  @Override
  public void sync() throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  @Override
  public boolean hit(MeshKey key) {
    return find(key) != 0;
  }

  @Override
  public Buffer indices(MeshKey key) {
    return NativeRecord.indices(require(key));
  }

  @Override
  public Streams read(MeshKey key) {
    long address = require(key);
    return FlatRecord.read(memByteBuffer(address, foundBytes));
  }

  @Override
  public void close() {
    map.close();
  }

  private long require(MeshKey key) {
    long address = find(key);
    if (address == 0) {
      throw new IllegalStateException("Chronicle Map lacks " + key.text);
    }
    return address;
  }

  private long find(MeshKey key) {
    try (ExternalMapQueryContext<byte[], ByteBuffer, ?> query = map.queryContext(key.bytes)) {
      MapEntry<byte[], ByteBuffer> entry = query.entry();
      if (entry == null) {
        return 0;
      }
      Data<ByteBuffer> value = entry.value();
      foundBytes = (int) value.size();
      return value.bytes().addressForRead(value.offset());
    }
  }

  /** A value that exists only where the map writes it. */
  private static final class InPlace extends AbstractData<ByteBuffer> {
    private final Streams mesh;

    InPlace(Streams mesh) {
      this.mesh = mesh;
    }

    @Override
    public long size() {
      return FlatRecord.size(mesh);
    }

    @Override
    @SuppressWarnings("rawtypes") // As Chronicle declares it.
    public void writeTo(RandomDataOutput target, long offset) {
      FlatRecord.write(mesh, memByteBuffer(target.addressForWrite(offset), (int) size()));
    }

    @Override
    public long offset() {
      return 0;
    }

    @Override
    public RandomDataInput bytes() {
      throw new UnsupportedOperationException();
    }

    @Override
    public ByteBuffer get() {
      throw new UnsupportedOperationException();
    }

    @Override
    public ByteBuffer getUsing(@Nullable ByteBuffer using) {
      throw new UnsupportedOperationException();
    }
  }
}
