package dev.meshcache.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.management.ThreadMXBean;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.PropFiles;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.loader.ModelCache;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Finds each of 10,000 models that were all read before, in random order. Each side has a loop of
 * its own, so that the compiler sees one receiver there, as it would in a game.
 */
public class ResidentHitBenchmark extends InTurns {
  /** Ends the name of a side that runs on several threads. */
  public static final String TOGETHER = "-together";

  public static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

  // Long enough that waking the threads is under a hundredth of the time.
  private static final int PASSES_TOGETHER = 50;
  private static final ThreadMXBean COUNTERS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Param({"store+caffeine+store-together", "cache+caffeine-paths", "store+lmdb+chronicle"})
  public String sides = "";

  private final MeshKey[] keys = Stock.shuffled(Stock.props());
  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final List<AutoCloseable> opened = new ArrayList<>();
  private final Map<String, DoubleSummaryStatistics> allocation = new HashMap<>();
  private Turns turns;

  /** Looks every key up, and returns how many were found. */
  private interface Pass {
    int hits() throws Exception;
  }

  @Setup
  public void open() throws Exception {
    turns =
        new Turns(
            sides,
            side -> {
              Pass pass = pass(side.replace(TOGETHER, ""));
              return side.endsWith(TOGETHER) ? () -> together(pass) : () -> alone(side, pass);
            });
    // A long-lived table has been compacted, and is not spread among the garbage of its making.
    System.gc();
  }

  @Benchmark
  public void hit(IterationParams iteration) throws Exception {
    turns.round(iteration);
    allocation.forEach((side, bytes) -> Gauges.bytes(side + " allocated", bytes.getAverage()));
    allocation.clear();
  }

  @TearDown
  public void close() throws Exception {
    pool.shutdown();
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  private double alone(String side, Pass pass) throws Exception {
    long before = COUNTERS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    int hits = pass.hits();
    long nanos = System.nanoTime() - start;
    long allocated = COUNTERS.getCurrentThreadAllocatedBytes() - before;
    check(hits == keys.length, "a model is not resident");
    allocation
        .computeIfAbsent(side, any -> new DoubleSummaryStatistics())
        .accept((double) allocated / hits);
    return (double) nanos / hits;
  }

  private double together(Pass pass) throws Exception {
    Callable<Integer> passes =
        () -> {
          int hits = 0;
          for (int i = 0; i < PASSES_TOGETHER; i++) {
            hits += pass.hits();
          }
          return hits;
        };
    long start = System.nanoTime();
    int hits = 0;
    for (Future<Integer> thread : pool.invokeAll(Collections.nCopies(THREADS, passes))) {
      hits += thread.get();
    }
    long nanos = System.nanoTime() - start;
    check(hits == THREADS * PASSES_TOGETHER * keys.length, "a model is not resident");
    return (double) nanos / hits;
  }

  private Pass pass(String contender) throws Exception {
    return switch (contender) {
      case "store" -> store();
      case "caffeine" -> caffeineByKey();
      case "cache" -> cache();
      case "caffeine-paths" -> caffeineByPath();
      default -> peer(contender);
    };
  }

  private Pass store() throws Exception {
    ModelStore store = keep(ModelStore.open(Fixtures.get(Fixtures.store("meshcache"))));
    String[] texts = texts();
    for (String key : texts) {
      store.require(key);
    }
    return () -> {
      int hits = 0;
      for (String key : texts) {
        hits += store.getIfResident(key) == null ? 0 : 1;
      }
      return hits;
    };
  }

  private Pass caffeineByKey() throws Exception {
    ModelStore store = keep(ModelStore.openReadOnly(Fixtures.get(Fixtures.store("meshcache"))));
    String[] texts = texts();
    Cache<String, Model> cache = caffeine(texts, store::require);
    return () -> {
      int hits = 0;
      for (String key : texts) {
        hits += cache.getIfPresent(key) == null ? 0 : 1;
      }
      return hits;
    };
  }

  private Pass cache() throws Exception {
    ModelCache cache = keep(PropFiles.get().open());
    Path[] files = PropFiles.get().paths(keys);
    for (Path file : files) {
      cache.loadModel(file);
    }
    return () -> {
      int hits = 0;
      for (Path file : files) {
        hits += cache.getIfResident(file) == null ? 0 : 1;
      }
      return hits;
    };
  }

  private Pass caffeineByPath() throws Exception {
    Path[] files = PropFiles.get().paths(keys);
    Cache<Path, Model> cache = caffeine(files, keep(PropFiles.get().open())::loadModel);
    return () -> {
      int hits = 0;
      for (Path file : files) {
        hits += cache.getIfPresent(file) == null ? 0 : 1;
      }
      return hits;
    };
  }

  private Pass peer(String name) throws Exception {
    MeshStore store = keep(MeshStore.open(name, Fixtures.get(Fixtures.store(name))));
    for (MeshKey key : keys) {
      store.read(key);
    }
    return () -> {
      int hits = 0;
      for (MeshKey key : keys) {
        hits += store.hit(key) ? 1 : 0;
      }
      return hits;
    };
  }

  /** Returns a cache of the same models that has a bound, as meshcache has, and room for all. */
  private static <K> Cache<K, Model> caffeine(K[] keys, Function<K, Model> models) {
    Cache<K, Model> cache = Caffeine.newBuilder().maximumSize(4L * keys.length).build();
    for (K key : keys) {
      cache.put(key, models.apply(key));
    }
    cache.cleanUp();
    return cache;
  }

  private String[] texts() {
    return Arrays.stream(keys).map(key -> key.text).toArray(String[]::new);
  }

  private <T extends AutoCloseable> T keep(T resource) {
    opened.add(resource);
    return resource;
  }
}
