package dev.meshcache.jme;

import com.jme3.math.Quaternion;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A glTF curve, for an engine that can only interpolate linearly. */
final class KeyframeCurve {
  private static final int SPLINE_KEYS_PER_SECOND = 60;
  private static final int MAX_KEYS_PER_SPAN = 64;

  private final Interpolation interpolation;
  private final boolean rotation;
  private final float[] times;
  private final float[] values;
  private final int width;

  /** Reads a curve whose values have {@code width} floats each. */
  KeyframeCurve(Keyframes keyframes, int width, boolean rotation) {
    this.interpolation = keyframes.interpolation();
    this.rotation = rotation;
    this.times = floats(keyframes.input());
    this.values = floats(keyframes.output());
    this.width = width;
    long needed =
        (long) times.length * width * (interpolation == Interpolation.CUBICSPLINE ? 3 : 1);
    if (times.length == 0 || values.length < needed) {
      throw new IllegalArgumentException(
          "a curve has "
              + times.length
              + " keyframes and "
              + values.length
              + " of "
              + needed
              + " values");
    }
  }

  /** Returns rising times from 0 between which straight lines follow all of these curves. */
  static float[] keyTimes(Collection<KeyframeCurve> curves) {
    TreeSet<Float> all = new TreeSet<>(List.of(0f));
    curves.forEach(curve -> curve.addKeyTimes(all));
    Set<Float> usable = all.subSet(0f, Float.POSITIVE_INFINITY);
    float[] times = new float[usable.size()];
    int next = 0;
    for (float time : usable) {
      times[next++] = time;
    }
    return times;
  }

  private void addKeyTimes(Set<Float> all) {
    all.add(times[0]);
    for (int key = 1; key < times.length; key++) {
      all.add(times[key]);
      float span = times[key] - times[key - 1];
      if (interpolation == Interpolation.STEP) {
        all.add(Math.nextDown(times[key]));
      } else if (interpolation == Interpolation.CUBICSPLINE) {
        int steps = (int) Math.min(Math.ceil(span * SPLINE_KEYS_PER_SECOND), MAX_KEYS_PER_SPAN);
        for (int step = 1; step < steps; step++) {
          all.add(times[key - 1] + span * step / steps);
        }
      }
    }
  }

  float[] at(float time) {
    int found = Arrays.binarySearch(times, time);
    int key = Math.max(0, found >= 0 ? found : -found - 2);
    float[] from = value(key, 0);
    if (time <= times[key] || key == times.length - 1 || interpolation == Interpolation.STEP) {
      return from;
    }
    float[] to = value(key + 1, 0);
    float span = times[key + 1] - times[key];
    float t = (time - times[key]) / span;
    if (interpolation == Interpolation.CUBICSPLINE) {
      float[] leaving = value(key, 1);
      float[] arriving = value(key + 1, -1);
      for (int i = 0; i < width; i++) {
        from[i] +=
            t * t * (3 - 2 * t) * (to[i] - from[i])
                + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
      }
      return rotation ? floats(quaternion(from).normalizeLocal()) : from;
    }
    if (rotation) {
      return floats(new Quaternion().slerp(quaternion(from), quaternion(to), t));
    }
    for (int i = 0; i < width; i++) {
      from[i] += t * (to[i] - from[i]);
    }
    return from;
  }

  /** Returns a keyframe's value, or at {@code side} -1 and 1 a spline's tangents. */
  private float[] value(int key, int side) {
    int start = (interpolation == Interpolation.CUBICSPLINE ? key * 3 + 1 + side : key) * width;
    return Arrays.copyOfRange(values, start, start + width);
  }

  static Quaternion quaternion(float[] v) {
    return new Quaternion(v[0], v[1], v[2], v[3]);
  }

  private static float[] floats(Quaternion q) {
    return new float[] {q.getX(), q.getY(), q.getZ(), q.getW()};
  }

  private static float[] floats(Attribute attribute) {
    float[] floats = new float[attribute.count() * attribute.components()];
    attribute.copyTo(FloatBuffer.wrap(floats), 0);
    return floats;
  }
}
