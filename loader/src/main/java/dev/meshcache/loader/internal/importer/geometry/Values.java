package dev.meshcache.loader.internal.importer.geometry;

import java.nio.ByteBuffer;

/** Positions, normals, colours or the like: elements of a few numbers each, wherever they lie. */
public interface Values {
  int count();

  int components();

  /** Returns a number, which need not be finite. */
  double get(int element, int component);

  /** Returns a view of floats, with so many bytes from one element to the next. */
  static Values ofFloats(ByteBuffer bytes, int components, int stride) {
    return new FloatView(bytes, bytes.limit() / stride, components, stride);
  }

  /** Floats in a buffer. */
  record FloatView(ByteBuffer bytes, int count, int components, int stride) implements Values {
    @Override
    public double get(int element, int component) {
      return bytes.getFloat(element * stride + component * Float.BYTES);
    }
  }
}
