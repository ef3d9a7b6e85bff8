package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/** Puts a batch of distinct models into an empty store. The gauges are times for one model. */
public class PutBenchmark extends InTurns {
  /** Each is a store and the size of a model in KiB. */
  @Param({
    "meshcache-plain/64+meshcache-chronicle/64+lmdb/64+lmdb-write/64",
    "meshcache-plain-each/64+meshcache-chronicle-each/64+lmdb-each/64"
  })
  public String sides = "";

  /** The size of a batch, which has at most 64 models for each MiB. */
  @Param("64")
  public int mebibytes;

  private final Map<Integer, Streams[]> batches = new HashMap<>();
  private final Set<String> checked = new HashSet<>();
  private Turns turns;

  @Setup
  public void generate() throws Exception {
    turns =
        new Turns(
            sides,
            side -> {
              Streams[] meshes = batches.computeIfAbsent(Turns.size(side), this::batch);
              MeshKey[] keys = MeshKey.props(meshes.length);
              return () -> time(side, keys, meshes);
            });
  }

  @Benchmark
  public void put(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  private Streams[] batch(int kibibytes) {
    int count = Math.min(64 * mebibytes, (mebibytes << 10) / kibibytes);
    Streams[] meshes = new Streams[Settings.scaled(count, 2)];
    Arrays.setAll(meshes, i -> Streams.random(kibibytes << 10, i));
    return meshes;
  }

  private double time(String side, MeshKey[] keys, Streams[] meshes) throws Exception {
    String name = Turns.contender(side);
    Path directory = Folders.scratch();
    long bytes = 1024L * Turns.size(side) * keys.length;
    double count = keys.length;
    long nanos;
    try (MeshStore store = MeshStore.open(name, directory, keys.length, bytes)) {
      long staging = System.nanoTime();
      MeshStore.Puts puts = store.stage(keys, meshes);
      long start = System.nanoTime();
      puts.run();
      long end = System.nanoTime();
      store.sync();
      Gauges.nanos(side + " synced", (double) (System.nanoTime() - start) / count);
      Gauges.nanos(side + " staged", (double) (end - staging) / count);
      nanos = end - start;
    }
    if (checked.add(side)) {
      Stock.check(name, directory, keys, meshes);
    }
    Folders.delete(directory);
    Folders.awaitUnmapping();
    return (double) nanos / count;
  }
}
