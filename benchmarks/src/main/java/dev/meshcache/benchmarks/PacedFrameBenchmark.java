package dev.meshcache.benchmarks;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.Churn;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.GlbBytes;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.loader.ModelCache;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;

/**
 * How late the worst of some frames ends, at 60 a second, while another thread spins, restores
 * large models or imports them.
 */
public class PacedFrameBenchmark extends InTurns {
  public static final int RESTORED_MIB = 256;
  public static final int IMPORTED_MIB = 128;

  private static final long FRAME_NS = TimeUnit.SECONDS.toNanos(1) / 60;

  @Param("spin+restore+import")
  public String sides = "";

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private Path directory;
  private Path prop;
  private ModelCache cache;
  private ByteBuffer glb;
  private Turns turns;
  private int imports;

  @Setup
  public void open() throws Exception {
    directory = Folders.scratch();
    cache =
        ModelCache.builder(directory.resolve("cache"))
            .assetRoot(directory)
            .segments(SegmentKind.PLAIN)
            .maxBytes(1 << 30)
            .open();
    prop = Files.write(directory.resolve("prop.glb"), GlbBytes.of(Streams.random(4096, 0)).array());
    cache.loadModel(prop);
    Streams large = Streams.random(Settings.scaled(RESTORED_MIB, 2) << 20, 1);
    try (ModelStore store =
        ModelStore.builder(directory.resolve("store")).segments(SegmentKind.PLAIN).open()) {
      store.put("large", large.toData());
    }
    // The file has only the indices and positions, which are seven twelfths of the mesh.
    glb = GlbBytes.of(Streams.random((Settings.scaled(IMPORTED_MIB, 1) << 20) / 7 * 12, 2));
    int vertices = large.positions().limit() / 12;
    turns =
        new Turns(
            sides,
            name -> {
              Churn.Step step =
                  switch (name) {
                    case "restore" -> number -> restore(vertices);
                    case "import" -> number -> importAnother();
                    default -> number -> Thread.onSpinWait();
                  };
              return () -> worstFrameBeside(step);
            });
  }

  private void restore(int vertices) {
    try (ModelStore store = ModelStore.openReadOnly(directory.resolve("store"))) {
      check(
          store.require("large").meshes().get(0).primitives().get(0).geometry().vertexCount()
              == vertices,
          "another model was restored");
    }
  }

  private void importAnother() {
    long before = cache.stats().imports();
    glb.putFloat(glb.limit() - Float.BYTES, 1f / ++imports);
    cache.loadModel(imports + ".glb", glb);
    check(cache.stats().imports() == before + 1, "nothing was imported");
  }

  /** Runs for half a second, and until the other thread has been through its work once. */
  private double worstFrameBeside(Churn.Step step) throws Exception {
    AtomicInteger steps = new AtomicInteger();
    Churn other = new Churn();
    other.start(
        number -> {
          try {
            step.run(number);
          } finally {
            steps.lazySet(1);
          }
        });
    long worst = 0;
    long due = System.nanoTime();
    for (int frame = 0; frame < Settings.scaled(30, 2) || steps.get() == 0; frame++) {
      // A late frame is counted once, and the next is due a frame after it.
      due = Math.max(due + FRAME_NS, System.nanoTime());
      while (System.nanoTime() - due < 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      cache.getIfResident(prop);
      // Stops all threads and does next to nothing: a collection's wait, without its work.
      threads.findMonitorDeadlockedThreads();
      worst = Math.max(worst, System.nanoTime() - due);
    }
    other.stop();
    return (double) worst;
  }

  @Benchmark
  public void frames(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  @TearDown
  public void close() throws Exception {
    cache.close();
    Folders.delete(directory);
  }
}
