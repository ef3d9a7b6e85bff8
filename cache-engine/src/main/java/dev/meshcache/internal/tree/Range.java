package dev.meshcache.internal.tree;

/**
 * A run of {@link Boxes}, with the box around them and the one around their centres. Coordinates
 * are held as integers that sort as their floats do, whose minimum needs no branch.
 */
final class Range {
  final int[] box = new int[6];
  final int[] centres = new int[6];
  int start;
  int end;

  static int sortable(float value) {
    int bits = Float.floatToRawIntBits(value);
    return bits ^ ((bits >> 31) >>> 1);
  }

  static float value(int sortable) {
    return Float.intBitsToFloat(sortable ^ ((sortable >> 31) >>> 1));
  }

  static float centre(int[] box, int axis) {
    return 0.5f * value(box[axis]) + 0.5f * value(box[axis + 3]);
  }

  static void empty(int[] box, int at) {
    for (int axis = 0; axis < 3; axis++) {
      box[at + axis] = Integer.MAX_VALUE;
      box[at + axis + 3] = Integer.MIN_VALUE;
    }
  }

  static void grow(int[] box, int at, int[] other, int from) {
    for (int axis = 0; axis < 3; axis++) {
      box[at + axis] = Math.min(box[at + axis], other[from + axis]);
      box[at + axis + 3] = Math.max(box[at + axis + 3], other[from + axis + 3]);
    }
  }

  /** Returns half a box's surface, and a little more, so that boxes on one line still differ. */
  static double area(int[] box) {
    double x = (double) value(box[3]) - value(box[0]);
    double y = (double) value(box[4]) - value(box[1]);
    double z = (double) value(box[5]) - value(box[2]);
    return x * y + y * z + z * x + 0x1p-20 * (x + y + z) * (x + y + z);
  }

  int count() {
    return end - start;
  }

  /** Returns the smallest x, y or z for 0 to 2, and the largest for 3 to 5. */
  double side(int side) {
    return value(box[side]);
  }

  void clear() {
    empty(box, 0);
    empty(centres, 0);
  }

  void include(int[] item) {
    grow(box, 0, item, 0);
    for (int axis = 0; axis < 3; axis++) {
      int centre = sortable(centre(item, axis));
      centres[axis] = Math.min(centres[axis], centre);
      centres[axis + 3] = Math.max(centres[axis + 3], centre);
    }
  }

  void set(Range other) {
    System.arraycopy(other.box, 0, box, 0, box.length);
    System.arraycopy(other.centres, 0, centres, 0, centres.length);
    start = other.start;
    end = other.end;
  }
}
