package dev.meshcache.loader.internal.importer.curve;

import java.util.Arrays;

/** One property among a motion's values, and how far its keys may stray from it. */
final class Track {
  private static final double TRAVEL_SHARE = 1e-3;
  private static final double MOST_METRES = 1e-3;
  private static final double LEAST_METRES = 1e-6;

  /** A tenth of a degree, shared among three axes. */
  private static final double RADIANS = Math.toRadians(0.1) / Math.sqrt(3);

  private static final double SCALE_SHARE = 1e-3;
  private static final double WEIGHT = 1e-3;

  /** No error is asked for that the floats of the result could not show. */
  private static final double FLOAT_SHARE = 2.5e-7;

  /** The cosine of half of 179 degrees. Nearer to a half turn, players may go either way round. */
  private static final double WIDEST_TURN = 0.0087;

  enum Path {
    TRANSLATION,
    ROTATION,
    SCALE,
    WEIGHTS
  }

  final Path path;
  final int first;
  final int width;

  /** The length of an {@link #offset}. */
  final int dimensions;

  private final double metresPerUnit;
  private final double[] least;
  private final double[] most;
  private double travel;
  private double largest;

  Track(Path path, int first, int width, double metresPerUnit) {
    this.path = path;
    this.first = first;
    this.width = width;
    this.metresPerUnit = metresPerUnit > 0 && Double.isFinite(metresPerUnit) ? metresPerUnit : 1;
    dimensions = path == Path.ROTATION ? 3 : width;
    least = new double[width];
    most = new double[width];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(most, Double.NEGATIVE_INFINITY);
  }

  /** Checks a new value, gives a rotation unit length, and widens the known range. */
  void admit(double[] values) {
    if (path == Path.ROTATION) {
      double length = Math.sqrt(dot(values, values));
      for (int i = first; i < first + width; i++) {
        values[i] /= length;
      }
    }
    for (int i = 0; i < width; i++) {
      double value = values[first + i];
      if (!(value >= least[i] && value <= most[i])) {
        if (!Float.isFinite((float) value)) {
          throw new IllegalArgumentException(
              "an animation gives a value that is not a finite number");
        }
        least[i] = Math.min(least[i], value);
        most[i] = Math.max(most[i], value);
        travel = Math.max(travel, most[i] - least[i]);
        largest = Math.max(largest, Math.abs(value));
      }
    }
  }

  /** Returns the error allowed in one dimension at a value. It only grows as values are seen. */
  double tolerance(double[] values, int dimension) {
    return switch (path) {
      case TRANSLATION -> {
        double metres = TRAVEL_SHARE * travel * metresPerUnit;
        metres = metres > MOST_METRES ? MOST_METRES : metres < LEAST_METRES ? LEAST_METRES : metres;
        yield Math.max(metres / metresPerUnit, FLOAT_SHARE * largest);
      }
      case ROTATION -> RADIANS;
      case SCALE -> SCALE_SHARE * Math.max(Math.abs(values[first + dimension]), largest / 100);
      case WEIGHTS -> Math.max(WEIGHT, FLOAT_SHARE * largest);
    };
  }

  /**
   * Writes the way from one value to another, in a space in which glTF's interpolation is a
   * straight line: for a rotation, the axis times the angle. Returns false if it is too far to go
   * between two keys.
   */
  boolean offset(double[] from, double[] to, double[] offset) {
    if (path != Path.ROTATION) {
      for (int i = 0; i < width; i++) {
        offset[i] = to[first + i] - from[first + i];
      }
      return true;
    }
    int w = first + 3;
    double squares = 0;
    for (int i = 0; i < 3; i++) {
      int next = first + (i + 1) % 3;
      int last = first + (i + 2) % 3;
      double cross = from[last] * to[next] - from[next] * to[last];
      offset[i] = from[w] * to[first + i] - from[first + i] * to[w] + cross;
      squares += offset[i] * offset[i];
    }
    double cosine = dot(from, to);
    // The arc sine over its argument: most turns are small enough for its series.
    double stretch =
        squares < 0.01
            ? 1 + squares * (1 / 6.0 + squares * (3 / 40.0 + squares * (15 / 336.0)))
            : StrictMath.atan2(Math.sqrt(squares), Math.abs(cosine)) / Math.sqrt(squares);
    for (int i = 0; i < 3; i++) {
      offset[i] *= cosine < 0 ? -2 * stretch : 2 * stretch;
    }
    return Math.abs(cosine) > WIDEST_TURN;
  }

  double dot(double[] one, double[] other) {
    double sum = 0;
    for (int i = first; i < first + width; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }
}
