package dev.meshcache.query;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.internal.access.Elements;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** An animation's curves, each bound to its place among a pose's values. Safe to share. */
final class Clip {
  private final Animation animation;
  private final Curve[] byPlace;
  private final int[] places;
  // Exporters give many curves the same times, which are then searched once. Among those,
  // curves of a kind share a record, which is then found once.
  private final Curve[] byTimes;
  // Found late, since it may decode compressed times. Racing threads find the same value.
  private float duration = -1;

  /** Takes, for each node, where its values start and how many morph weights it has. */
  Clip(Animation animation, int[] starts, int[] weightCounts) {
    this.animation = animation;
    Map<Attribute, Elements> readers = new HashMap<>(4 * animation.samplers().size());
    Function<Attribute, Elements> reader = keys -> readers.computeIfAbsent(keys, Elements::new);
    Map<Integer, Curve> curves = new TreeMap<>();
    for (Channel channel : animation.channels()) {
      int node = channel.node();
      Keyframes keys = animation.samplers().get(channel.sampler());
      Curve curve =
          node < 0
              ? null
              : Curve.of(keys, reader, channel.path(), starts[node], weightCounts[node]);
      if (curve != null) {
        // Of two channels for one property, the later one wins.
        curves.put(curve.place, curve);
      }
    }
    byPlace = curves.values().toArray(new Curve[0]);
    places = new int[byPlace.length];
    for (int i = 0; i < places.length; i++) {
      places[i] = byPlace[i].place;
    }
    Map<Elements, List<Curve>> groups = new LinkedHashMap<>();
    for (Curve curve : byPlace) {
      groups.computeIfAbsent(curve.times, times -> new ArrayList<>()).add(curve);
    }
    List<Curve> grouped = new ArrayList<>(byPlace.length);
    for (List<Curve> group : groups.values()) {
      group.sort((a, b) -> a.kind.compareTo(b.kind));
      grouped.addAll(group);
    }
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
    int found = Arrays.binarySearch(places, from);
    int first = found >= 0 ? found : -found - 1;
    int end = first;
    while (end < places.length && places[end] < to) {
      end++;
    }
    sample(byPlace, first, end, seconds, values);
  }

  @SuppressWarnings("ReferenceEquality") // A model has one object for an animation's equal curves.
  private static void sample(Curve[] curves, int from, int to, float seconds, float[] values) {
    for (int next = from; next < to; ) {
      Elements times = curves[next].times;
      ByteBuffer data = times.data(0);
      int key = lastKeyUpTo(times, data, seconds);
      float start = times.get(data, key, 0);
      float span = key + 1 < times.count() ? times.get(data, key + 1, 0) - start : 0;
      // Above 1 only among times that do not rise.
      float part = span > 0 ? Math.min((seconds - start) / span, 1) : 0;
      Elements read = times;
      do {
        Curve curve = curves[next++];
        if (!curve.output.sharesData(read)) {
          read = curve.output;
          data = read.data(key);
        }
        curve.write(data, key, part, span, values);
      } while (next < to && curves[next].times == times);
    }
  }

  /** Returns 0 if there is none. */
  private static int lastKeyUpTo(Elements times, ByteBuffer data, float seconds) {
    int key = 0;
    for (int left = times.count(); left > 1; ) {
      int half = left >>> 1;
      key = times.get(data, key + half, 0) <= seconds ? key + half : key;
      left -= half;
    }
    return key;
  }
}
