package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Source;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.curve.Cubic;
import dev.meshcache.loader.internal.importer.curve.KeyTimes;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@code <sampler>}: one or more values for any time. */
final class Curve {
  /** Beyond so many cycles, a double cannot tell where in one a time lies. */
  private static final double MAX_CYCLES = 1e15;

  private enum Shape {
    STEP,
    LINEAR,
    BEZIER,
    HERMITE
  }

  /** What happens before the first key or after the last. */
  private enum Behavior {
    CONSTANT,
    GRADIENT,
    CYCLE,
    CYCLE_RELATIVE,
    OSCILLATE
  }

  /** The number of values at each key. */
  final int width;

  private final Document document;
  private final Source times;
  private final Source values;
  private final Source inTangents;
  private final Source outTangents;
  private final int keys;

  /** The numbers in one tangent: 2 for a time and a value, 1 for a value, 0 if there are none. */
  private final int tangentWidth;

  private final Shape[] shapes;
  private final Behavior before;
  private final Behavior after;
  private int lastKey;

  Curve(Document document, Sources sources, Element sampler) {
    this.document = document;
    times = sources.numbers(sampler.input("INPUT"), 1);
    values = sources.numbers(sampler.input("OUTPUT"), 1);
    inTangents = sources.numbers(sampler.input("IN_TANGENT"), 1);
    outTangents = sources.numbers(sampler.input("OUT_TANGENT"), 1);
    // Several values for a key may also be written as a plain list.
    boolean flat =
        values.components() == 1 && times.count() > 0 && values.count() % times.count() == 0;
    width = Math.max(1, flat ? values.count() / times.count() : values.components());
    keys = Math.min(times.count(), values.size() / width);
    document.budget.spend((keys + 1.0) * (width + 1) * Double.BYTES);
    int tangents = Math.min(inTangents.size(), outTangents.size());
    tangentWidth = keys == 0 ? 0 : Math.min(2, tangents / (keys * width));
    List<String> names = sources.names(sampler.input("INTERPOLATION"));
    shapes = new Shape[keys];
    for (int key = 0; key < keys; key++) {
      String name = names.isEmpty() ? "LINEAR" : names.get(Math.min(key, names.size() - 1));
      shapes[key] = key == keys - 1 ? Shape.LINEAR : shape(sampler, name, hasTangents(key));
    }
    // Before Collada 1.5 had a place for them, Maya wrote these into a source.
    Map<String, Element> maya = document.fields(sources.of(sampler.input("INPUT")));
    maya.putAll(document.fields(sources.of(sampler.input("OUTPUT"))));
    before = behavior(sampler.get("pre_behavior"), document.text(maya.get("pre_infinity")));
    after = behavior(sampler.get("post_behavior"), document.text(maya.get("post_infinity")));
  }

  /** Returns whether the piece after a key has tangents, all of which are numbers. */
  private boolean hasTangents(int key) {
    int row = width * tangentWidth;
    for (int i = key * row; i < (key + 1) * row; i++) {
      if (!Float.isFinite((float) outTangents.at(i))
          || !Float.isFinite((float) inTangents.at(i + row))) {
        return false;
      }
    }
    return row > 0;
  }

  private Shape shape(Element sampler, String name, boolean tangents) {
    Shape shape =
        switch (name.toUpperCase(Locale.ROOT)) {
          case "STEP" -> Shape.STEP;
          case "LINEAR" -> Shape.LINEAR;
          case "BEZIER" -> tangents ? Shape.BEZIER : null;
          // A cardinal curve's tension is already in its tangents.
          case "HERMITE", "CARDINAL" -> tangents ? Shape.HERMITE : null;
          default -> null;
        };
    if (shape == null) {
      String kind = name + (tangents ? " curves" : " curves without tangents");
      document.warnings.once(
          kind, () -> kind + " are played as straight lines, as in \"" + sampler.name() + '"');
    }
    return shape == null ? Shape.LINEAR : shape;
  }

  private static Behavior behavior(String stated, String maya) {
    return switch ((stated.isEmpty() ? maya : stated).toUpperCase(Locale.ROOT)) {
      case "GRADIENT", "LINEAR" -> Behavior.GRADIENT;
      case "CYCLE" -> Behavior.CYCLE;
      case "CYCLE_RELATIVE" -> Behavior.CYCLE_RELATIVE;
      case "OSCILLATE" -> Behavior.OSCILLATE;
      default -> Behavior.CONSTANT;
    };
  }

  /** Returns why the curve cannot be played, or null. */
  @Nullable String fault() {
    if (keys < times.count()) {
      return "it has fewer values than times";
    }
    for (int key = 0; key < keys; key++) {
      if (!Float.isFinite((float) time(key)) || (key > 0 && time(key) < time(key - 1))) {
        return "its times are not in order";
      }
    }
    for (int i = 0; i < keys * width; i++) {
      if (!Float.isFinite((float) values.at(i))) {
        return "it has a value that is not a finite number";
      }
    }
    return null;
  }

  boolean isEmpty() {
    return keys == 0;
  }

  /** Returns whether every key has this first value. */
  boolean isAlways(double value) {
    return IntStream.range(0, keys).allMatch(key -> value(key, 0) == value);
  }

  boolean isConstant() {
    return IntStream.range(width, keys * width).allMatch(i -> values.at(i) == values.at(i - width));
  }

  double start() {
    return time(0);
  }

  double end() {
    return time(keys - 1);
  }

  double value(int key, int component) {
    return values.at(key * width + component);
  }

  /** Writes the first so many values. */
  void valueAt(double time, double[] into, int offset, int count) {
    Behavior behavior = behaviorAt(time);
    double inside = inside(time, behavior);
    int key = keyAt(inside);
    for (int i = 0; i < count; i++) {
      double value = between(key, inside, i);
      if (behavior == Behavior.CYCLE_RELATIVE) {
        value += cycles(time) * (value(keys - 1, i) - value(0, i));
      } else if (behavior == Behavior.GRADIENT) {
        int edge = time < start() ? 0 : keys - 2;
        double span = time(edge + 1) - time(edge);
        value += span == 0 ? 0 : (time - inside) * (value(edge + 1, i) - value(edge, i)) / span;
      }
      into[offset + i] = value;
    }
  }

  /**
   * Returns the number of a key plus the share of the way to the next, if the value at a time is a
   * plain blend of those two, and otherwise -1.
   */
  double blendAt(double time) {
    Behavior behavior = behaviorAt(time);
    double inside = inside(time, behavior);
    int key = keyAt(inside);
    if (behavior == Behavior.CYCLE_RELATIVE || behavior == Behavior.GRADIENT) {
      return -1;
    } else if (key == keys - 1 || shapes[key] == Shape.STEP) {
      return key;
    }
    return shapes[key] == Shape.LINEAR ? key + share(key, inside) : -1;
  }

  /** Adds the keys within a clip, with those of every cycle. */
  void addKeys(KeyTimes into) {
    double period = end() - start();
    boolean early = period > 0 && into.start() < start() && repeats(before);
    boolean late = period > 0 && into.end() > end() && repeats(after);
    double first = period > 0 ? cycles(into.start()) : 0;
    double last = period > 0 ? cycles(into.end()) : 0;
    first = early ? first : late ? Math.max(0, first) : 0;
    last = late ? last : early ? Math.min(0, last) : 0;
    LimitChecks.count(document.source, (long) (last - first), "cycles of one curve");
    for (long cycle = (long) first; cycle <= (long) last; cycle++) {
      boolean back = cycle % 2 != 0 && (cycle < 0 ? before : after) == Behavior.OSCILLATE;
      double origin = back ? start() + end() + cycle * period : cycle * period;
      double from = back ? origin - into.end() : into.start() - origin;
      double to = back ? origin - into.start() : into.end() - origin;
      for (int key = keyAt(from); key < keys && (key == 0 || time(key - 1) <= to); key++) {
        double time = back ? origin - time(key) : origin + time(key);
        boolean seam = (early || late) && (key == 0 || key == keys - 1);
        if (seam || (key > 0 && (shapes[key - 1] == Shape.STEP || time(key - 1) == time(key)))) {
          into.addJump(time);
        } else {
          into.add(time);
        }
      }
    }
  }

  private static boolean repeats(Behavior behavior) {
    return behavior != Behavior.CONSTANT && behavior != Behavior.GRADIENT;
  }

  private Behavior behaviorAt(double time) {
    if (start() == end()) {
      return Behavior.CONSTANT;
    }
    return time < start() ? before : time > end() ? after : Behavior.CONSTANT;
  }

  private double cycles(double time) {
    double cycles = Math.floor((time - start()) / (end() - start()));
    return Math.max(-MAX_CYCLES, Math.min(MAX_CYCLES, cycles));
  }

  /** Returns the time among the keys that stands for one beyond them. */
  private double inside(double time, Behavior behavior) {
    double inside = time;
    if (repeats(behavior)) {
      double cycles = cycles(time);
      inside -= cycles * (end() - start());
      inside =
          behavior == Behavior.OSCILLATE && cycles % 2 != 0 ? start() + end() - inside : inside;
    }
    return Math.max(start(), Math.min(end(), inside));
  }

  /** Returns the last key that is not later than a time, or else the first. */
  private int keyAt(double time) {
    if (lastKey < keys - 1 && time(lastKey) <= time && time < time(lastKey + 1)) {
      return lastKey;
    }
    int low = 0;
    for (int high = keys - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (time(middle) <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    lastKey = low;
    return low;
  }

  private double between(int key, double time, int i) {
    double from = value(key, i);
    if (key == keys - 1 || shapes[key] == Shape.STEP) {
      return from;
    }
    double to = value(key + 1, i);
    double u = share(key, time);
    if (shapes[key] == Shape.LINEAR) {
      return from + u * (to - from);
    }
    // Bézier tangents are control points, and Hermite's are directions.
    boolean points = shapes[key] == Shape.BEZIER;
    int out = (key * width + i) * tangentWidth;
    int in = out + width * tangentWidth;
    if (tangentWidth == 2) {
      double span = time(key + 1) - time(key);
      double leaves = outTangents.at(out++);
      double arrives = inTangents.at(in++);
      u =
          points
              ? Cubic.parameterAt((leaves - time(key)) / span, (arrives - time(key)) / span, u)
              : Cubic.parameterAt(leaves / (3 * span), 1 - arrives / (3 * span), u);
    }
    return points
        ? Cubic.bezier(from, outTangents.at(out), inTangents.at(in), to, u)
        : Cubic.hermite(from, outTangents.at(out), inTangents.at(in), to, u);
  }

  private double share(int key, double time) {
    return (time - time(key)) / (time(key + 1) - time(key));
  }

  private double time(int key) {
    return times.get(key, 0);
  }
}
