package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.geometry.Values;
import java.nio.DoubleBuffer;

/** An array of the file, seen as elements of a few numbers each. */
record DoubleValues(DoubleBuffer numbers, int components, int count) implements Values {
  DoubleValues(DoubleBuffer numbers, int components) {
    this(numbers, components, numbers.limit() / components);
  }

  @Override
  public double get(int element, int component) {
    return numbers.get(element * components + component);
  }
}
