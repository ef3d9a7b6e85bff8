package dev.meshcache.jme;

import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import java.util.Arrays;
import java.util.Collection;

/** Chooses when to sample curves, for an engine that can only interpolate linearly. */
final class KeyTimes {
  private static final int SPLINE_KEYS_PER_SECOND = 60;
  private static final int MAX_KEYS_PER_SPAN = 64;

  // The first is always 0.
  private float[] times = new float[16];
  private int count = 1;

  private KeyTimes() {}

  /** Returns rising times from 0 between which straight lines follow all of these curves. */
  static float[] of(Collection<Keyframes> curves) {
    KeyTimes all = new KeyTimes();
    Keyframes last = null;
    for (Keyframes curve : curves) {
      // A node's curves mostly share their times.
      if (last == null
          || !curve.input().equals(last.input())
          || curve.interpolation() != last.interpolation()) {
        all.add(curve);
      }
      last = curve;
    }
    return all.distinct();
  }

  private void add(Keyframes curve) {
    Attribute input = curve.input();
    float before = 0;
    for (int key = 0; key < input.count(); key++) {
      float time = input.getFloat(key, 0);
      if (key > 0) {
        addBetween(before, time, curve.interpolation());
      }
      add(time);
      before = time;
    }
  }

  private void addBetween(float from, float to, Interpolation interpolation) {
    float span = to - from;
    if (interpolation == Interpolation.STEP || span == 0) {
      add(Math.nextDown(to));
    } else if (interpolation == Interpolation.CUBICSPLINE) {
      int steps = (int) Math.min(Math.ceil(span * SPLINE_KEYS_PER_SECOND), MAX_KEYS_PER_SPAN);
      for (int step = 1; step < steps; step++) {
        add(from + span * step / steps);
      }
    }
  }

  private void add(float time) {
    if (time > 0 && Float.isFinite(time)) {
      if (count == times.length) {
        times = Arrays.copyOf(times, 2 * count);
      }
      times[count++] = time;
    }
  }

  private float[] distinct() {
    Arrays.sort(times, 0, count);
    int kept = 1;
    for (int i = 1; i < count; i++) {
      if (times[i] > times[kept - 1]) {
        times[kept++] = times[i];
      }
    }
    return Arrays.copyOf(times, kept);
  }
}
