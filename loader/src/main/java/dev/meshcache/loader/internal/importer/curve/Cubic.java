package dev.meshcache.loader.internal.importer.curve;

/** One piece of a cubic curve, between two keys. Its parameter runs from 0 to 1. */
public final class Cubic {
  private static final double CLOSE = 1e-12;
  private static final int MAX_STEPS = 60;

  private Cubic() {}

  public static double bezier(double from, double out, double in, double to, double u) {
    double v = 1 - u;
    return from + u * (3 * v * (v * (out - from) + u * (in - from)) + u * u * (to - from));
  }

  /** Takes the tangents as the change over the whole piece: a slope times its length. */
  public static double hermite(double from, double out, double in, double to, double u) {
    return bezier(from, from + out / 3, to - in / 3, to, u);
  }

  /**
   * Returns the parameter at which a Bézier curve of time has gone a share of its way. Its handles
   * are at the shares {@code out} and {@code in}, and are kept inside so that time never turns.
   */
  public static double parameterAt(double out, double in, double share) {
    double first = Math.max(0, Math.min(1, out));
    double second = Math.max(0, Math.min(1, in));
    double low = 0;
    double high = 1;
    double u = share;
    for (int step = 0; step < MAX_STEPS; step++) {
      double error = bezier(0, first, second, 1, u) - share;
      if (Math.abs(error) < CLOSE) {
        break;
      }
      low = error < 0 ? u : low;
      high = error < 0 ? high : u;
      double v = 1 - u;
      double slope = 3 * (v * v * first + 2 * u * v * (second - first) + u * u * (1 - second));
      // Newton's step, or bisection where the curve is too flat for it.
      double next = u - error / slope;
      u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
  }
}
