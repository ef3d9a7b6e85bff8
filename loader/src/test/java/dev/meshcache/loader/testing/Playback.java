package dev.meshcache.loader.testing;

import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import java.util.Arrays;

/** Plays keyframes as glTF defines them, with none of the product's code. */
public final class Playback {
  private Playback() {}

  /** Returns the value of a channel with this path, which holds still beyond its keys. */
  public static double[] valueAt(Keyframes curve, String path, double seconds) {
    Attribute times = curve.input();
    int key = 0;
    for (int last = times.count() - 1; key < last; ) {
      int middle = (key + last + 1) / 2;
      if (times.getFloat(middle, 0) <= seconds) {
        key = middle;
      } else {
        last = middle - 1;
      }
    }
    boolean cubic = curve.interpolation() == Interpolation.CUBICSPLINE;
    double[] from = row(curve, cubic ? 3 * key + 1 : key);
    double start = times.getFloat(key, 0);
    if (seconds <= start
        || key == times.count() - 1
        || curve.interpolation() == Interpolation.STEP) {
      return from;
    }
    double span = times.getFloat(key + 1, 0) - start;
    double u = (seconds - start) / span;
    boolean rotation = path.equals("rotation");
    if (!cubic) {
      double[] to = row(curve, key + 1);
      return rotation ? slerp(from, to, u) : sum(1 - u, from, u, to);
    }
    double rise = u * u * (3 - 2 * u);
    double[] slopes = sum(1 - u, row(curve, 3 * key + 2), -u, row(curve, 3 * key + 3));
    double[] value =
        sum(1, sum(1 - rise, from, rise, row(curve, 3 * key + 4)), span * u * (1 - u), slopes);
    return rotation ? sum(1 / Math.sqrt(dot(value, value)), value, 0, value) : value;
  }

  private static double[] row(Keyframes curve, int row) {
    Attribute output = curve.output();
    int rows = curve.input().count() * (curve.interpolation() == Interpolation.CUBICSPLINE ? 3 : 1);
    int components = output.components();
    double[] values = new double[output.count() * components / rows];
    int first = row * values.length;
    Arrays.setAll(values, i -> output.getFloat((first + i) / components, (first + i) % components));
    return values;
  }

  private static double[] slerp(double[] from, double[] to, double u) {
    double cosine = dot(from, to);
    double side = cosine < 0 ? -1 : 1;
    double angle = Math.acos(Math.min(1, Math.abs(cosine)));
    if (angle < 1e-4) {
      return sum(1 - u, from, side * u, to);
    }
    double sine = Math.sin(angle);
    return sum(Math.sin(angle * (1 - u)) / sine, from, side * Math.sin(angle * u) / sine, to);
  }

  private static double[] sum(double x, double[] a, double y, double[] b) {
    double[] sum = new double[a.length];
    Arrays.setAll(sum, i -> x * a[i] + y * b[i]);
    return sum;
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  }
}
