package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.curve.Cubic;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.motion.Extrapolation.Kind;

/** One number over time. For one thread at a time. */
final class Curve {
  private static final double WEIGHT_PRECISION = 1e-4;

  /**
   * On its own frame a key has its own value, even for a player whose clock is rounded. So a jump
   * to a key comes this many seconds before it, and a jump away from one comes after it.
   */
  private static final double EARLY = 1e-6;

  private static final double LATE = 1e-4;

  private final Keys keys;
  private final Tangents tangents;
  private final Extrapolation before;
  private final Extrapolation after;
  private final boolean constant;

  private final double start;
  private final double end;

  /** The span that was last asked for, which mostly is asked for next. */
  private Span recent;

  /** Takes keys of which there is one at least. */
  Curve(FbxDocument document, Keys keys, FbxRecord record) {
    this.keys = keys;
    tangents = new Tangents(document, keys);
    start = keys.time(0);
    end = keys.time(keys.count - 1);
    recent = new Span(0);
    boolean lasts = end() > start();
    before = lasts ? Extrapolation.read(record.child("Pre-Extrapolation")) : Extrapolation.NONE;
    after = lasts ? Extrapolation.read(record.child("Post-Extrapolation")) : Extrapolation.NONE;
    boolean level = true;
    for (int key = 0; level && key + 1 < keys.count; key++) {
      level = keys.rise(key) == 0 && tangents.atStart(key) == 0 && tangents.atEnd(key) == 0;
    }
    constant = level;
  }

  boolean isConstant() {
    return constant;
  }

  double start() {
    return start;
  }

  double end() {
    return end;
  }

  boolean movesBeforeKeys() {
    return !constant && before.moves();
  }

  boolean movesAfterKeys() {
    return !constant && after.moves();
  }

  /** Returns whether the keys before one time, or after another, hold values of their own. */
  boolean changesOutside(double from, double to) {
    for (int key = 0; key + 1 < keys.count; key++) {
      if ((keys.time(key + 1) <= from || keys.time(key) >= to) && keys.rise(key) != 0) {
        return true;
      }
    }
    return false;
  }

  double value(double time) {
    if (time < start()) {
      return beyond(before, time, start(), -1);
    }
    return time > end() ? beyond(after, time, end(), 1) : within(time);
  }

  /** Returns about how many keys {@link #forEachKey} goes through. */
  double countKeys(double from, double to) {
    double repeats = repeatAt(to) - repeatAt(from);
    return repeats > 0 || repeatAt(from) != 0
        ? (repeats + 1) * keys.count
        : keyAt(to) - keyAt(from) + 1;
  }

  /** Gives the keys, and repeats of keys, between two times. A few may lie just outside. */
  void forEachKey(double from, double to, KeyVisitor visitor) {
    double first = repeatAt(from);
    for (long i = 0; i <= repeatAt(to) - first; i++) {
      double repeat = first + (double) i;
      boolean reversed = (repeat < 0 ? before : after).isReversed(repeat);
      double shift = repeat * (end() - start()) + (reversed ? start() + end() : 0);
      int sign = reversed ? -1 : 1;
      int last = repeat == 0 ? keyAt(to) : keys.count - 1;
      for (int key = repeat == 0 ? keyAt(from) : 0; key <= last; key++) {
        boolean edge = key == 0 || key == keys.count - 1;
        visitor.visit(
            shift + sign * keys.time(key),
            edge ? before.jumps() || after.jumps() : keys.duration(key) == 0);
        if (key < keys.count - 1 && keys.has(key, Keys.STEP) && keys.rise(key) != 0) {
          visitor.visit(shift + sign * stepTime(key), true);
        }
      }
    }
    if (after.jumps()) {
      visitor.visit(justAfter(end()), true);
    }
  }

  /** Far from zero it takes longer until a float can tell the two times apart. */
  private double justAfter(double time) {
    return time + Math.max(LATE, 2 * Math.ulp((float) (time - Math.min(0, start()))));
  }

  private double stepTime(int key) {
    double half = keys.duration(key) / 2;
    return keys.has(key, Keys.STEP_TO_NEXT)
        ? Math.min(justAfter(keys.time(key)), keys.time(key) + half)
        : keys.time(key + 1) - Math.min(EARLY, half);
  }

  /** Counts from 0 for the keys themselves, and downwards before them. */
  private double repeatAt(double time) {
    double repeat = end() > start() ? Math.floor((time - start()) / (end() - start())) : 0;
    return Math.max(-before.repeats(), Math.min(after.repeats(), repeat));
  }

  /** Takes the time of the nearest key, and -1 before it or 1 after it. */
  private double beyond(Extrapolation way, double time, double edge, int direction) {
    int last = keys.count - 1;
    double edgeValue = keys.value(direction < 0 ? 0 : last);
    if (way.kind() == Kind.KEEP_SLOPE) {
      double slope = direction < 0 ? tangents.atStart(0) : tangents.atEnd(last - 1);
      return edgeValue + slope * (time - edge);
    }
    if (way.repeats() == 0 || (way.jumps() && direction > 0 && time < justAfter(edge))) {
      return edgeValue;
    }
    double length = end() - start();
    double lengths = Math.abs(time - edge) / length;
    double repeat = Math.min(way.repeats(), Math.floor(lengths) + 1);
    double part = Math.min(1, lengths - (repeat - 1));
    boolean fromStart = (direction > 0) != way.isReversed(repeat);
    double value = within(fromStart ? start() + part * length : end() - part * length);
    double gain = way.kind() == Kind.ACCUMULATE ? keys.value(last) - keys.value(0) : 0;
    return value + direction * repeat * gain;
  }

  private double within(double time) {
    if (time < recent.begins || time >= recent.ends) {
      recent = new Span(keyAt(time));
    }
    return recent.value(time);
  }

  /** Returns the last key that is not later than a time, or the first key. */
  private int keyAt(double time) {

    for (int key = recent.key; key <= recent.key + 1 && key + 1 < keys.count; key++) {
      if (keys.time(key) <= time && time < keys.time(key + 1)) {
        return key;
      }
    }
    int low = 0;
    for (int high = keys.count - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (keys.time(middle) <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private static boolean isPlain(double weight) {
    return Math.abs(weight - Keys.PLAIN_WEIGHT) < WEIGHT_PRECISION;
  }

  /** What lies between a key and the next, read once for all the times within. */
  private final class Span {
    final int key;
    final double begins;
    final double ends;
    private final double from;
    private final double to;

    /** NaN unless it is a step. */
    private final double stepsAt;

    private final boolean cubic;
    private final boolean weighted;
    private final double out;
    private final double in;
    private final double firstHandle;
    private final double secondHandle;

    Span(int key) {
      int next = Math.min(key + 1, keys.count - 1);
      this.key = key;
      begins = keys.time(key);
      ends = keys.time(next);
      from = keys.value(key);
      to = keys.value(next);
      stepsAt = next > key && keys.has(key, Keys.STEP) ? stepTime(key) : Double.NaN;
      cubic = keys.isCubic(key);
      weighted = !isPlain(keys.startWeight(key)) || !isPlain(keys.endWeight(key));
      out = weighted ? keys.startWeight(key) : Keys.PLAIN_WEIGHT;
      in = weighted ? keys.endWeight(key) : Keys.PLAIN_WEIGHT;
      firstHandle = tangents.atStart(key) * out * (ends - begins);
      secondHandle = to - from - tangents.atEnd(key) * in * (ends - begins);
    }

    double value(double time) {
      if (time <= begins || ends == begins) {
        return from;
      }
      if (!Double.isNaN(stepsAt)) {
        return time >= stepsAt ? to : from;
      }
      double share = (time - begins) / (ends - begins);
      if (!cubic) {
        return from + share * (to - from);
      }
      double along = weighted ? Cubic.parameterAt(out, 1 - in, share) : share;
      return from + Cubic.bezier(0, firstHandle, secondHandle, to - from, along);
    }
  }
}
