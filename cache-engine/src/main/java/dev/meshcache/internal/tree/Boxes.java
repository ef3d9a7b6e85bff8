package dev.meshcache.internal.tree;

import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/**
 * The boxes of the items of a tree that is being built, which splitting sorts into leaves. A split
 * is chosen by the surface area heuristic, over bins along all three axes (Wald, 2007).
 */
final class Boxes {
  private static final int WORDS = 7;
  private static final int ID = 6;
  private static final int BINS = 16;

  static final int ITEM_BYTES = WORDS * Integer.BYTES;

  private final IntBuffer words;
  private final Range all = new Range();
  private final int[] item = new int[6];

  private final int[] binBoxes = new int[3 * BINS * 6];
  private final int[] binCounts = new int[3 * BINS];
  private final double[] binOrigins = new double[3];
  private final double[] binScales = new double[3];
  private final double[] costsAbove = new double[BINS];
  private final int[] swept = new int[6];

  Boxes(ByteBuffer memory) {
    words = memory.asIntBuffer();
    clear();
  }

  void clear() {
    all.clear();
    all.end = 0;
  }

  Range all() {
    return all;
  }

  /** Adds an item with a finite box: the smallest x, y and z, then the largest. */
  void add(int id, float[] box) {
    int at = all.end++ * WORDS;
    for (int side = 0; side < 6; side++) {
      item[side] = Range.sortable(box[side]);
      words.put(at + side, item[side]);
    }
    words.put(at + ID, id);
    all.include(item);
  }

  int id(int index) {
    return words.get(index * WORDS + ID);
  }

  /** Splits two or more items where rays will cost least, and leaves the first part in place. */
  void split(Range range, Range second) {
    int bins = Math.min(BINS, range.count());
    int plane = range.count() == 2 ? -1 : cheapestPlane(range, bins);
    if (plane < 0) {
      halve(range, second);
      return;
    }
    int axis = plane / BINS;
    int low = range.start;
    int high = range.end;
    range.clear();
    second.clear();
    while (low < high) {
      read(low);
      if (bin(axis) < plane % BINS) {
        range.include(item);
        low++;
      } else {
        second.include(item);
        swap(low, --high);
      }
    }
    cut(range, second, low);
  }

  /** Splits two or more items in the middle of their order. */
  void halve(Range range, Range second) {
    cut(range, second, range.start + range.count() / 2);
    measure(range);
    measure(second);
  }

  private static void cut(Range range, Range second, int at) {
    second.start = at;
    second.end = range.end;
    range.end = at;
  }

  private void measure(Range range) {
    range.clear();
    for (int i = range.start; i < range.end; ) {
      for (int end = Slices.end(i, range.end); i < end; i++) {
        read(i);
        range.include(item);
      }
    }
  }

  /**
   * Returns the first bin above the best plane, among those of all axes, or -1 if there is none.
   */
  private int cheapestPlane(Range range, int bins) {
    fillBins(range, bins);
    int best = -1;
    double lowest = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      int first = axis * BINS;
      Range.empty(swept, 0);
      for (int bin = bins - 1, above = 0; bin > 0; bin--) {
        if (binCounts[first + bin] > 0) {
          above += binCounts[first + bin];
          Range.grow(swept, 0, binBoxes, (first + bin) * 6);
          costsAbove[bin] = above * Range.area(swept);
        }
      }
      // The smallest centre lies in the first bin, so no side of a plane is empty.
      System.arraycopy(binBoxes, first * 6, swept, 0, 6);
      for (int bin = 1, below = binCounts[first]; bin < bins; bin++) {
        if (binCounts[first + bin] > 0) {
          double cost = below * Range.area(swept) + costsAbove[bin];
          if (cost < lowest) {
            lowest = cost;
            best = first + bin;
          }
          below += binCounts[first + bin];
          Range.grow(swept, 0, binBoxes, (first + bin) * 6);
        }
      }
    }
    return best;
  }

  private void fillBins(Range range, int bins) {
    for (int axis = 0; axis < 3; axis++) {
      binOrigins[axis] = Range.value(range.centres[axis]);
      double extent = Range.value(range.centres[axis + 3]) - binOrigins[axis];
      binScales[axis] = extent > 0 ? bins * (1 - 0x1p-20) / extent : 0;
      for (int bin = axis * BINS; bin < axis * BINS + bins; bin++) {
        binCounts[bin] = 0;
        Range.empty(binBoxes, bin * 6);
      }
    }
    for (int i = range.start; i < range.end; ) {
      for (int end = Slices.end(i, range.end); i < end; i++) {
        read(i);
        for (int axis = 0; axis < 3; axis++) {
          int bin = axis * BINS + bin(axis);
          binCounts[bin]++;
          Range.grow(binBoxes, bin * 6, item, 0);
        }
      }
    }
  }

  private int bin(int axis) {
    return (int) ((Range.centre(item, axis) - binOrigins[axis]) * binScales[axis]);
  }

  private void read(int index) {
    for (int side = 0; side < 6; side++) {
      item[side] = words.get(index * WORDS + side);
    }
  }

  private void swap(int first, int second) {
    for (int word = 0; word < WORDS; word++) {
      int kept = words.get(first * WORDS + word);
      words.put(first * WORDS + word, words.get(second * WORDS + word));
      words.put(second * WORDS + word, kept);
    }
  }
}
