package dev.meshcache.benchmarks;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.Churn;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Jvm;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Times single resident hits, alone or while a thread and a process write and evict. */
public class ContentionBenchmark extends Defaults {
  @Param({"idle", "busy"})
  public String background = "";

  @Param({"PLAIN", "CHRONICLE"})
  public SegmentKind kind = SegmentKind.PLAIN;

  private final Histogram nanos = new Histogram(TimeUnit.MINUTES.toNanos(1), 3);
  private final Churn churn = new Churn();
  private final MeshKey[] keys = Stock.shuffled(MeshKey.props(Settings.scaled(1000, 20)));
  private Path directory;
  private ModelStore store;
  private @Nullable Process writer;
  private long evictions;
  private long misses;
  private int next;

  @Setup
  public void open() throws Exception {
    directory = Folders.scratch();
    store =
        ModelStore.builder(directory)
            .maxBytes(Settings.scaled(64 << 20, 16 << 20))
            .segments(kind)
            .open();
    for (int i = 0; i < keys.length; i++) {
      keepResident(i);
    }
    if (background.equals("busy")) {
      writer =
          Jvm.startAndAwait(Jvm.assistant(Churn.class, List.of(directory.toString(), kind.name())));
      Churn.Step puts = Churn.puts(store, "thread/");
      churn.start(
          number -> {
            puts.run(number);
            for (int i = 0; i < 20; i++) {
              keepResident((number * 20 + i) % keys.length);
            }
          });
      churn.await(() -> store.stats().evictions() > 0);
    }
  }

  // As a game's loader would, when a model that it uses was evicted.
  private void keepResident(int i) {
    if (store.get(keys[i].text) == null) {
      store.put(keys[i].text, Streams.random(1024, i).toData());
      store.get(keys[i].text);
    }
  }

  @Setup(Level.Iteration)
  public void reset() {
    nanos.reset();
    misses = 0;
    evictions = store.stats().evictions();
  }

  @Benchmark
  public void hit() {
    next = next + 1 == keys.length ? 0 : next + 1;
    String key = keys[next].text;
    long start = System.nanoTime();
    Model model = store.getIfResident(key);
    nanos.recordValue(System.nanoTime() - start);
    misses += model == null ? 1 : 0;
  }

  @TearDown(Level.Iteration)
  public void report() {
    Percentiles.report(nanos);
    Gauges.count("missesPerMillion", 1e6 * (double) misses / (double) nanos.getTotalCount());
    Gauges.count("evictions", (double) (store.stats().evictions() - evictions));
  }

  @TearDown
  public void close() throws Exception {
    churn.stop();
    if (writer != null) {
      Jvm.stop(writer);
    }
    store.close();
    Folders.delete(directory);
  }
}
