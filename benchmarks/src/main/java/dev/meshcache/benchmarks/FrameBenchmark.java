package dev.meshcache.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.meshcache.Model;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.Churn;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.GlbBytes;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.instancing.Fallback;
import dev.meshcache.instancing.Instances;
import dev.meshcache.instancing.Part;
import dev.meshcache.instancing.Pool;
import dev.meshcache.instancing.Prototype;
import dev.meshcache.instancing.Renderer;
import dev.meshcache.loader.ModelCache;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Frames of 10,000 instances that move and change level, alone or beside importing threads. */
public class FrameBenchmark extends Defaults {
  private static final int SIDE = 100;
  private static final int KINDS = 4;
  private static final int LEVELS = 3;

  @Param({"idle", "busy"})
  public String background = "";

  @Param({"PLAIN", "CHRONICLE"})
  public SegmentKind kind = SegmentKind.PLAIN;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Histogram nanos = new Histogram(TimeUnit.MINUTES.toNanos(1), 3);
  private final Churn churn = new Churn();
  private final long[] ids = new long[SIDE * SIDE];
  private final Path[] files = new Path[KINDS * LEVELS];
  private final Instances world = new Instances(ids.length, 0);
  private final Uploader renderer = new Uploader();
  private Path directory;
  private ModelCache cache;
  private long imports;
  private long allocated;
  private int frame;

  @Setup
  public void open() throws Exception {
    directory = Folders.scratch();
    cache =
        ModelCache.builder(directory.resolve("cache"))
            .assetRoot(directory)
            .maxBytes(16 << 20)
            .segments(kind)
            .open();
    Model[] models = new Model[files.length];
    for (int i = 0; i < files.length; i++) {
      files[i] = directory.resolve(i + ".glb");
      Files.write(files[i], GlbBytes.of(Streams.random(65_536 >> (2 * (i % LEVELS)), i)).array());
      models[i] = cache.loadModel(files[i]);
    }
    for (int kind = 0; kind < KINDS; kind++) {
      Prototype prototype =
          world
              .define(models[kind * LEVELS], ids.length / KINDS)
              .distances(20, 50)
              .level(1, models[kind * LEVELS + 1])
              .level(2, models[kind * LEVELS + 2])
              .build();
      for (int i = kind; i < ids.length; i += KINDS) {
        ids[i] = world.add(prototype, 0, 0, 0);
      }
    }
    if (background.equals("busy")) {
      churn.start(imports(1));
      churn.start(imports(2));
      churn.await(() -> cache.stats().store().evictions() > 0);
    }
  }

  private Churn.Step imports(int thread) {
    ByteBuffer file = GlbBytes.of(Streams.random(512 << 10, thread));
    return number -> {
      file.putFloat(file.limit() - Float.BYTES, 1f / (1 + number));
      cache.loadModel(thread + "-" + number + ".glb", file);
    };
  }

  @Setup(Level.Iteration)
  public void reset() {
    nanos.reset();
    allocated = 0;
    imports = cache.stats().imports();
  }

  @Benchmark
  public int frame() {
    long before = threads.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    int resident = 0;
    for (Path file : files) {
      resident += cache.getIfResident(file) == null ? 0 : 1;
    }
    // The camera crosses the field and back, while the instances sway.
    float sweep = Math.abs(frame++ % 400 - 200) / 2f;
    for (int i = 0; i < ids.length; i++) {
      int row = i / SIDE;
      world.move(ids[i], i % SIDE + sweep / 50, 0, row - sweep / 50);
    }
    world.selectLevels(sweep, 2, SIDE / 2f);
    renderer.drawn = 0;
    world.draw(renderer);
    nanos.recordValue(System.nanoTime() - start);
    allocated += threads.getCurrentThreadAllocatedBytes() - before;
    if (renderer.drawn != ids.length) {
      throw new IllegalStateException("a frame did not draw every instance once");
    }
    return resident;
  }

  @TearDown(Level.Iteration)
  public void report() {
    Percentiles.report(nanos);
    Gauges.bytes("allocated", (double) allocated);
    Gauges.count("imports", (double) (cache.stats().imports() - imports));
  }

  @TearDown
  public void close() throws Exception {
    churn.stop();
    cache.close();
    Folders.delete(directory);
  }

  /** Copies each pool's changed range, as a graphics driver would. */
  private static final class Uploader implements Renderer {
    private final ByteBuffer staging = Streams.direct(SIDE * SIDE * 16 * Float.BYTES);
    int drawn;

    @Override
    public boolean drawPool(Pool pool) {
      ByteBuffer changed = pool.changedRecords();
      staging.put(0, changed, changed.position(), changed.remaining());
      drawn += pool.count();
      return true;
    }

    @Override
    public void drawIndividual(long id, List<Part> parts, float[] values, Fallback reason) {
      drawn++;
    }
  }
}
