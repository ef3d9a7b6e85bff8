package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Picks the few samples of a track that are needed as keys, in one pass. */
final class Reduction {
  /** The share of the tolerance that {@link Subdivision} leaves. */
  private static final double CURVED = 0.7;

  /** The share that is only rounding: a track of straight lines loses no key that matters. */
  private static final double EXACT = 0.005;

  private final Samples samples;
  private final Track track;
  private final BitSet kept = new BitSet();

  /** The samples that are reached by a jump that changes this track. */
  private final BitSet jumps = new BitSet();

  private final double[] anchor;
  private final double[] value;
  private final double[] landing;
  private final double[] offset;
  private final double[] leastSlope;
  private final double[] mostSlope;
  private final boolean steps;

  Reduction(Samples samples) {
    this.samples = samples;
    track = samples.track();
    anchor = new double[track.first + track.width];
    value = new double[anchor.length];
    landing = new double[anchor.length];
    offset = new double[track.dimensions];
    leastSlope = new double[track.dimensions];
    mostSlope = new double[track.dimensions];
    steps = keepSteps();
    if (!steps) {
      keepCorners(samples.isCurved() ? CURVED : EXACT);
    }
  }

  /** Returns whether the track never leaves this value. */
  boolean staysAt(double[] values) {
    return steps && jumps.isEmpty() && isSame(samples.read(0, anchor), values);
  }

  /** Keeps the jumps, and returns false if the track also changes in between. */
  private boolean keepSteps() {
    kept.set(0);
    samples.read(0, anchor);
    for (int row = 1; row < samples.count(); row++) {
      if (!isSame(anchor, samples.read(row, value))) {
        if (!samples.isJump(row)) {
          return false;
        }
        kept.set(row);
        jumps.set(row);
        samples.read(row, anchor);
      }
    }
    return true;
  }

  /**
   * Draws each line as far as it can go. Every sample that it passes narrows the slopes that it may
   * have, so none is looked at twice.
   */
  private void keepCorners(double share) {
    kept.clear();
    jumps.clear();
    double since = startLine(0);
    int last = 0;
    for (int row = 1; row < samples.count(); row++) {
      if (samples.isJump(row)) {
        if (!isSame(samples.read(row - 1, value), samples.read(row, landing))) {
          kept.set(last);
          jumps.set(row);
          since = startLine(row);
          last = row;
        }
        continue;
      }
      double time = samples.time(row);
      if (!track.offset(anchor, samples.read(row, value), offset) || !fits(time - since)) {
        since = startLine(last);
        track.offset(anchor, value, offset);
      }
      for (int i = 0; i < offset.length; i++) {
        double slack = share * track.tolerance(value, i);
        leastSlope[i] = Math.max(leastSlope[i], (offset[i] - slack) / (time - since));
        mostSlope[i] = Math.min(mostSlope[i], (offset[i] + slack) / (time - since));
      }
      last = row;
    }
    kept.set(last);
    // Players hold the first and the last key, so a pause at either end needs none of its own.
    int second = kept.nextSetBit(1);
    if (second > 0 && isSame(samples.read(0, anchor), samples.read(second, value))) {
      kept.clear(0);
    }
    int before = kept.previousSetBit(last - 1);
    if (before >= 0 && isSame(samples.read(before, anchor), samples.read(last, value))) {
      kept.clear(last);
    }
  }

  private double startLine(int row) {
    kept.set(row);
    samples.read(row, anchor);
    Arrays.fill(leastSlope, Double.NEGATIVE_INFINITY);
    Arrays.fill(mostSlope, Double.POSITIVE_INFINITY);
    return samples.time(row);
  }

  private boolean fits(double seconds) {
    for (int i = 0; i < offset.length; i++) {
      double slope = offset[i] / seconds;
      if (slope < leastSlope[i] || slope > mostSlope[i]) {
        return false;
      }
    }
    return true;
  }

  private boolean isSame(double[] one, double[] other) {
    track.offset(one, other, offset);
    for (int i = 0; i < offset.length; i++) {
      if (Math.abs(offset[i]) > EXACT * track.tolerance(one, i)) {
        return false;
      }
    }
    return true;
  }

  /** Writes the keys, with times that count from {@code start} and rise even as floats. */
  Keyframes keyframes(SourceFiles source, double start) {
    long count = kept.cardinality();
    ByteBuffer times = source.allocate(count * Float.BYTES);
    ByteBuffer values = source.allocate(count * track.width * Float.BYTES);
    float before = -1;
    Arrays.fill(anchor, 0);
    for (int row = kept.nextSetBit(0); row >= 0; row = kept.nextSetBit(row + 1)) {
      double exact = samples.time(row) - start;
      float time = (float) exact;
      int next = kept.nextSetBit(row + 1);
      boolean leaps =
          !steps && next > 0 && jumps.get(next) && samples.time(next) == samples.time(row);
      // Rounded down, so that a player that asks for the time of a jump gets what follows it.
      time = (leaps || jumps.get(row)) && time > exact ? Math.nextDown(time) : time;
      before = Math.max(leaps ? Math.nextDown(time) : time, before < 0 ? 0 : Math.nextUp(before));
      times.putFloat(before);
      samples.read(row, value);
      // The same half of the sphere as the key before, so that a plain blend takes the short way.
      int sign = track.path == Track.Path.ROTATION && track.dot(anchor, value) < 0 ? -1 : 1;
      for (int i = track.first; i < value.length; i++) {
        anchor[i] = sign * value[i];
        values.putFloat((float) anchor[i] + 0f);
      }
    }
    int components = track.path == Track.Path.WEIGHTS ? 1 : track.width;
    return new Keyframes(
        Metadata.NONE,
        Attribute.of("input", ComponentType.FLOAT, 1, false, times.flip()),
        Attribute.of("output", ComponentType.FLOAT, components, false, values.flip()),
        steps && count > 1 ? Interpolation.STEP : Interpolation.LINEAR);
  }
}
