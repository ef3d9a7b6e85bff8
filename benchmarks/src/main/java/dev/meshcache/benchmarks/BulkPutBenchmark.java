package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.file.Path;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Puts a batch of distinct models into an empty store. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 5)
public class BulkPutBenchmark extends Defaults {
  @Param({
    "meshcache",
    "meshcache-each",
    "lmdb",
    "lmdb-write",
    "lmdb-each",
    "chronicle",
    "rocksdb",
    "files"
  })
  public String store = "";

  @Param({"4", "64", "4096"})
  public int kibibytes;

  private MeshKey[] keys;
  private Streams[] meshes;
  private Path directory;
  private MeshStore opened;
  private MeshStore.Puts puts;
  private long stagingNanos;
  private long putNanos;
  private boolean checked;

  /** Returns how many models of this size a batch has: 64 MiB of them, and at most 4,096. */
  public static int count(int kibibytes) {
    return Settings.scaled(Math.min(4096, (64 << 10) / kibibytes), 2);
  }

  @Setup
  public void generate() {
    keys = MeshKey.props(count(kibibytes));
    meshes = new Streams[keys.length];
    Arrays.setAll(meshes, i -> Streams.random(kibibytes << 10, i));
  }

  @Setup(Level.Iteration)
  public void open() throws Exception {
    directory = Folders.scratch();
    opened = MeshStore.open(store, directory, keys.length, 1024L * kibibytes * keys.length);
    long start = System.nanoTime();
    puts = opened.stage(keys, meshes);
    stagingNanos = System.nanoTime() - start;
  }

  @Benchmark
  public void put() throws Exception {
    long start = System.nanoTime();
    puts.run();
    putNanos = System.nanoTime() - start;
  }

  @TearDown(Level.Iteration)
  public void close() throws Exception {
    long start = System.nanoTime();
    opened.sync();
    Gauges.nanos("synced", (double) (putNanos + System.nanoTime() - start));
    Gauges.nanos("staged", (double) (putNanos + stagingNanos));
    opened.close();
    if (!checked) {
      checked = true;
      Stock.check(store, directory, keys, meshes);
    }
    Folders.delete(directory);
    // Unmaps the deleted files now, and not during the next batch.
    System.gc();
  }
}
