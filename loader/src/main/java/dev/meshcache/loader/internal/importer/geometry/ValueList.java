package dev.meshcache.loader.internal.importer.geometry;

/** Values that are added a number at a time. */
public final class ValueList implements Values {
  private final Words words;
  private final int components;
  private final boolean doubles;
  private int count;
  private int begun;

  /** Only positions gain from being kept as {@code doubles}. */
  public ValueList(Workspace workspace, int components, boolean doubles) {
    this.words = new Words(workspace);
    this.components = components;
    this.doubles = doubles;
  }

  public ValueList add(double number) {
    if (doubles) {
      long bits = Double.doubleToRawLongBits(number);
      words.add((int) bits);
      words.add((int) (bits >>> Integer.SIZE));
    } else {
      words.add(Float.floatToRawIntBits((float) number));
    }
    if (++begun == components) {
      begun = 0;
      count++;
    }
    return this;
  }

  /** Adds one element from an array. */
  public void add(double[] numbers, int from) {
    for (int i = 0; i < components; i++) {
      add(numbers[from + i]);
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int components() {
    return components;
  }

  @Override
  public double get(int element, int component) {
    int index = element * components + component;
    return doubles
        ? Double.longBitsToDouble(words.pair(2 * index))
        : Float.intBitsToFloat(words.get(index));
  }
}
