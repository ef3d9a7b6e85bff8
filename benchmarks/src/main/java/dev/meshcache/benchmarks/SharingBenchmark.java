package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Jvm;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The proportional set size of four JVMs that each hold the user's models. Linux only. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class SharingBenchmark extends Defaults {
  @Param({"meshcache", "assimp", "jgltf", "jme", "j3o", "meshcache-bc7", "assimp-stb", "nothing"})
  public String parser = "";

  @Benchmark
  public void fourJvms() throws Exception {
    ProcessBuilder jvm = Workload.of(parser).freshJvm("hold");
    List<Process> running = new ArrayList<>();
    try {
      while (running.size() < Settings.scaled(4, 1)) {
        running.add(Jvm.startAndAwait(jvm));
      }
      // The collector gives memory back in the background.
      Thread.sleep(Settings.scaled(300, 0));
      long bytes = 0;
      for (Process process : running) {
        for (String line : Files.readAllLines(Path.of("/proc/" + process.pid(), "smaps_rollup"))) {
          if (line.startsWith("Pss:")) {
            bytes += 1024 * Long.parseLong(line.replaceAll("\\D", ""));
          }
        }
      }
      Gauges.bytes("pss", (double) bytes);
    } finally {
      for (Process process : running) {
        Jvm.stop(process);
      }
    }
  }
}
