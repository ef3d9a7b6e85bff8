package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import java.nio.DoubleBuffer;

/**
 * The slopes at both ends of each span of a curve. A file states only those that the artist set;
 * the others follow from the keys on either side.
 */
final class Tangents {
  /** An auto bias is a percentage, and beyond this one it also adds a slope of its own. */
  private static final double LINEAR_BIAS = 500;

  private static final double SLOPE_PER_SQUARED_BIAS = 0.004;
  private static final double LEVEL = 1e-5;

  /** By the key that starts the span. */
  private final DoubleBuffer atStart;

  private final DoubleBuffer atEnd;

  private final Keys keys;

  Tangents(FbxDocument document, Keys keys) {
    this.keys = keys;
    atStart = document.allocate((long) Double.BYTES * keys.count).asDoubleBuffer();
    atEnd = document.allocate((long) Double.BYTES * keys.count).asDoubleBuffer();
    for (int key = 0; key < keys.count; key++) {
      if (!keys.isCubic(key)) {
        atStart.put(key, keys.has(key, Keys.STEP) || !hasSpan(key) ? 0 : chord(key));
        atEnd.put(key, atStart(key));
      } else if (keys.has(key, Keys.TCB)) {
        solveTcb(key);
      } else {
        atStart.put(key, keys.word(key, 0));
        atEnd.put(key, keys.word(key, 1));
        if (!keys.has(key, Keys.USER)) {
          solveAuto(key);
        }
      }
    }
  }

  double atStart(int key) {
    return atStart.get(key);
  }

  double atEnd(int key) {
    return atEnd.get(key);
  }

  /** Kochanek and Bartels: each side is a mix of the two chords. */
  private void solveTcb(int key) {
    double continuity = keys.word(key, 1);
    double bias = keys.word(key, 2);
    double share = (1 - keys.word(key, 0)) / (hasSpan(key - 1) && hasSpan(key) ? 2 : 1);
    double before = hasSpan(key - 1) ? share * (1 + bias) * chord(key - 1) : 0;
    double after = hasSpan(key) ? share * (1 - bias) * chord(key) : 0;
    set(
        key,
        before + after - continuity * (before - after),
        before + after + continuity * (before - after));
  }

  private void solveAuto(int key) {
    double biasBefore = key > 0 ? -atEnd(key - 1) : 0;
    double biasAfter = atStart(key);
    if (hasSpan(key - 1) && hasSpan(key)) {
      set(key, inner(key, biasBefore), inner(key, biasAfter));
    } else if (hasSpan(key - 1)) {
      set(key, outer(key, key - 1, biasBefore), outer(key, key - 1, biasBefore));
    } else {
      set(key, 0, hasSpan(key) ? outer(key, key, biasAfter) : 0);
    }
  }

  /** Returns the slope at a key that has a span on both sides. */
  private double inner(int key, double bias) {
    int last = key - 1;
    if (keys.has(key, Keys.CLAMP) && (keys.rise(last) == 0 || keys.rise(key) == 0)) {
      return 0;
    }
    double both = keys.duration(last) + keys.duration(key);
    double slope = (keys.rise(last) + keys.rise(key)) / both;
    if (!keys.has(key, Keys.TIME_INDEPENDENT)) {
      // Averaged with the parabola through the three keys, this is the mean of the two chords.
      slope = (chord(last) + chord(key)) / 2;
      double pull = chord(bias > 0 ? key : last) - slope;
      slope += pull * Math.abs(bias) / 100 + excess(bias, Math.abs(pull) > LEVEL ? pull : bias);
    }
    if (!keys.has(key, Keys.CLAMP_PROGRESSIVE)) {
      return slope;
    }
    // Neither handle may pass the height of the key that it points to.
    double sign = Math.signum(slope);
    double steepest =
        Math.min(
            sign * chord(last) / keys.endWeight(last), sign * chord(key) / keys.startWeight(key));
    return steepest > 0 ? sign * Math.min(steepest, Math.abs(slope)) : 0;
  }

  /** Returns the slope at a key that has only this span beside it. */
  private double outer(int key, int span, double bias) {
    if (keys.has(key, Keys.CLAMP_PROGRESSIVE)
        || (keys.has(key, Keys.CLAMP) && keys.rise(span) == 0)) {
      return 0;
    }
    return chord(span) + (keys.has(key, Keys.TIME_INDEPENDENT) ? 0 : excess(bias, bias));
  }

  private static double excess(double bias, double direction) {
    double beyond = Math.max(0, Math.abs(bias) - LINEAR_BIAS);
    return Math.copySign(SLOPE_PER_SQUARED_BIAS * beyond * beyond, direction);
  }

  private void set(int key, double before, double after) {
    if (key > 0 && keys.isCubic(key - 1)) {
      atEnd.put(key - 1, before);
    }
    atStart.put(key, after);
  }

  private boolean hasSpan(int key) {
    return key >= 0 && key + 1 < keys.count && keys.duration(key) > 0;
  }

  private double chord(int key) {
    return keys.rise(key) / keys.duration(key);
  }
}
