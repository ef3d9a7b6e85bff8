package dev.meshcache.loader.internal.importer.collada.document;

import dev.meshcache.loader.internal.importer.geometry.Values;
import java.nio.ByteBuffer;

/** The numbers of a {@code <source>}, as its accessor picks them from an array. */
public final class Source implements Values {
  /** What an input that is not there has. */
  public static final Source EMPTY =
      new Source(Values.ofFloats(ByteBuffer.allocate(0), 1, 4), 0, 1, 0, new int[1]);

  private final Values array;
  private final int offset;
  private final int stride;
  private final int count;

  /** Where each component lies within an element. */
  private final int[] places;

  Source(Values array, int offset, int stride, int count, int[] places) {
    this.array = array;
    this.offset = offset;
    this.stride = stride;
    this.count = count;
    this.places = places;
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int components() {
    return places.length;
  }

  /** Returns 0 for a component that the elements lack. */
  @Override
  public double get(int element, int component) {
    return component < places.length
        ? array.get(offset + element * stride + places[component], 0)
        : 0;
  }

  /** Returns the number of components in all elements. */
  public int size() {
    return count * places.length;
  }

  /** Returns a component by its number among all: exporters disagree on what an element is. */
  public double at(int index) {
    return places.length == stride
        ? array.get(offset + index, 0)
        : get(index / places.length, index % places.length);
  }
}
