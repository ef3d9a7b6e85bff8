package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import java.util.ArrayList;
import java.util.List;

/**
 * Samples a motion at its keys, and between them until straight lines follow it. All tracks share
 * each evaluation, but only those that bend keep it.
 */
final class Subdivision {
  /**
   * Where a span is tried. One place would miss an S, and at simple fractions whole revolutions
   * would look like standing still.
   */
  private static final double EARLY = 0.3183098861837907;

  private static final double LATE = 0.6931471805599453;

  /** The share of the tolerance within which a span counts as straight, and needs only its ends. */
  private static final double STRAIGHT = 0.15;

  /** The share within which the two trials are enough: in thirds, a bend is a ninth as deep. */
  private static final double GENTLE = 0.6;

  /** A change within so short a time is a jump that nobody announced. */
  private static final double INSTANT_SECONDS = 1e-6;

  private final Motion motion;
  private final Samples[] tracks;
  private final ParserBudget budget;
  private final int width;
  private final double start;
  private final List<double[]> trials = new ArrayList<>();
  private final double[] whole;
  private final double[] part;

  Subdivision(Motion motion, int width, Samples[] tracks, double start, ParserBudget budget) {
    this.motion = motion;
    this.width = width;
    this.tracks = tracks;
    this.start = start;
    this.budget = budget;
    whole = new double[width];
    part = new double[width];
  }

  void sample(KeyTimes times) {
    double[] keys = times.keys();
    double[] jumps = times.jumps();
    double[] from = new double[width];
    double[] to = new double[width];
    int all = (1 << tracks.length) - 1;
    int nextJump = 0;
    for (int key = 0; key < keys.length; key++) {
      double time = keys[key];
      double slack = KeyTimes.slack(time);
      double firstJump = Double.NaN;
      double lastJump = Double.NaN;
      for (; nextJump < jumps.length && jumps[nextJump] <= time + 4 * slack; nextJump++) {
        lastJump = jumps[nextJump];
        firstJump = Double.isNaN(firstJump) ? lastJump : firstJump;
      }
      boolean jump = !Double.isNaN(firstJump);
      if (key > 0) {
        evaluate(jump ? firstJump - slack : time, to);
        span(keys[key - 1], from, time, to, all, 0);
      }
      if (jump || key == 0) {
        evaluate(jump ? lastJump + slack : time, from);
        for (Samples samples : tracks) {
          samples.add(time, from, key > 0);
        }
      } else {
        System.arraycopy(to, 0, from, 0, width);
      }
    }
  }

  /** Adds the samples after {@code from} up to {@code to}, for the tracks whose bits are set. */
  private void span(double begin, double[] from, double end, double[] to, int open, int depth) {
    double length = end - begin;
    if (trials.size() == 2 * depth) {
      trials.add(new double[width]);
      trials.add(new double[width]);
    }
    double[] early = evaluate(begin + EARLY * length, trials.get(2 * depth));
    double[] late = evaluate(begin + LATE * length, trials.get(2 * depth + 1));
    boolean instant =
        length < INSTANT_SECONDS
            || length < 8 * Math.ulp((float) (end - start))
            || length < 64 * Math.ulp(end);
    int bent = 0;
    for (int i = 0; i < tracks.length; i++) {
      if ((open >> i & 1) == 0) {
        continue;
      }
      Track track = tracks[i].track();
      double error =
          track.offset(from, to, whole)
              ? Math.max(error(track, from, early, EARLY), error(track, from, late, LATE))
              : Double.POSITIVE_INFINITY;
      if (error <= STRAIGHT) {
        tracks[i].add(end, to, false);
      } else if (instant) {
        tracks[i].add(end, from, false);
        tracks[i].add(end, to, true);
      } else if (error <= GENTLE) {
        tracks[i].add(begin + EARLY * length, early, false);
        tracks[i].add(begin + LATE * length, late, false);
        tracks[i].add(end, to, false);
        tracks[i].markCurved();
      } else {
        bent |= 1 << i;
        tracks[i].markCurved();
      }
    }
    if (bent != 0) {
      span(begin, from, begin + EARLY * length, early, bent, depth + 1);
      span(begin + EARLY * length, early, begin + LATE * length, late, bent, depth + 1);
      span(begin + LATE * length, late, end, to, bent, depth + 1);
    }
  }

  /** Returns how many tolerances a trial lies off the line along {@link #whole}. */
  private double error(Track track, double[] from, double[] trial, double share) {
    track.offset(from, trial, part);
    double worst = 0;
    for (int i = 0; i < track.dimensions; i++) {
      double off = Math.abs(part[i] - share * whole[i]);
      if (off > 0) {
        worst = Math.max(worst, off / track.tolerance(trial, i));
      }
    }
    return worst;
  }

  private double[] evaluate(double time, double[] values) {
    budget.spend((width + 2.0) * Double.BYTES);
    motion.valueAt(time, values);
    for (Samples samples : tracks) {
      samples.track().admit(values);
    }
    return values;
  }
}
