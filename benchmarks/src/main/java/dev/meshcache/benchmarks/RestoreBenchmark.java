package dev.meshcache.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.Verification;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.stores.FileStore;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.MeshcacheStore;
import dev.meshcache.internal.access.StoreAccess;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** From a key to typed indices, in an open store whose files are in the page cache. */
public class RestoreBenchmark extends Defaults {
  @Param({"1", "1024", "16384", "262144"})
  public int kibibytes;

  private MeshKey key;

  @Setup
  public void choose() {
    key = MeshKey.sized(kibibytes);
  }

  /** A store that holds the stock. */
  @State(Scope.Thread)
  public static class Stored {
    @Param({"meshcache-headers", "meshcache", "lmdb", "chronicle", "rocksdb", "files"})
    public String store = "";

    private MeshStore opened;

    @Setup
    public void open() throws Exception {
      opened = MeshStore.open(store, Fixtures.get(Fixtures.store(store)));
    }

    @TearDown
    public void close() {
      opened.close();
    }
  }

  /** meshcache with {@code HEADERS}. */
  @State(Scope.Thread)
  public static class Trusting {
    private ModelStore store;

    @Setup
    public void open() throws Exception {
      Path directory = Fixtures.get(Fixtures.store("meshcache"));
      store = ModelStore.builder(directory).verification(Verification.HEADERS).open();
    }

    @TearDown
    public void close() {
      store.close();
    }
  }

  /** The same streams in one mapped file. */
  @State(Scope.Thread)
  public static class Mapped {
    private final CRC32C checksum = new CRC32C();
    private ByteBuffer bytes;

    @Setup
    public void map(RestoreBenchmark benchmark) throws Exception {
      Path directory = Fixtures.get(Fixtures.store("files"));
      bytes = new FileStore(directory).map(MeshKey.sized(benchmark.kibibytes));
    }
  }

  @Benchmark
  public Buffer restore(Stored stored) throws Exception {
    return stored.opened.indices(key);
  }

  /** A restore that leaves the resident table alone. */
  @Benchmark
  public Buffer peek(Trusting trusting) {
    return MeshcacheStore.indices(requireNonNull(StoreAccess.peek(trusting.store, key.text)));
  }

  @Benchmark
  public long crc32c(Mapped mapped) {
    mapped.checksum.reset();
    mapped.checksum.update(mapped.bytes.clear());
    return mapped.checksum.getValue();
  }
}
