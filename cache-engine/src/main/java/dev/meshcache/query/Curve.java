package dev.meshcache.query;

import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.internal.access.Elements;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Interpolates one channel's stored keyframes into a pose's values. Immutable. */
final class Curve {
  enum Kind {
    VECTOR,
    ROTATION,
    WEIGHTS
  }

  final Elements times;
  final Elements output;
  final Kind kind;

  /** Where in a pose's values it writes. */
  final int place;

  private final int components;
  private final Interpolation interpolation;
  private final int width;

  private Curve(
      Keyframes keys, Function<Attribute, Elements> reader, Kind kind, int place, int width) {
    this.times = reader.apply(keys.input());
    this.output = reader.apply(keys.output());
    this.components = keys.output().components();
    this.interpolation = keys.interpolation();
    this.kind = kind;
    this.place = place;
    this.width = width;
  }

  /** Returns the curve for a node whose values begin at {@code start}, or null if it moves none. */
  static @Nullable Curve of(
      Keyframes keys,
      Function<Attribute, Elements> reader,
      String path,
      int start,
      int weightCount) {
    Curve curve =
        switch (path) {
          case "translation" -> new Curve(keys, reader, Kind.VECTOR, start + Trs.TRANSLATION, 3);
          case "rotation" -> new Curve(keys, reader, Kind.ROTATION, start + Trs.ROTATION, 4);
          case "scale" -> new Curve(keys, reader, Kind.VECTOR, start + Trs.SCALE, 3);
          case "weights" -> new Curve(keys, reader, Kind.WEIGHTS, start + Trs.FLOATS, weightCount);
          default -> null;
        };
    return curve != null && keys.input().components() == 1 && curve.fits() ? curve : null;
  }

  /** Earlier releases stored any number of values. Those past the last keyframe's are not read. */
  private boolean fits() {
    long rows = times.count() * (interpolation == Interpolation.CUBICSPLINE ? 3L : 1L);
    return rows * width > 0
        && (kind == Kind.WEIGHTS || components == width)
        && (long) output.count() * components >= rows * width;
  }

  /**
   * Writes the value that lies {@code part} of the way from a key to the next, {@code span} seconds
   * later. Unless that is above 0, it is the key's own. The data is the output's.
   */
  void write(ByteBuffer data, int key, float part, float span, float[] values) {
    boolean between = part > 0 && interpolation != Interpolation.STEP;
    boolean cubic = interpolation == Interpolation.CUBICSPLINE;
    int row = cubic ? 3 * key + 1 : key;
    if (between && cubic) {
      spline(data, row, part, span, values);
    } else if (kind == Kind.VECTOR) {
      vector(data, row, between ? part : 0, values);
    } else if (kind == Kind.ROTATION) {
      rotation(data, row, between ? part : 0, values);
    } else {
      weights(data, row, between ? part : 0, values);
    }
  }

  private void vector(ByteBuffer data, int row, float part, float[] values) {
    float x = output.get(data, row, 0);
    float y = output.get(data, row, 1);
    float z = output.get(data, row, 2);
    if (part > 0) {
      x = line(x, output.get(data, row + 1, 0), part);
      y = line(y, output.get(data, row + 1, 1), part);
      z = line(z, output.get(data, row + 1, 2), part);
    }
    values[place] = x;
    values[place + 1] = y;
    values[place + 2] = z;
  }

  private void rotation(ByteBuffer data, int row, float part, float[] values) {
    values[place] = output.get(data, row, 0);
    values[place + 1] = output.get(data, row, 1);
    values[place + 2] = output.get(data, row, 2);
    values[place + 3] = output.get(data, row, 3);
    if (part > 0) {
      Quaternions.slerp(
          values,
          place,
          output.get(data, row + 1, 0),
          output.get(data, row + 1, 1),
          output.get(data, row + 1, 2),
          output.get(data, row + 1, 3),
          part);
    } else {
      Quaternions.normalize(values, place);
    }
  }

  private void weights(ByteBuffer data, int row, float part, float[] values) {
    for (int i = 0; i < width; i++) {
      float from = read(data, row, i);
      values[place + i] = part > 0 ? line(from, read(data, row + 1, i), part) : from;
    }
  }

  /** A key has three rows: the tangent that arrives, the value, and the tangent that leaves. */
  private void spline(ByteBuffer data, int row, float part, float span, float[] values) {
    float rise = part * part * (3 - 2 * part);
    float leaving = span * part * (1 - part) * (1 - part);
    float arriving = span * part * part * (part - 1);
    for (int i = 0; i < width; i++) {
      values[place + i] =
          line(read(data, row, i), read(data, row + 3, i), rise)
              + leaving * read(data, row + 1, i)
              + arriving * read(data, row + 2, i);
    }
    if (kind == Kind.ROTATION) {
      Quaternions.normalize(values, place);
    }
  }

  private static float line(float from, float to, float part) {
    return from + part * (to - from);
  }

  /** A row of weights takes as many elements as it needs. */
  private float read(ByteBuffer data, int row, int column) {
    if (components == width) {
      return output.get(data, row, column);
    }
    int number = row * width + column;
    return components == 1
        ? output.get(data, number, 0)
        : output.get(data, number / components, number % components);
  }
}
