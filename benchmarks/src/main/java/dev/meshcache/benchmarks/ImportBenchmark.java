package dev.meshcache.benchmarks;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.rig.FirstImport;
import dev.meshcache.benchmarks.rig.Linux;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.rig.Workload;
import dev.meshcache.loader.ImportOptions;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/** Opens an empty cache and imports the user's models into it, in a warm JVM. */
public class ImportBenchmark extends InTurns {
  /** Assimp, or a way to import and a kind of segment. */
  @Param("assimp+loadModel/PLAIN+preload/PLAIN+loadModel/CHRONICLE+preload/CHRONICLE")
  public String sides = "";

  private List<Path> files;
  private Turns turns;

  @Setup
  public void choose() throws Exception {
    files = Survey.get().files().stream().map(Settings.models()::resolve).toList();
    turns = new Turns(sides, this::side);
  }

  @Benchmark
  public void firstImport(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  private Turns.Side side(String name) throws Exception {
    if (name.equals("assimp")) {
      Workload models = Workload.of(name);
      return models.reading(models.names());
    }
    SegmentKind kind = SegmentKind.valueOf(name.substring(name.indexOf('/') + 1));
    FirstImport work = new FirstImport(Settings.models(), files, ImportOptions.DEFAULT, kind);
    return switch (Turns.contender(name)) {
      case "loadModel" -> work::byLoadModel;
      case "preload" -> work::byPreload;
      case "preloadOnOneCore" -> Linux.onOneCore(work::byPreload);
      default -> throw new IllegalArgumentException("there is no side named " + name);
    };
  }
}
