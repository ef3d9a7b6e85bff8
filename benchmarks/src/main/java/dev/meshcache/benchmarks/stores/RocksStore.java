package dev.meshcache.benchmarks.stores;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompressionType;
import org.rocksdb.DataBlockIndexType;
import org.rocksdb.FlushOptions;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/**
 * RocksDB with no compression, log or checksum test, a block cache that holds everything, and
 * reused direct buffers. Its API always copies a value.
 */
final class RocksStore implements MeshStore {
  static {
    RocksDB.loadLibrary();
  }

  private final LRUCache blocks = new LRUCache(1L << 30, 0);
  private final Options options = new Options();
  private final ReadOptions reads = new ReadOptions().setVerifyChecksums(false);
  private final WriteOptions writes = new WriteOptions().setDisableWAL(true);
  private final ByteBuffer keyBytes = ByteBuffer.allocateDirect(256);
  private final RocksDB database;
  private ByteBuffer value = ByteBuffer.allocateDirect(1 << 16);

  RocksStore(Path directory, boolean writable) throws RocksDBException {
    options
        .setCreateIfMissing(true)
        .setCompressionType(CompressionType.NO_COMPRESSION)
        .setWriteBufferSize(512L << 20)
        .setTableFormatConfig(
            new BlockBasedTableConfig()
                .setBlockCache(blocks)
                .setDataBlockIndexType(DataBlockIndexType.kDataBlockBinaryAndHash));
    String path = directory.toString();
    database = writable ? RocksDB.open(options, path) : RocksDB.openReadOnly(options, path);
  }

  @Override
  public Puts stage(MeshKey[] keys, Streams[] meshes) {
    value =
        ByteBuffer.allocateDirect(Arrays.stream(meshes).mapToInt(FlatRecord::size).max().orElse(0));
    return () -> {
      for (int i = 0; i < keys.length; i++) {
        FlatRecord.write(meshes[i], value.clear().limit(FlatRecord.size(meshes[i])));
        database.put(writes, select(keys[i]), value);
      }
    };
  }

  @Override
  public void sync() throws RocksDBException {
    try (FlushOptions flush = new FlushOptions()) {
      database.flush(flush.setWaitForFlush(true));
    }
  }

  @Override
  public boolean hit(MeshKey key) throws RocksDBException {
    return database.get(reads, select(key), value.clear()) != RocksDB.NOT_FOUND;
  }

  @Override
  public Buffer indices(MeshKey key) throws RocksDBException {
    return FlatRecord.indices(get(key));
  }

  @Override
  public Streams read(MeshKey key) throws RocksDBException {
    return FlatRecord.read(get(key));
  }

  @Override
  public void close() {
    database.close();
    writes.close();
    reads.close();
    options.close();
    blocks.close();
  }

  private ByteBuffer get(MeshKey key) throws RocksDBException {
    int size = database.get(reads, select(key), value.clear());
    if (size == RocksDB.NOT_FOUND) {
      throw new IllegalStateException("RocksDB lacks " + key.text);
    }
    if (size <= value.capacity()) {
      return value;
    }
    value = ByteBuffer.allocateDirect(size);
    return get(key);
  }

  private ByteBuffer select(MeshKey key) {
    return keyBytes.clear().put(key.bytes).flip();
  }
}
