package dev.meshcache.benchmarks;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Verification;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Shapes;
import dev.meshcache.benchmarks.stores.MeshKey;
import dev.meshcache.benchmarks.stores.MeshStore;
import dev.meshcache.benchmarks.stores.MeshcacheStore;
import dev.meshcache.benchmarks.stores.Streams;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Models of both index widths in random order, with the flag honoured, beside models of as many
 * bytes that all have 32-bit indices and are read without asking. The two sides take turns in one
 * JVM, and the gauges are their times for one model.
 */
public class TypeFlagBenchmark extends Defaults {
  private static final List<String> SIDES = List.of("mixed", "fixed");
  private static final int MIXED = 0;

  private final String[][] keys = new String[SIDES.size()][Shapes.WIDTH_MODELS];
  private final long[] nanos = new long[SIDES.size()];
  private ModelStore store;
  private long rounds;
  private int first;

  @Setup
  public void open() throws Exception {
    store =
        ModelStore.builder(Fixtures.get(Fixtures.SHAPES)).verification(Verification.HEADERS).open();
    for (int side = 0; side < keys.length; side++) {
      Streams[] meshes = Shapes.widths(side == MIXED);
      for (int i = 0; i < meshes.length; i++) {
        keys[side][i] = SIDES.get(side) + "/" + i;
        ByteBuffer indices = meshes[i].indices();
        Buffer expected = meshes[i].wide() ? indices.asIntBuffer() : indices.asShortBuffer();
        check(restore(side, keys[side][i]).equals(expected), "the restored indices differ");
      }
    }
  }

  @TearDown(Level.Iteration)
  public void report() {
    for (int side = 0; side < nanos.length; side++) {
      Gauges.nanos(SIDES.get(side), (double) nanos[side] / (double) rounds / Shapes.WIDTH_MODELS);
      nanos[side] = 0;
    }
    rounds = 0;
  }

  @TearDown
  public void close() {
    store.close();
  }

  @Benchmark
  public void restore(Blackhole sink) {
    for (int side : nextOrder()) {
      long start = System.nanoTime();
      for (String key : keys[side]) {
        sink.consume(restore(side, key));
      }
      nanos[side] += System.nanoTime() - start;
    }
  }

  private Buffer restore(int side, String key) {
    store.unload(key);
    Model model = store.require(key);
    return side == MIXED
        ? MeshcacheStore.indices(model)
        : MeshcacheStore.geometry(model).indexBytes().asIntBuffer();
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 20)
  @Measurement(iterations = 20)
  public void save() throws Exception {
    for (int side : nextOrder()) {
      Path directory = Folders.scratch();
      try (MeshStore target = MeshStore.open("meshcache-plain", directory)) {
        MeshStore.Puts puts =
            target.stage(MeshKey.props(Shapes.WIDTH_MODELS), Shapes.widths(side == MIXED));
        long start = System.nanoTime();
        puts.run();
        nanos[side] += System.nanoTime() - start;
      }
      Folders.delete(directory);
    }
  }

  private int[] nextOrder() {
    rounds++;
    first ^= 1;
    return new int[] {first, first ^ 1};
  }
}
