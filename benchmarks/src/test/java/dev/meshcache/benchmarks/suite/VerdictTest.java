package dev.meshcache.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.benchmarks.suite.Figure.Unit;
import dev.meshcache.benchmarks.suite.Goal.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private final Section section = new Section(Row.all().get(0));

  @Test
  void judgesARatioWithBothErrors() {
    Figure ours = new Figure(100, 3, Unit.NANOS);
    Figure theirs = new Figure(2400, 96, Unit.NANOS);

    section.speed("load", ours, "peer", theirs).goal(Goal.atLeast(25));
    section.speed("load", ours, "peer", theirs).goal(Goal.atLeast(10));
    section.speed("load", ours, "peer", theirs).goal(Goal.atLeast(26));
    section.cost("load", theirs, "peer", ours).goal(Goal.atMostOrWithinError(1.02));
    section
        .cost("load", ours, "peer", new Figure(96, 4, Unit.NANOS))
        .goal(Goal.atMostOrWithinError(1.02));

    assertThat(theirs.over(ours).error()).isCloseTo(1.2, within(1e-9));
    assertThat(section.lines.get(0).cells())
        .containsExactly(
            "load",
            "100 ± 3 ns",
            "peer: 2.4 ± 0.096 µs",
            "24 ± 1.2 × the speed",
            "≥ 25",
            "too close to call");
    assertThat(section.lines)
        .map(line -> line.verdict().orElseThrow())
        .containsExactly(
            Verdict.TOO_CLOSE, Verdict.MET, Verdict.MISSED, Verdict.MISSED, Verdict.MET);
  }

  @Test
  void aDriftThatMeetsBothSidesInTurnsIsNoError() {
    Figure ours = Figure.of("one case", Unit.NANOS, List.of(10.0, 15.0, 11.0, 14.0));
    List<Double> twice = List.of(20.0, 30.0, 22.0, 28.0);

    Figure inTurns = Figure.of("one case", Unit.NANOS, twice).over(ours);
    Figure apart = Figure.of("another", Unit.NANOS, twice).over(ours);

    assertThat(inTurns).hasToString("2");
    assertThat(Goal.atLeast(1.6).judge(inTurns)).isEqualTo(Verdict.MET);
    assertThat(apart).hasToString("2 ± 0.86");
    assertThat(Goal.atLeast(1.6).judge(apart)).isEqualTo(Verdict.TOO_CLOSE);
  }

  @Test
  void leavesRoomForTheNextJvm() {
    Figure exact = new Figure(1.28, 0, Unit.RATIO);

    assertThat(Goal.atMost(1.3).judge(exact)).isEqualTo(Verdict.TOO_CLOSE);
    assertThat(Goal.atMost(1.4).judge(exact)).isEqualTo(Verdict.MET);
  }

  @Test
  void twoSamplesDecideNothing() {
    Figure ours = Figure.of("case", Unit.NANOS, List.of(1.0, 1.0));
    Figure theirs = Figure.of("case", Unit.NANOS, List.of(100.0, 100.0));

    assertThat(Goal.atLeast(2).judge(theirs.over(ours))).isEqualTo(Verdict.TOO_CLOSE);
    assertThat(Goal.atMost(2).judge(theirs)).isEqualTo(Verdict.TOO_CLOSE);
  }

  @Test
  void tellsATraceOfAllocationFromAnObject() {
    Figure trace = Figure.of("case", Unit.BYTES, List.of(0.01, 0.011, 0.01)).withoutTrace();
    Figure object = Figure.of("case", Unit.BYTES, List.of(16.01, 16.01, 16.01)).withoutTrace();

    assertThat(section.value("allocated", trace).goal(Goal.atMost(0)).cells())
        .containsExactly("allocated", "0 B", "", "", "0 B", "met");
    assertThat(section.value("allocated", object).goal(Goal.atMost(0)).cells())
        .containsExactly("allocated", "16 B", "", "", "0 B", "MISSED");
  }

  @Test
  void allocationInSomeIterationsIsAMiss() {
    Figure uneven = Figure.of("case", Unit.BYTES, List.of(0.0, 0.0, 0.0, 9e6)).withoutTrace();

    assertThat(Goal.atMost(0).judge(uneven)).isEqualTo(Verdict.MISSED);
  }

  @Test
  void aWideErrorDoesNotMeetAGoalOfNoDifference() {
    Goal same = Goal.atMostOrWithinError(1.02);

    assertThat(same.judge(new Figure(1.6, 0.7, Unit.RATIO))).isEqualTo(Verdict.TOO_CLOSE);
    assertThat(same.judge(new Figure(1.05, 0.001, Unit.RATIO))).isEqualTo(Verdict.TOO_CLOSE);
  }

  @Test
  void leavesOutAnErrorThatTheDigitsCannotShow() {
    assertThat(new Figure(951, 3.5e-13, Unit.BYTES)).hasToString("951 B");
    assertThat(new Figure(2040, 0.015, Unit.BYTES)).hasToString("2.04 kB");
    assertThat(new Figure(947, 7.9, Unit.BYTES)).hasToString("947 ± 7.9 B");
  }
}
