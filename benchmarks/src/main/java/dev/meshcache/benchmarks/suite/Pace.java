package dev.meshcache.benchmarks.suite;

import com.google.errorprone.annotations.Immutable;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** How often and how long a kind of benchmark runs. Single shots ignore the durations. */
enum Pace {
  /** Short operations that a goal depends on. */
  TIGHT(new Plan(2, 4, 200, 5, 200), new Plan(1, 3, 150, 5, 60)),
  /** Short operations through so much code that compiling it takes seconds. */
  DEEP(new Plan(1, 5, 1000, 8, 200), new Plan(1, 4, 700, 4, 80)),
  /** Short operations that are shown beside those. */
  BESIDE(new Plan(1, 4, 250, 5, 200), new Plan(1, 3, 150, 4, 50)),
  /** Operations of milliseconds, whose code takes long to be compiled. */
  LONG(new Plan(1, 6, 1000, 6, 400), new Plan(1, 3, 700, 4, 200)),
  /** The same for the import options, which are only compared with each other. */
  OPTION(new Plan(1, 3, 700, 5, 200), new Plan(1, 2, 300, 3, 70)),
  /** Percentiles, which need many samples in each iteration. */
  TAIL(new Plan(1, 2, 1000, 5, 1000), new Plan(1, 1, 700, 3, 400)),
  /** A batch of puts. */
  BATCH(new Plan(1, 6, 0, 8, 0), new Plan(1, 2, 0, 4, 0)),
  /** A small batch of puts. */
  SMALL_BATCH(new Plan(1, 25, 0, 30, 0), new Plan(1, 8, 0, 8, 0)),
  /** A child JVM that a goal depends on. */
  PROCESS(new Plan(1, 1, 0, 12, 0), new Plan(1, 1, 0, 5, 0)),
  /** A child JVM that takes long, or a measurement that hardly varies. */
  FEW(new Plan(1, 1, 0, 3, 0), new Plan(1, 0, 0, 1, 0)),
  /** Operations of about a second, one to an iteration. */
  SLOW(new Plan(1, 3, 1, 6, 1), new Plan(1, 1, 1, 2, 1)),
  /** The same, through so much code that compiling it takes several iterations. */
  SLOW_AND_DEEP(new Plan(1, 8, 0, 8, 0), new Plan(1, 1, 0, 1, 0)),
  /** The heap, whose first iteration loads classes. */
  HEAP(new Plan(1, 1, 0, 3, 0), new Plan(1, 1, 0, 1, 0)),
  ONCE(new Plan(1, 0, 0, 1, 0), new Plan(1, 0, 0, 1, 0));

  @Immutable
  private record Plan(int forks, int warmups, int warmupMillis, int iterations, int millis) {}

  private final Plan full;
  private final Plan quick;

  Pace(Plan full, Plan quick) {
    this.full = full;
    this.quick = quick;
  }

  void apply(Effort effort, ChainedOptionsBuilder options) {
    Plan plan =
        switch (effort) {
          case FULL -> full;
          case QUICK -> quick;
          case SMOKE -> new Plan(0, 0, 0, 1, 20);
        };
    options.forks(plan.forks).warmupIterations(plan.warmups).measurementIterations(plan.iterations);
    if (plan.millis > 0) {
      options.warmupTime(TimeValue.milliseconds(plan.warmupMillis));
      options.measurementTime(TimeValue.milliseconds(plan.millis));
    }
  }
}
