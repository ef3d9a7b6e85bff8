package dev.meshcache.benchmarks.suite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The results as text for a terminal, and as Markdown. */
final class Tables {
  private static final String HEAD = row(Line.HEADINGS) + "|---|--:|---|--:|---|---|\n";

  private Tables() {}

  /** Returns ASCII but for the user's own names, since a terminal's encoding may be any. */
  static String text(Section section) {
    List<List<String>> rows = new ArrayList<>();
    for (Line line : section.lines) {
      rows.add(line.cells().stream().map(Tables::ascii).toList());
    }
    int[] widths = new int[Line.HEADINGS.size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append("  ").append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length()));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    section.notes.forEach(note -> text.append("  ").append(note).append('\n'));
    return text.toString();
  }

  static String markdown(List<String> conditions, List<Section> sections) {
    StringBuilder text = new StringBuilder();
    List<List<String>> headlines =
        sections.stream()
            .flatMap(section -> section.lines.stream())
            .flatMap(line -> line.headlineCells().stream())
            .toList();
    if (!headlines.isEmpty()) {
      text.append("## At a glance\n\n").append(HEAD);
      headlines.forEach(cells -> text.append(row(cells)));
      text.append('\n');
    }
    conditions.forEach(line -> text.append("- ").append(escape(line)).append('\n'));
    text.append("\n## Every figure\n\n").append(HEAD);
    for (Section section : sections) {
      text.append("| **").append(section.row.title()).append("** | | | | | |\n");
      section.lines.forEach(line -> text.append(row(line.cells())));
    }
    for (Section section : sections) {
      for (String note : section.notes) {
        text.append('\n')
            .append(section.row.title())
            .append(": ")
            .append(escape(note))
            .append('\n');
      }
    }
    return text.toString();
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String escape(String text) {
    return text.replaceAll("[\\\\`*_\\[\\]<>&|~]", "\\\\$0");
  }

  private static String ascii(String text) {
    return text.replace("±", "+-")
        .replace("µ", "u")
        .replace(" ×", " x")
        .replace("≥", ">=")
        .replace("≤", "<=");
  }
}
