package dev.meshcache.benchmarks.suite;

import dev.meshcache.SegmentKind;
import dev.meshcache.benchmarks.ContentionBenchmark;
import dev.meshcache.benchmarks.FrameBenchmark;
import dev.meshcache.benchmarks.PacedFrameBenchmark;
import java.util.List;

/** The rows on what writers do to the slowest reads and frames. */
final class TailRows {
  private TailRows() {}

  static void contention(Lab lab, Section out) throws Exception {
    Case hits = Case.of(ContentionBenchmark.class, "hit", Pace.TAIL);
    for (SegmentKind kind : lab.kinds()) {
      String name = ", " + Names.of(kind);
      Case busy = busy(hits, kind);
      percentiles(lab, out, name, busy, idle(hits)).goal(Goal.atMost(2));
      out.value("misses in a million" + name, lab.gauge(busy, "missesPerMillion"));
      out.value("evictions by this process in an iteration" + name, lab.gauge(busy, "evictions"));
    }
  }

  static void frames(Lab lab, Section out) throws Exception {
    Case frames = Case.of(FrameBenchmark.class, "frame", Pace.TAIL);
    for (SegmentKind kind : lab.kinds()) {
      String name = ", " + Names.of(kind);
      Case busy = busy(frames, kind);
      percentiles(lab, out, name, busy, idle(frames));
      out.value("imports in an iteration" + name, lab.gauge(busy, "imports"));
      out.value("allocated by an iteration's frames" + name, lab.gauge(busy, "allocated"))
          .goal(Goal.atMost(0));
    }
    out.value("the same, idle", lab.gauge(idle(frames), "allocated")).goal(Goal.atMost(0));
  }

  static void paced(Lab lab, Section out) throws Exception {
    Case frames =
        Case.inTurns(
            PacedFrameBenchmark.class, "frames", Pace.PACED, List.of("spin", "restore", "import"));
    Figure spin = lab.gauge(frames, "spin");
    String peer = "beside a thread that spins";
    out.delay(
            "restores of " + PacedFrameBenchmark.RESTORED_MIB + " MiB",
            lab.gauge(frames, "restore"),
            peer,
            spin)
        .goal(Goal.atMost(2));
    out.delay(
            "imports of " + PacedFrameBenchmark.IMPORTED_MIB + " MiB",
            lab.gauge(frames, "import"),
            peer,
            spin)
        .goal(Goal.atMost(2));
  }

  private static Case busy(Case work, SegmentKind kind) {
    return work.with("background", "busy").with("kind", kind);
  }

  private static Case idle(Case work) {
    return work.with("background", "idle").with("kind", SegmentKind.PLAIN);
  }

  /** Adds three percentiles, and returns the line of the highest. */
  private static Line percentiles(Lab lab, Section out, String name, Case busy, Case idle)
      throws Exception {
    out.cost("50th percentile" + name, lab.gauge(busy, "p50"), "idle", lab.gauge(idle, "p50"));
    out.cost("99th percentile" + name, lab.gauge(busy, "p99"), "idle", lab.gauge(idle, "p99"));
    return out.cost(
        "99.9th percentile" + name, lab.gauge(busy, "p99.9"), "idle", lab.gauge(idle, "p99.9"));
  }
}
