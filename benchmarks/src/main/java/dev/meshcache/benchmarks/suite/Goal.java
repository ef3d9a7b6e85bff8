package dev.meshcache.benchmarks.suite;

import java.math.BigDecimal;

/** A bound on a figure. */
record Goal(Kind kind, double bound) {
  enum Kind {
    AT_LEAST,
    AT_MOST,
    AT_MOST_OR_WITHIN_ERROR
  }

  enum Verdict {
    MET("met"),
    TOO_CLOSE("too close to call"),
    MISSED("MISSED");

    final String text;

    Verdict(String text) {
      this.text = text;
    }
  }

  // The next JVM compiles and lays out the same work differently, which no error within one shows.
  private static final double BETWEEN_JVMS = 0.05;

  static Goal atLeast(double bound) {
    return new Goal(Kind.AT_LEAST, bound);
  }

  static Goal atMost(double bound) {
    return new Goal(Kind.AT_MOST, bound);
  }

  /** For a ratio: at most the bound, or not to be told from 1. */
  static Goal atMostOrWithinError(double bound) {
    return new Goal(Kind.AT_MOST_OR_WITHIN_ERROR, bound);
  }

  Verdict judge(Figure figure) {
    if (Double.isNaN(figure.error())) {
      return Verdict.TOO_CLOSE;
    }
    if (kind == Kind.AT_MOST && bound == 0) {
      // One iteration that allocates is a miss, however the others scatter.
      return figure.value() == 0 ? Verdict.MET : Verdict.MISSED;
    }
    boolean likeOne =
        figure.value() - figure.error() <= 1 && figure.value() <= bound + BETWEEN_JVMS;
    if (kind == Kind.AT_MOST_OR_WITHIN_ERROR && (likeOne || figure.value() <= bound)) {
      return Verdict.MET;
    }
    if (Math.abs(figure.value() - bound) < doubt(figure)) {
      return Verdict.TOO_CLOSE;
    }
    boolean met = kind == Kind.AT_LEAST ? figure.value() >= bound : figure.value() <= bound;
    return met ? Verdict.MET : Verdict.MISSED;
  }

  private static double doubt(Figure figure) {
    double least = figure.unit() == Figure.Unit.RATIO ? BETWEEN_JVMS * figure.value() : 0;
    return Math.max(figure.error(), least);
  }

  @Override
  public String toString() {
    String number = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    return switch (kind) {
      case AT_LEAST -> "≥ " + number;
      case AT_MOST -> bound == 0 ? "0" : "≤ " + number;
      case AT_MOST_OR_WITHIN_ERROR -> "≤ " + number + " or error";
    };
  }
}
