package dev.meshcache.benchmarks.suite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one row of the suite found. */
final class Section {
  final Row row;
  final List<Line> lines = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final Map<String, Figure> bars = new LinkedHashMap<>();
  String chartTitle = "";

  Section(Row row) {
    this.row = row;
  }

  /** Adds a figure that stands alone. A goal bounds the figure itself. */
  Line value(String work, Figure ours) {
    return add(new Line(work, ours, "", ours, ""));
  }

  /** Adds two times. A goal bounds how many times as fast ours is. */
  Line speed(String work, Figure ours, String peer, Figure theirs) {
    return add(new Line(work, ours, peer + ": " + theirs, theirs.over(ours), " × the speed"));
  }

  /** Adds two times or sizes. A goal bounds ours divided by theirs. */
  Line cost(String work, Figure ours, String peer, Figure theirs) {
    String meaning = ours.unit() == Figure.Unit.BYTES ? " × the bytes" : " × the time";
    return add(new Line(work, ours, peer + ": " + theirs, ours.over(theirs), meaning));
  }

  /** Adds two times. A goal bounds by how many milliseconds ours is longer. */
  Line delay(String work, Figure ours, String peer, Figure theirs) {
    return add(new Line(work, ours, peer + ": " + theirs, ours.millisAfter(theirs), " later"));
  }

  /** Adds the slowest of some times beside the fastest. */
  Line spread(String work, List<Figure> times) {
    Figure slowest = Collections.max(times, Figure.BY_VALUE);
    return cost(work, slowest, "fastest size", Collections.min(times, Figure.BY_VALUE));
  }

  private Line add(Line line) {
    lines.add(line);
    return line;
  }
}
