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

  final int count;

  /** A capture has millions of keys, so none of these need be on the heap. */
  private final DoubleBuffer times;

  private final DoubleBuffer values;
  private final IntBuffer runOfKey;
  private final IntBuffer flags;
  private final IntBuffer data;

  Keys(FbxDocument document, FbxRecord curve) {
    LongBuffer ticks = curve.child("KeyTime").longs();
    DoubleBuffer stated = curve.child("KeyValueFloat").doubles();
    if (ticks.limit() != stated.limit()) {
      throw curve.problem(
          "a curve has " + ticks.limit() + " times, but " + stated.limit() + " values");
    }
    IntBuffer lengths = curve.child("KeyAttrRefCount").ints();
    int runs = Math.max(1, Math.min(lengths.limit(), ticks.limit()));
    flags = curve.child("KeyAttrFlags").ints();
    data = curve.child("KeyAttrDataFloat").floatBits();
    times = document.allocate((long) Double.BYTES * ticks.limit()).asDoubleBuffer();
    values = document.allocate((long) Double.BYTES * ticks.limit()).asDoubleBuffer();
    runOfKey = document.allocate((long) Integer.BYTES * ticks.limit()).asIntBuffer();
    double ticksPerSecond = document.ticksPerSecond();
    int kept = 0;
    int run = -1;
    long runEnd = 0;
    for (int i = 0; i < times.limit(); i++) {
      while (i >= runEnd && run + 1 < runs) {
        runEnd += ++run < lengths.limit() ? lengths.get(run) : 0;
      }
      double time = (double) ticks.get(i) / ticksPerSecond;
      if (Double.isFinite(stated.get(i)) && (kept == 0 || time >= times.get(kept - 1))) {
        times.put(kept, time);
        values.put(kept, stated.get(i));
        runOfKey.put(kept++, run);
      }
    }
    count = kept;
  }

  /** Returns whether keys were left out because they go back in time or are not finite. */
  boolean isDamaged() {
    return count < times.limit();
  }

  /** Returns seconds, which never fall from key to key. */
  double time(int key) {
    return times.get(key);
  }

  double value(int key) {
    return values.get(key);
  }

  boolean has(int key, int flag) {
    return (orZero(flags, runOfKey.get(key)) & flag) != 0;
  }

  boolean isCubic(int key) {
    return has(key, CUBIC) && !has(key, STEP);
  }

  double word(int key, int word) {
    float value = Float.intBitsToFloat(bits(key, word));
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
    return time(key + 1) - time(key);
  }

  double rise(int key) {
    return value(key + 1) - value(key);
  }

  private double weight(int key, int flag, int shift) {
    return has(key, flag) && isCubic(key) && !has(key, TCB)
        ? Math.min(1, (bits(key, 2) >>> shift & 0xFFFF) / 10_000.0)
        : PLAIN_WEIGHT;
  }

  private int bits(int key, int word) {
    return orZero(data, (long) WORDS * runOfKey.get(key) + word);
  }

  private static int orZero(IntBuffer array, long index) {
    return index < array.limit() ? array.get((int) index) : 0;
  }
}
