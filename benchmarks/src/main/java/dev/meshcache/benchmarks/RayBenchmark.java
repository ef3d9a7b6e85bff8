package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.rays.Collider;
import dev.meshcache.benchmarks.rig.FreshJvm;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.RayScene;
import dev.meshcache.benchmarks.rig.Turns;
import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Rays at one model. A side is a contender and, after a slash, its work: a kind of rays, or coming
 * to the first hit in this JVM ({@code warm}) or in a new one ({@code fresh}).
 */
public class RayBenchmark extends InTurns {
  private static final com.sun.management.ThreadMXBean COUNTERS =
      (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Param({"meshcache/aimed+jme-tuned/aimed", "meshcache/warm+j3o-trees/warm"})
  public String sides = "";

  private Turns turns;

  @Setup
  public void choose() throws Exception {
    LogManager.getLogManager().reset();
    RayScene scene = RayScene.get();
    turns = new Turns(sides, side -> side(scene, side));
  }

  @Benchmark
  public void rays(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  private static Turns.Side side(RayScene scene, String side) throws Exception {
    String contender = Turns.contender(side);
    String work = side.substring(contender.length() + 1);
    if (work.equals("fresh")) {
      ProcessBuilder jvm = scene.freshJvm("ray", contender);
      return () -> FreshJvm.measure(side, jvm);
    }
    Collider collider = scene.collider(contender);
    if (work.equals("warm")) {
      float[] rays = scene.rays(RayScene.KINDS.get(0));
      return () -> firstHit(collider, scene.file(), rays);
    }
    float[] rays = scene.rays(work);
    collider.open(scene.file());
    return () -> castAll(side, collider, rays);
  }

  private static double firstHit(Collider collider, String file, float[] rays) throws Exception {
    long start = System.nanoTime();
    collider.open(file);
    float distance = collider.cast(rays, 0);
    long nanos = System.nanoTime() - start;
    collider.release();
    check(distance < Float.POSITIVE_INFINITY, "the first ray missed");
    return (double) nanos;
  }

  private static double castAll(String side, Collider collider, float[] rays) {
    double count = (double) rays.length / Collider.RAY_FLOATS;
    int hits = 0;
    long before = COUNTERS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    for (int at = 0; at < rays.length; at += Collider.RAY_FLOATS) {
      hits += collider.cast(rays, at) < Float.POSITIVE_INFINITY ? 1 : 0;
    }
    long nanos = System.nanoTime() - start;
    long allocated = COUNTERS.getCurrentThreadAllocatedBytes() - before;
    Gauges.bytes(side + " allocated", allocated / count);
    Gauges.count(side + " hits", hits);
    return nanos / count;
  }
}
