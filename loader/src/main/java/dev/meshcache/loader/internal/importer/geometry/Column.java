package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.ComponentType;
import org.joml.Vector3d;

/** An attribute of the result, and how a corner gets its value. Elements are whole 32-bit words. */
record Column(String name, ComponentType type, int components, boolean perVertex, Reader reader) {
  /** Writes a corner's words into a row. */
  interface Reader {
    void read(Corner at, int[] row, int offset);
  }

  static Column ofFloats(String name, int components, boolean perVertex, Reader reader) {
    return new Column(name, ComponentType.FLOAT, components, perVertex, reader);
  }

  /**
   * Returns a float's bits: 0 for one that is not finite, and for -0 so that equal is identical.
   */
  static int word(double value) {
    float narrow = (float) value;
    return Float.isFinite(narrow) ? Float.floatToRawIntBits(narrow + 0f) : 0;
  }

  static void put(Vector3d vector, int[] row, int offset) {
    row[offset] = word(vector.x);
    row[offset + 1] = word(vector.y);
    row[offset + 2] = word(vector.z);
  }

  int words() {
    return components * type.bytes() / Integer.BYTES;
  }
}
