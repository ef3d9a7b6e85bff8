package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.Arrays;

/**
 * The times at which a motion has keys within one clip, in any order and however often. Between two
 * of them it should be smooth. Each time is paid for, so a loop that adds them needs no other
 * bound.
 */
public final class KeyTimes {
  private final SourceFiles source;
  private final ParserBudget budget;
  private final double start;
  private final double end;
  private final TimeSet keys = new TimeSet();
  private final TimeSet jumps = new TimeSet();

  KeyTimes(SourceFiles source, ParserBudget budget, double start, double end) {
    this.source = source;
    this.budget = budget;
    this.start = start;
    this.end = end;
    add(start);
    add(end);
  }

  public double start() {
    return start;
  }

  public double end() {
    return end;
  }

  /** Adds a key. One outside the clip is ignored. */
  public void add(double seconds) {
    budget.spend(2 * Double.BYTES);
    // A key that rounding has put just outside the clip may still be a jump at its edge.
    if (seconds >= start - slack(start) && seconds <= end + slack(end)) {
      keys.add(Math.max(start, Math.min(end, seconds)));
    }
  }

  /** Adds a key at which the value may jump. At the key itself, the later value holds. */
  public void addJump(double seconds) {
    add(seconds);
    if (seconds >= start - slack(start) && seconds <= end + slack(end)) {
      jumps.add(seconds);
    }
  }

  /** Returns how far from a time another is still the same one, but for rounding. */
  static double slack(double seconds) {
    return 1e-10 + 1e-14 * Math.abs(seconds);
  }

  double[] keys() {
    return keys.sorted();
  }

  double[] jumps() {
    return jumps.sorted();
  }

  private final class TimeSet {
    private double[] times = new double[16];
    private int count;

    void add(double time) {
      if (count == times.length) {
        double[] distinct = sorted();
        count = distinct.length;
        times = Arrays.copyOf(distinct, Math.max(times.length, 3 * count));
      }
      times[count++] = time;
    }

    double[] sorted() {
      Arrays.sort(times, 0, count);
      int distinct = 0;
      for (int i = 0; i < count; i++) {
        if (distinct == 0 || times[i] - times[distinct - 1] > 4 * slack(times[i])) {
          times[distinct++] = times[i];
        }
      }
      count = distinct;
      LimitChecks.count(source, count, "keys on one node");
      return Arrays.copyOf(times, count);
    }
  }
}
