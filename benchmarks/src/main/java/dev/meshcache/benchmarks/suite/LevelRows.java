package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.EncodeBenchmark;
import dev.meshcache.benchmarks.LevelBenchmark;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import org.jspecify.annotations.Nullable;

/** The rows on the user's textured models. */
final class LevelRows {
  private static final String BC = "meshcache-bc";
  private static final String BC7 = "meshcache-bc7";

  private interface Timing {
    Figure of(String contender) throws Exception;
  }

  private LevelRows() {}

  static void load(Lab lab, Section out) throws Exception {
    out.notes.addAll(TexturedLevel.get().notes());
    race(
        lab,
        out,
        "warm JVM",
        parser -> lab.time(run("warm", parser, Pace.LONG, Pace.SLOW)),
        Goal.atLeast(50));
    Timing fresh = parser -> lab.gauge(run("fresh", parser, Pace.PROCESS, Pace.SLOW), "work");
    race(lab, out, "fresh JVM", fresh, Goal.atLeast(10));
    out.chartTitle = "Load a level with textures, fresh JVM";
    out.bars.put("meshcache, bc", fresh.of(BC));
    for (String peer : TexturedLevel.get().peers()) {
      out.bars.put(Names.of(peer), fresh.of(peer));
    }
    if (Settings.isLinux()) {
      race(
          lab,
          out,
          "fresh JVM, cold page cache",
          parser -> lab.gauge(run("cold", parser, Pace.PROCESS, Pace.SLOW), "work"),
          null);
    }
  }

  private static Case run(String method, String parser, Pace ours, Pace theirs) {
    return Case.of(
        LevelBenchmark.class,
        method,
        parser.startsWith("meshcache") ? ours : theirs,
        "parser",
        parser);
  }

  /** Compares with the fastest peer alone. */
  private static void race(Lab lab, Section out, String when, Timing timing, @Nullable Goal goal)
      throws Exception {
    String fastest = null;
    for (String peer : TexturedLevel.get().peers()) {
      if (fastest == null || timing.of(peer).value() < timing.of(fastest).value()) {
        fastest = peer;
      }
    }
    if (fastest == null) {
      out.value("bc, " + when, timing.of(BC));
      return;
    }
    Line line = out.speed("bc, " + when, timing.of(BC), Names.of(fastest), timing.of(fastest));
    if (goal != null) {
      line.goal(goal);
    }
    if (lab.isThorough()) {
      out.speed("bc7, " + when, timing.of(BC7), Names.of(fastest), timing.of(fastest));
    }
  }

  static void encode(Lab lab, Section out) throws Exception {
    Case turns = Case.of(EncodeBenchmark.class, "inTurns", Pace.SLOW_AND_DEEP);
    Figure ours = lab.gauge(turns, "import");
    out.cost("bc", ours, "the libraries, on one core", lab.gauge(turns, "direct"))
        .goal(Goal.atMost(1.25));
    out.cost("bc", ours, "the libraries, on all cores", lab.gauge(turns, "parallel"))
        .goal(Goal.atMost(1.25));
  }
}
