package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.PoseBenchmark;
import java.util.List;

/** The row on sampling animations. */
final class PoseRows {
  private static final String COMPOSER = "jME's AnimComposer";

  private PoseRows() {}

  static void pose(Lab lab, Section out) throws Exception {
    Case plain = play("pose/sample", "jme/sample", "pose/joints", "jme/joints");
    out.speed("sample", lab.gauge(plain, "pose/sample"), COMPOSER, lab.gauge(plain, "jme/sample"))
        .goal(Goal.atLeast(1));
    out.speed(
            "and joint matrices",
            lab.gauge(plain, "pose/joints"),
            "and its Armature",
            lab.gauge(plain, "jme/joints"))
        .goal(Goal.atLeast(1));
    out.value("allocated", lab.gauge(plain, "allocated").withoutTrace()).goal(Goal.atMost(0));
    if (lab.isThorough()) {
      Case small = play("compressed/sample", "jme/sample");
      out.speed(
          "sample, quantised and compressed",
          lab.gauge(small, "compressed/sample"),
          COMPOSER,
          lab.gauge(small, "jme/sample"));
    }
  }

  private static Case play(String... sides) {
    return Case.inTurns(PoseBenchmark.class, "play", Pace.SHARED, List.of(sides));
  }
}
