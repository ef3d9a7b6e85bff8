package dev.meshcache.benchmarks.suite;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One line of the table: a figure, what it is compared with, and its goal if it has one. */
final class Line {
  static final List<String> HEADINGS =
      List.of("Work", "meshcache", "Compared with", "Ratio", "Goal", "Result");

  private final String work;
  private final Figure ours;
  private final String peer;
  private final Figure judged;
  private final String meaning;
  private @Nullable Goal goal;
  private @Nullable String headline;

  Line(String work, Figure ours, String peer, Figure judged, String meaning) {
    this.work = work;
    this.ours = ours;
    this.peer = peer;
    this.judged = judged;
    this.meaning = meaning;
  }

  Line goal(Goal wanted) {
    goal = wanted;
    return this;
  }

  /** Puts this line into the opening table too, under a name that needs no heading. */
  void headline(String name) {
    headline = name;
  }

  Optional<Goal.Verdict> verdict() {
    return Optional.ofNullable(goal).map(wanted -> wanted.judge(judged));
  }

  Optional<List<String>> headlineCells() {
    return Optional.ofNullable(headline).map(this::cells);
  }

  List<String> cells() {
    return cells(work);
  }

  private List<String> cells(String name) {
    return List.of(
        name,
        ours.toString(),
        peer,
        peer.isEmpty() ? "" : judged + meaning,
        goal == null ? "" : goal + goalUnit(),
        verdict().map(verdict -> verdict.text).orElse(""));
  }

  private String goalUnit() {
    return switch (judged.unit()) {
      case BYTES -> " B";
      case MILLIS -> " ms";
      default -> "";
    };
  }
}
