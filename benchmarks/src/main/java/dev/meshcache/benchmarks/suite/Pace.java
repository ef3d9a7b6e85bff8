package dev.meshcache.benchmarks.suite;

import com.google.errorprone.annotations.Immutable;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * How often and how long a kind of benchmark runs. Where sides take turns, a duration is that of
 * each turn. A benchmark that only starts other JVMs needs no fork.
 */
enum Pace {
  /** Short operations. */
  SHORT(new Plan(2, 4, 100, 8, 25), new Plan(1, 3, 100, 8, 15)),
  /** Hits, whose time depends on where a JVM puts the objects, and on what the caches hold. */
  HIT(new Plan(2, 4, 150, 10, 50), new Plan(1, 3, 150, 8, 25)),
  /** Short operations through so much code that compiling it takes seconds. */
  DEEP(new Plan(1, 6, 800, 12, 50), new Plan(1, 4, 550, 8, 15)),
  /** The same, where many sides share that code. */
  SHARED(new Plan(1, 6, 200, 12, 40), new Plan(1, 4, 80, 8, 10)),
  /** Operations of milliseconds, whose code takes long to be compiled. */
  LONG(new Plan(1, 6, 1000, 10, 100), new Plan(1, 3, 600, 8, 30)),
  /** Passes over thousands of rays. */
  RAYS(new Plan(1, 4, 250, 10, 40), new Plan(1, 2, 100, 4, 0)),
  /** Imports, whose code takes 20 s to be compiled, on a core that preload would use. */
  IMPORT(new Plan(1, 15, 300, 14, 0), new Plan(1, 3, 150, 8, 0)),
  /** Percentiles, which need many samples in each iteration. */
  TAIL(new Plan(1, 2, 1000, 6, 700), new Plan(1, 1, 1000, 4, 200)),
  /** Frames that wait for their time, half a second of them a turn. */
  PACED(new Plan(1, 2, 0, 12, 0), new Plan(1, 1, 0, 3, 0)),
  /** A batch of puts. */
  BATCH(new Plan(1, 10, 0, 10, 1), new Plan(1, 2, 0, 4, 0)),
  /** A small batch of puts. */
  SMALL_BATCH(new Plan(1, 25, 0, 30, 0), new Plan(1, 8, 0, 8, 0)),
  /** Child JVMs that a goal depends on. */
  PROCESS(new Plan(0, 1, 0, 12, 0), new Plan(0, 1, 0, 5, 0)),
  /** Child JVMs that wait for a disk, whose speed varies most. */
  DISK(new Plan(0, 1, 0, 32, 0), new Plan(0, 1, 0, 8, 0)),
  /** Child JVMs that are shown beside those. */
  FEW(new Plan(0, 0, 0, 3, 0), new Plan(0, 0, 0, 1, 0)),
  /** Long operations that are shown beside others. */
  SLOW(new Plan(1, 4, 0, 5, 0), new Plan(1, 1, 0, 3, 0)),
  /** Operations of about a second that a goal depends on. */
  SLOW_AND_DEEP(new Plan(1, 4, 0, 6, 0), new Plan(1, 2, 200, 4, 0)),
  /** The heap, whose first iteration loads classes. */
  HEAP(new Plan(1, 1, 0, 3, 0), new Plan(1, 1, 0, 3, 0)),
  /** Child JVMs whose memory is read. */
  ONCE(new Plan(0, 0, 0, 1, 0), new Plan(0, 0, 0, 1, 0));

  @Immutable
  private record Plan(int forks, int warmups, int warmupMillis, int iterations, int millis) {}

  private final Plan full;
  private final Plan quick;

  Pace(Plan full, Plan quick) {
    this.full = full;
    this.quick = quick;
  }

  boolean forks(Effort effort) {
    return plan(effort).forks > 0;
  }

  void apply(Effort effort, ChainedOptionsBuilder options) {
    Plan plan = plan(effort);
    options.forks(plan.forks).warmupIterations(plan.warmups).measurementIterations(plan.iterations);
    options.warmupTime(TimeValue.milliseconds(plan.warmupMillis));
    options.measurementTime(TimeValue.milliseconds(plan.millis));
  }

  private Plan plan(Effort effort) {
    return switch (effort) {
      case FULL -> full;
      case QUICK -> quick;
      case SMOKE -> new Plan(0, 0, 0, 1, Math.min(20, quick.millis));
    };
  }
}
