package dev.meshcache.cli.internal.output;

import java.io.PrintWriter;
import java.util.function.BooleanSupplier;

/** One line that redraws itself, on a terminal only, once the work has taken a moment. */
final class ProgressBar {
  private static final int WIDTH = 30;
  private static final long PERIOD_NS = 100_000_000;

  private final PrintWriter out;
  private final BooleanSupplier terminal;
  private long drawnAt = System.nanoTime();
  private int length;

  ProgressBar(PrintWriter out, BooleanSupplier terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  void show(int done, int total) {
    long now = System.nanoTime();
    if (now - drawnAt < PERIOD_NS) {
      return;
    }
    drawnAt = now;
    if (terminal.getAsBoolean()) {
      int filled = (int) ((long) WIDTH * done / total);
      String bar =
          "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + done + "/" + total;
      length = bar.length();
      out.print("\r" + bar);
      out.flush();
    }
  }

  /** Uses spaces, as not every Windows console knows escape sequences. */
  void erase() {
    if (length > 0) {
      out.print("\r" + " ".repeat(length) + "\r");
      length = 0;
    }
  }
}
