package dev.meshcache.cli.internal.output;

import java.util.ArrayList;
import java.util.List;

/** Right-aligned columns, then one of free text, whose width on a terminal nobody knows. */
public final class TextTable {
  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;

  public TextTable(String... headings) {
    widths = new int[headings.length - 1];
    row(headings);
  }

  public void row(String... cells) {
    rows.add(cells);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], cells[i].length());
    }
  }

  public void print(Output output) {
    for (String[] cells : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(" ".repeat(widths[i] - cells[i].length())).append(cells[i]).append("  ");
      }
      output.line(line.append(cells[widths.length]).toString());
    }
  }
}
