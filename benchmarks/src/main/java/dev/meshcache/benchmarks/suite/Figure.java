package dev.meshcache.benchmarks.suite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/**
 * A mean and the half-width of its 95% confidence interval, which is NaN for under three samples.
 *
 * @param source the case that measured it, or empty if it has none
 * @param samples one for each iteration of that case
 */
record Figure(double value, double error, Unit unit, String source, List<Double> samples) {
  enum Unit {
    NANOS,
    MILLIS,
    BYTES,
    COUNT,
    RATIO
  }

  static final Comparator<Figure> BY_VALUE = Comparator.comparingDouble(Figure::value);

  // The smallest object has 16 bytes, so this is less than one in 150 operations.
  private static final double TRACE_BYTES = 0.1;

  Figure(double value, double error, Unit unit) {
    this(value, error, unit, "", List.of());
  }

  static Figure of(String source, Unit unit, List<Double> samples) {
    double[] values = samples.stream().mapToDouble(Double::doubleValue).toArray();
    return new Figure(new ListStatistics(values).getMean(), errorOf(values), unit, source, samples);
  }

  /**
   * Returns the ratio of the means. Figures of one case were measured in turns, so only what an
   * iteration does to one and not to the other is an error. Other errors are independent.
   */
  Figure over(Figure other) {
    double ratio = value / other.value;
    double spread = Math.hypot(error, ratio * other.error);
    if (!source.isEmpty() && source.equals(other.source)) {
      double[] residuals = new double[samples.size()];
      Arrays.setAll(residuals, i -> samples.get(i) - ratio * other.samples.get(i));
      spread = errorOf(residuals);
    }
    return new Figure(ratio, spread / other.value, Unit.RATIO);
  }

  /** Returns by how much this time is longer than another that was measured in turns with it. */
  Figure millisAfter(Figure other) {
    List<Double> differences = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      differences.add((samples.get(i) - other.samples.get(i)) / 1e6);
    }
    return of(source, Unit.MILLIS, differences);
  }

  /** Returns these bytes for each operation, as none if they are only a trace of the harness. */
  Figure withoutTrace() {
    return of(
        source, unit, samples.stream().map(bytes -> bytes < TRACE_BYTES ? 0 : bytes).toList());
  }

  private static double errorOf(double[] values) {
    return new ListStatistics(values).getMeanErrorAt(0.95);
  }

  /** Returns the value without its error. */
  String brief() {
    return format(false);
  }

  @Override
  public String toString() {
    return format(true);
  }

  private String format(boolean withError) {
    List<String> names =
        switch (unit) {
          case NANOS -> List.of(" ns", " µs", " ms", " s");
          case MILLIS -> List.of(" ms");
          case BYTES -> List.of(" B", " kB", " MB", " GB");
          case COUNT, RATIO -> List.of("");
        };
    int step = 0;
    double scale = 1;
    while (step + 1 < names.size() && Math.abs(value) / scale >= 999.5) {
      step++;
      scale *= 1000;
    }
    if (!Double.isFinite(value)) {
      return "undefined";
    }
    // An error that the value's three digits cannot show is left out.
    boolean shown = withError && error > Math.abs(value) / 1000;
    String spread = shown ? " ± " + digits(error / scale, 2) : "";
    return digits(value / scale, 3) + spread + names.get(step);
  }

  private static String digits(double value, int count) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(count))
        .stripTrailingZeros()
        .toPlainString();
  }
}
