package dev.meshcache.internal.codec;

/**
 * How a record holds its stream. The position of each constant is its number in the record table,
 * and so part of the format.
 */
public enum Codec {
  /** 0: the bytes themselves. */
  RAW,
  /** 1: 16- or 32-bit indices; see {@link IndexCodec}. */
  TRIANGLES,
  /** 2: 16- or 32-bit indices; see {@link IndexCodec}. */
  ROTATED_TRIANGLES,
  /** 3: 16- or 32-bit indices; see {@link IndexCodec}. */
  SEQUENCE,
  /** 4: elements of 4 to 64 bytes; see {@link VertexCodec}. */
  VERTICES,
  /** 5: floats on a grid; see {@link VertexCodec}. */
  GRID_VERTICES,
  /** 6: a texture's levels or an attachment; see {@link ByteCodec}. */
  ZSTANDARD;

  /**
   * Vertices and attachments are padded, so that no record asks for more than this many times its
   * size.
   */
  public static final int MAX_RATIO = 64;

  private static final Codec[] BY_NUMBER = values();

  static Codec of(int number) {
    if (number >= BY_NUMBER.length) {
      throw new IllegalArgumentException("a stream has the unknown codec " + number);
    }
    return BY_NUMBER[number];
  }

  boolean holdsIndices() {
    return this == TRIANGLES || this == ROTATED_TRIANGLES || this == SEQUENCE;
  }
}
