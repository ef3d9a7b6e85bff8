package dev.meshcache.benchmarks;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.FreshJvm;
import dev.meshcache.benchmarks.rig.Linux;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Stock;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.rig.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Work in a JVM that has run nothing else, not even JMH. A side's gauge is the whole process, and
 * those that begin with its name are what it timed itself.
 */
@Warmup(iterations = 1, time = 1)
public class FreshJvmBenchmark extends InTurns {
  /** JVMs that load the user's models. */
  @State(Scope.Benchmark)
  public static class Loading {
    @Param({"meshcache+assimp", "meshcache-bc+assimp-stb"})
    public String sides = "";

    /** Whether neither the sources nor the cache are in the page cache. Linux only. */
    @Param("false")
    public boolean cold;

    private Turns turns;

    @Setup
    public void prepare() throws Exception {
      turns = new Turns(sides, this::side);
    }

    private Turns.Side side(String parser) throws Exception {
      Workload models = Workload.of(parser);
      ProcessBuilder jvm = models.freshJvm("all");
      return () -> {
        if (cold) {
          Linux.dropFromPageCache(models.root());
          if (Files.exists(models.prepared())) {
            Linux.dropFromPageCache(models.prepared());
          }
        }
        return FreshJvm.measure(parser, jvm);
      };
    }
  }

  /** JVMs that import the model of median size into an empty cache, or parse it. */
  @State(Scope.Benchmark)
  public static class Importing {
    @Param({"meshcache+assimp", "meshcache-chronicle+assimp"})
    public String sides = "";

    private Turns turns;

    @Setup
    public void prepare() throws Exception {
      String median = Survey.get().median();
      turns = new Turns(sides, parser -> () -> importOnce(parser, median));
    }

    private static double importOnce(String parser, String file) throws Exception {
      Path directory = Folders.scratch();
      Path cache = directory.resolve("cache");
      Path list = Files.writeString(directory.resolve("files"), file);
      ProcessBuilder jvm = new Workload(parser, Settings.models(), cache, list).freshJvm("all");
      double nanos = FreshJvm.measure(parser, jvm);
      if (parser.startsWith("meshcache")) {
        SegmentKind kind = parser.equals("meshcache") ? SegmentKind.PLAIN : SegmentKind.CHRONICLE;
        try (ModelStore store = ModelStore.openReadOnly(cache)) {
          check(
              store.keys().size() == 1 && store.stats().segments(kind) > 0,
              "the model is not stored in a segment of the kind " + kind);
        }
      }
      Folders.delete(directory);
      return nanos;
    }
  }

  /** JVMs that open a store and read from it. */
  @State(Scope.Benchmark)
  public static class Opening {
    @Param({"meshcache+meshcache-headers+lmdb", "chronicle+rocksdb+files"})
    public String sides = "";

    private Turns first;
    private Turns cold;

    @Setup
    public void prepare() throws Exception {
      first = new Turns(sides, store -> side("first", store));
      cold = new Turns(sides, store -> side("cold", store));
    }

    private static Turns.Side side(String task, String store) throws Exception {
      Path directory = Fixtures.get(Fixtures.store(store));
      ProcessBuilder jvm = FreshJvm.of(task, store, directory, Stock.props().length);
      return () -> {
        if (task.equals("cold")) {
          Linux.dropFromPageCache(directory);
        }
        return FreshJvm.measure(store, jvm);
      };
    }
  }

  @Benchmark
  public void all(Loading loading, IterationParams iteration) throws Exception {
    loading.turns.round(iteration);
  }

  @Benchmark
  public void firstImport(Importing importing, IterationParams iteration) throws Exception {
    importing.turns.round(iteration);
  }

  @Benchmark
  public void first(Opening opening, IterationParams iteration) throws Exception {
    opening.first.round(iteration);
  }

  /** Reads a store whose files are not in the page cache. Linux only. */
  @Benchmark
  public void cold(Opening opening, IterationParams iteration) throws Exception {
    opening.cold.round(iteration);
  }
}
