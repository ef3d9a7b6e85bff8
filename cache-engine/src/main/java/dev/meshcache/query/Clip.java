package dev.meshcache.query;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An animation's curves, each bound to its place among a pose's values. Safe to share. */
final class Clip {
  private final Animation animation;
  private final Curve[] byPlace;
  // Exporters give many curves the same times, which are then searched once.
  private final Curve[] byTimes;
  // Found late, since it may decode compressed times. Racing threads find the same value.
  private float duration = -1;

  /** Takes, for each node, where its values start and how many morph weights it has. */
  Clip(Animation animation, int[] starts, int[] weightCounts) {
    this.animation = animation;
    Map<Integer, Curve> curves = new TreeMap<>();
    for (Channel channel : animation.channels()) {
      int node = channel.node();
      Keyframes keys = animation.samplers().get(channel.sampler());
      Curve curve =
          node < 0 ? null : Curve.of(keys, channel.path(), starts[node], weightCounts[node]);
      if (curve != null) {
        // Of two channels for one property, the later one wins.
        curves.put(curve.place, curve);
      }
    }
    byPlace = curves.values().toArray(new Curve[0]);
    Map<Attribute, List<Curve>> groups = new LinkedHashMap<>();
    for (Curve curve : byPlace) {
      groups.computeIfAbsent(curve.times, times -> new ArrayList<>()).add(curve);
    }
    List<Curve> grouped = new ArrayList<>(byPlace.length);
    groups.values().forEach(grouped::addAll);
    byTimes = grouped.toArray(new Curve[0]);
  }

  float duration() {
    float known = duration;
    if (known < 0) {
      known = 0;
      for (int i = 0; i < animation.channels().size(); i++) {
        Attribute times = animation.samplers().get(animation.channels().get(i).sampler()).input();
        float last = times.count() == 0 ? 0 : times.getFloat(times.count() - 1, 0);
        known = last > known ? last : known;
      }
      duration = known;
    }
    return known;
  }

  void sample(float seconds, float[] values) {
    sample(byTimes, 0, byTimes.length, seconds, values);
  }

  /** Samples only the curves whose place is at least {@code from} and less than {@code to}. */
  void sample(float seconds, float[] values, int from, int to) {
    sample(byPlace, countBefore(from), countBefore(to), seconds, values);
  }

  @SuppressWarnings("ReferenceEquality") // A model has one object for an animation's equal curves.
  private static void sample(Curve[] curves, int from, int to, float seconds, float[] values) {
    for (int next = from; next < to; ) {
      Attribute times = curves[next].times;
      int key = lastKeyUpTo(times, seconds);
      float start = times.getFloat(key, 0);
      float span = key + 1 < times.count() ? times.getFloat(key + 1, 0) - start : 0;
      // Above 1 only among times that do not rise.
      float part = span > 0 ? Math.min((seconds - start) / span, 1) : 0;
      do {
        curves[next++].write(key, part, span, values);
      } while (next < to && curves[next].times == times);
    }
  }

  /** Returns 0 if there is none. */
  private static int lastKeyUpTo(Attribute times, float seconds) {
    int key = 0;
    for (int left = times.count(); left > 1; ) {
      int half = left >>> 1;
      key = times.getFloat(key + half, 0) <= seconds ? key + half : key;
      left -= half;
    }
    return key;
  }

  private int countBefore(int place) {
    int low = 0;
    for (int high = byPlace.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (byPlace[middle].place < place) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
