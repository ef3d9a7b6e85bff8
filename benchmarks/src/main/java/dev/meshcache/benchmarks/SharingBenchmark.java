package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Jvm;
import dev.meshcache.benchmarks.rig.RayScene;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Workload;
import java.io.IOException;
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
  /** Ends the name of a contender that holds one model, and has cast rays at it. */
  public static final String RAYS = "/rays";

  @Param({"meshcache", "assimp", "jgltf", "jme", "j3o", "meshcache-bc7", "assimp-stb", "nothing"})
  public String parser = "";

  @Benchmark
  public void fourJvms() throws Exception {
    ProcessBuilder jvm =
        parser.endsWith(RAYS)
            ? RayScene.get().freshJvm("hold-rays", parser.replace(RAYS, ""))
            : Workload.of(parser).freshJvm("hold");
    List<Process> running = new ArrayList<>();
    try {
      while (running.size() < Settings.scaled(4, 1)) {
        running.add(Jvm.startAndAwait(jvm));
      }
      // The collector gives memory back in the background.
      Thread.sleep(Settings.scaled(300, 0));
      long all = 0;
      long segments = 0;
      long resident = 0;
      for (Process process : running) {
        all += bytes(process, "smaps_rollup", "Pss:", "");
        segments += bytes(process, "smaps", "Pss:", ".cmap");
        resident = Math.max(resident, bytes(process, "smaps", "Rss:", ".cmap"));
      }
      Gauges.bytes("pss", (double) all);
      Gauges.bytes("segments pss", (double) segments);
      Gauges.bytes("segments rss", (double) resident);
    } finally {
      for (Process process : running) {
        Jvm.stop(process);
      }
    }
  }

  /** Sums a field over those mappings of a process whose names have this ending. */
  private static long bytes(Process process, String file, String field, String ending)
      throws IOException {
    long bytes = 0;
    boolean counts = false;
    for (String line : Files.readAllLines(Path.of("/proc/" + process.pid(), file))) {
      if (line.matches("\\p{XDigit}+-.*")) {
        counts = line.endsWith(ending);
      } else if (counts && line.startsWith(field)) {
        bytes += 1024 * Long.parseLong(line.replaceAll("\\D", ""));
      }
    }
    return bytes;
  }
}
