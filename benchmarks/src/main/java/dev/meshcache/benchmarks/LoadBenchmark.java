package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Survey;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.rig.Workload;
import java.util.logging.LogManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Loads the user's models in a warm JVM: from a filled cache that is opened anew, or by parsing.
 */
public class LoadBenchmark extends InTurns {
  /** Ends the name of a side that loads only the largest file. */
  public static final String LARGEST = "/largest";

  @Param({"meshcache+assimp", "meshcache+j3o", "meshcache-bc+assimp-stb"})
  public String sides = "";

  private Turns turns;

  @Setup
  public void choose() throws Exception {
    LogManager.getLogManager().reset();
    turns =
        new Turns(
            sides,
            side -> {
              Workload models = Workload.of(side.replace(LARGEST, ""));
              return side.endsWith(LARGEST)
                  ? models.reading(Survey.get().largest())
                  : models.reading(models.names());
            });
  }

  @Benchmark
  public void load(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }
}
