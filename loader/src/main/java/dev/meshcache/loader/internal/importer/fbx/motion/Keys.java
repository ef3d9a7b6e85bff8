package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/**
 * The keys of a curve as the file has them. Runs of keys share flags and four words of data, which
 * describe the span from each key to the next:
 *
 * <pre>
 * 0  slope after this key; or auto bias; or tension
 * 1  slope before the next key; or its auto bias, negated; or continuity
 * 2  the weights of those two tangents, as 16-bit ten-thousandths; or bias
 * 3  their velocities, which writers have already worked into the rest
 * </pre>
 */
final class Keys {
  static final int STEP = 0x2;
  static final int CUBIC = 0x8;
  static final int STEP_TO_NEXT = 0x100;
  static final int TCB = 0x200;
  static final int USER = 0x400;
  static final int CLAMP = 0x1000;
  static final int TIME_INDEPENDENT = 0x2000;
  static final int CLAMP_PROGRESSIVE = 0x4000;
  static final double PLAIN_WEIGHT = 1.0 / 3;

  private static final int WEIGHTED_AFTER = 0x100_0000;
  private static final int WEIGHTED_BEFORE_NEXT = 0x200_0000;
  private static final int WORDS = 4;
  private static final int BYTES_PER_KEY = 40;

  /** In seconds, and never falling. */
  final double[] times;

  final double[] values;
  final int count;

  private final int[] runOfKey;
  private final int[] flags;
  private final int[] data;

  Keys(FbxDocument document, FbxRecord curve) {
    LongBuffer ticks = curve.child("KeyTime").longs();
    DoubleBuffer stated = curve.child("KeyValueFloat").doubles();
    if (ticks.limit() != stated.limit()) {
      throw curve.problem(
          "a curve has " + ticks.limit() + " times, but " + stated.limit() + " values");
    }
    IntBuffer lengths = curve.child("KeyAttrRefCount").ints();
    int runs = Math.max(1, Math.min(lengths.limit(), ticks.limit()));
    document.budget().spend((double) BYTES_PER_KEY * ticks.limit() + (WORDS + 1.0) * 4 * runs);
    flags = copy(curve.child("KeyAttrFlags").ints(), runs);
    data = copy(curve.child("KeyAttrDataFloat").floatBits(), WORDS * runs);
    times = new double[ticks.limit()];
    values = new double[times.length];
    runOfKey = new int[times.length];
    double ticksPerSecond = document.ticksPerSecond();
    int kept = 0;
    int run = -1;
    long runEnd = 0;
    for (int i = 0; i < times.length; i++) {
      while (i >= runEnd && run + 1 < runs) {
        runEnd += ++run < lengths.limit() ? lengths.get(run) : 0;
      }
      times[kept] = (double) ticks.get(i) / ticksPerSecond;
      values[kept] = stated.get(i);
      runOfKey[kept] = run;
      if (Double.isFinite(values[kept]) && (kept == 0 || times[kept] >= times[kept - 1])) {
        kept++;
      }
    }
    count = kept;
  }

  /** Returns whether keys were left out because they go back in time or are not finite. */
  boolean isDamaged() {
    return count < times.length;
  }

  boolean has(int key, int flag) {
    return (flags[runOfKey[key]] & flag) != 0;
  }

  boolean isCubic(int key) {
    return has(key, CUBIC) && !has(key, STEP);
  }

  double word(int key, int word) {
    float value = Float.intBitsToFloat(data[WORDS * runOfKey[key] + word]);
    return Float.isFinite(value) ? value : 0;
  }

  /** Returns the share of the span after a key that the tangent at its start covers. */
  double startWeight(int key) {
    return weight(key, WEIGHTED_AFTER, 0);
  }

  double endWeight(int key) {
    return weight(key, WEIGHTED_BEFORE_NEXT, Short.SIZE);
  }

  double duration(int key) {
    return times[key + 1] - times[key];
  }

  double rise(int key) {
    return values[key + 1] - values[key];
  }

  private double weight(int key, int flag, int shift) {
    return has(key, flag) && isCubic(key) && !has(key, TCB)
        ? Math.min(1, (data[WORDS * runOfKey[key] + 2] >>> shift & 0xFFFF) / 10_000.0)
        : PLAIN_WEIGHT;
  }

  private static int[] copy(IntBuffer from, int length) {
    int[] copy = new int[length];
    from.get(0, copy, 0, Math.min(length, from.limit()));
    return copy;
  }
}
