package dev.meshcache.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.Verification;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.MeshcacheStore;
import dev.meshcache.internal.access.StoreAccess;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.IterationParams;

/**
 * From a key to typed indices, in an open store whose files are in the page cache. meshcache and
 * the peer have a loop each, so that the compiler sees one receiver there.
 */
public class RestoreBenchmark extends InTurns {
  // So many calls lie between two readings of the clock, unless each reads all bytes.
  private static final int BATCH = 1024;

  /** Each is a store, {@code peek} or {@code crc32c}, and the size of the model in KiB. */
  @Param({"meshcache-headers/1024+lmdb/1024+peek/1024", "meshcache/1024+crc32c/1024"})
  public String sides = "";

  private final Map<String, MeshStore> stores = new HashMap<>();
  private @Nullable ModelStore trusting;
  private Blackhole sink;
  private Turns turns;

  /** Repeats one call. */
  private interface Loop {
    void run(int calls) throws Exception;
  }

  @Setup
  public void open(Blackhole blackhole) throws Exception {
    sink = blackhole;
    turns = new Turns(sides, this::side);
  }

  @Benchmark
  public void restore(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  @TearDown
  public void close() {
    stores.values().forEach(MeshStore::close);
    if (trusting != null) {
      trusting.close();
    }
  }

  private Turns.Side side(String side) throws Exception {
    String name = Turns.contender(side);
    MeshKey key = MeshKey.sized(Turns.size(side));
    Loop loop =
        switch (name) {
          case "peek" -> peek(key);
          case "crc32c" -> checksum(store("lmdb").read(key).all());
          case "meshcache", "meshcache-headers" -> ours((MeshcacheStore) store(name), key);
          default -> peer(store(name), key);
        };
    boolean readsAll = name.matches("meshcache|crc32c|rocksdb");
    int calls = readsAll ? Math.max(1, BATCH / Turns.size(side)) : BATCH;
    return () -> {
      long start = System.nanoTime();
      loop.run(calls);
      return (double) (System.nanoTime() - start) / calls;
    };
  }

  private MeshStore store(String name) throws Exception {
    MeshStore store = stores.get(name);
    if (store == null) {
      store = MeshStore.open(name, Fixtures.get(Fixtures.store(name)));
      stores.put(name, store);
    }
    return store;
  }

  private Loop ours(MeshcacheStore store, MeshKey key) {
    return calls -> {
      for (int i = 0; i < calls; i++) {
        sink.consume(store.indices(key));
      }
    };
  }

  private Loop peer(MeshStore store, MeshKey key) {
    return calls -> {
      for (int i = 0; i < calls; i++) {
        sink.consume(store.indices(key));
      }
    };
  }

  /** A restore with {@code HEADERS} that leaves the resident table alone. */
  private Loop peek(MeshKey key) throws Exception {
    Path directory = Fixtures.get(Fixtures.store("meshcache"));
    ModelStore store =
        trusting == null
            ? ModelStore.builder(directory).verification(Verification.HEADERS).open()
            : trusting;
    trusting = store;
    return calls -> {
      for (int i = 0; i < calls; i++) {
        sink.consume(MeshcacheStore.indices(requireNonNull(StoreAccess.peek(store, key.text))));
      }
    };
  }

  private Loop checksum(ByteBuffer[] streams) {
    CRC32C checksum = new CRC32C();
    return calls -> {
      for (int i = 0; i < calls; i++) {
        checksum.reset();
        for (ByteBuffer stream : streams) {
          checksum.update(stream.rewind());
        }
        sink.consume(checksum.getValue());
      }
    };
  }
}
