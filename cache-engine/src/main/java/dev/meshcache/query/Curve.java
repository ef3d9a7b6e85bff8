package dev.meshcache.query;

import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import org.jspecify.annotations.Nullable;

/** Interpolates one channel's stored keyframes into a pose's values. Immutable. */
final class Curve {
  private enum Kind {
    VECTOR,
    ROTATION,
    WEIGHTS
  }

  final Attribute times;

  /** Where in a pose's values it writes. */
  final int place;

  private final Attribute output;
  private final Interpolation interpolation;
  private final Kind kind;
  private final int width;

  private Curve(Keyframes keys, Kind kind, int place, int width) {
    this.times = keys.input();
    this.output = keys.output();
    this.interpolation = keys.interpolation();
    this.kind = kind;
    this.place = place;
    this.width = width;
  }

  /** Returns the curve for a node whose values begin at {@code start}, or null if it moves none. */
  static @Nullable Curve of(Keyframes keys, String path, int start, int weightCount) {
    Curve curve =
        switch (path) {
          case "translation" -> new Curve(keys, Kind.VECTOR, start + Trs.TRANSLATION, 3);
          case "rotation" -> new Curve(keys, Kind.ROTATION, start + Trs.ROTATION, 4);
          case "scale" -> new Curve(keys, Kind.VECTOR, start + Trs.SCALE, 3);
          case "weights" -> new Curve(keys, Kind.WEIGHTS, start + Trs.FLOATS, weightCount);
          default -> null;
        };
    return curve != null && curve.isPlayable() ? curve : null;
  }

  /** Releases before the check of keyframe counts stored whatever they were given. */
  private boolean isPlayable() {
    long rows = times.count() * (interpolation == Interpolation.CUBICSPLINE ? 3L : 1L);
    return output.count() > 0
        && times.components() == 1
        && (kind == Kind.WEIGHTS || output.components() == width)
        && (long) output.count() * output.components() == rows * width;
  }

  /**
   * Writes the value that lies {@code part} of the way from a key to the next, {@code span} seconds
   * later. Unless that is above 0, it is the key's own.
   */
  void write(int key, float part, float span, float[] values) {
    boolean between = part > 0 && interpolation != Interpolation.STEP;
    if (interpolation == Interpolation.CUBICSPLINE) {
      if (between) {
        spline(3 * key + 1, part, span, values);
      } else {
        copy(3 * key + 1, values);
      }
    } else if (!between) {
      copy(key, values);
    } else if (kind == Kind.ROTATION) {
      turn(key, part, values);
      return;
    } else if (kind == Kind.VECTOR) {
      values[place] = line(output.getFloat(key, 0), output.getFloat(key + 1, 0), part);
      values[place + 1] = line(output.getFloat(key, 1), output.getFloat(key + 1, 1), part);
      values[place + 2] = line(output.getFloat(key, 2), output.getFloat(key + 1, 2), part);
    } else {
      for (int i = 0; i < width; i++) {
        values[place + i] = line(read(key, i), read(key + 1, i), part);
      }
    }
    if (kind == Kind.ROTATION) {
      Quaternions.normalize(values, place);
    }
  }

  private static float line(float from, float to, float part) {
    return from + part * (to - from);
  }

  private void copy(int row, float[] values) {
    for (int i = 0; i < width; i++) {
      values[place + i] = read(row, i);
    }
  }

  private void turn(int key, float part, float[] values) {
    values[place] = output.getFloat(key, 0);
    values[place + 1] = output.getFloat(key, 1);
    values[place + 2] = output.getFloat(key, 2);
    values[place + 3] = output.getFloat(key, 3);
    Quaternions.slerp(
        values,
        place,
        output.getFloat(key + 1, 0),
        output.getFloat(key + 1, 1),
        output.getFloat(key + 1, 2),
        output.getFloat(key + 1, 3),
        part);
  }

  /** A key has three rows: the tangent that arrives, the value, and the tangent that leaves. */
  private void spline(int row, float part, float span, float[] values) {
    float rise = part * part * (3 - 2 * part);
    float leaving = span * part * (1 - part) * (1 - part);
    float arriving = span * part * part * (part - 1);
    for (int i = 0; i < width; i++) {
      values[place + i] =
          line(read(row, i), read(row + 3, i), rise)
              + leaving * read(row + 1, i)
              + arriving * read(row + 2, i);
    }
  }

  private float read(int row, int column) {
    int components = output.components();
    if (components == width) {
      return output.getFloat(row, column);
    }
    int number = row * width + column;
    return components == 1
        ? output.getFloat(number, 0)
        : output.getFloat(number / components, number % components);
  }
}
