package dev.meshcache.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Finds one of 10,000 models that were all read before, in random order. */
public class ResidentHitBenchmark extends Defaults {
  /** One thread's place in the keys. */
  @State(Scope.Thread)
  public static class Cursor {
    private int at = ThreadLocalRandom.current().nextInt(100);

    MeshKey next(MeshKey[] keys) {
      at = at + 1 == keys.length ? 0 : at + 1;
      return keys[at];
    }
  }

  /** A store. Only meshcache and the mapped files may be read by several threads. */
  @State(Scope.Benchmark)
  public static class Stored {
    @Param({"meshcache", "lmdb", "chronicle", "rocksdb", "files"})
    public String store = "";

    private final MeshKey[] keys = Stock.shuffled(Stock.props());
    private MeshStore opened;

    @Setup
    public void open() throws Exception {
      opened = MeshStore.open(store, Fixtures.get(Fixtures.store(store)));
      for (MeshKey key : keys) {
        opened.read(key);
        check(opened.hit(key), "a model is not resident");
      }
      settle();
    }

    @TearDown
    public void close() {
      opened.close();
    }
  }

  /** The same models in a Caffeine cache that has a bound, as meshcache has, and room for all. */
  @State(Scope.Benchmark)
  public static class OnHeap {
    private final MeshKey[] keys = Stock.shuffled(Stock.props());
    private final Cache<String, Model> cache =
        Caffeine.newBuilder().maximumSize(4L * keys.length).build();

    @Setup
    public void fill() throws Exception {
      try (ModelStore store = ModelStore.openReadOnly(Fixtures.get(Fixtures.store("meshcache")))) {
        for (MeshKey key : keys) {
          cache.put(key.text, store.require(key.text));
        }
      }
      cache.cleanUp();
      check(cache.estimatedSize() == keys.length, "a model is not resident");
      settle();
    }
  }

  @Benchmark
  public boolean store(Stored stored, Cursor cursor) throws Exception {
    return stored.opened.hit(cursor.next(stored.keys));
  }

  @Benchmark
  public boolean caffeine(OnHeap onHeap, Cursor cursor) {
    return onHeap.cache.getIfPresent(cursor.next(onHeap.keys).text) != null;
  }

  // A long-lived table has been compacted, and is not spread among the garbage of its making.
  private static void settle() {
    System.gc();
  }
}
