package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.Meshoptimizer;
import dev.meshcache.internal.natives.NativeMemory;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Map;

/**
 * The records of compressed indices. In the record table, the element bytes are the index width, 2
 * or 4.
 *
 * <pre>
 * TRIANGLES          meshoptimizer's index buffer, version 1
 * ROTATED_TRIANGLES  the same, then ceil(triangles / 4) bytes of rotations
 * SEQUENCE           meshoptimizer's index sequence, version 1
 * </pre>
 *
 * The index buffer format may start a triangle at any of its corners. The rotation r of triangle t
 * is bits 2(t mod 4) and up of byte t / 4: decoded corner k belongs at corner (k + r) mod 3. The
 * value 3 is damage, and unused bits are zero.
 */
public final class IndexCodec {
  private static final int CORNERS = 3;
  // The encoders want this much room beyond what they write.
  private static final int SLACK_BYTES = 64;

  private IndexCodec() {}

  /**
   * Starts each triangle at the corner that the codec would, so that no rotations need storing.
   * Order and winding stay.
   */
  public static void alignCorners(IntBuffer triangles) {
    try (Arena arena = new Arena()) {
      ByteBuffer encoded = room(arena, triangles);
      int size = Meshoptimizer.get().encodeIndexBuffer(encoded, triangles);
      if (size > 0) {
        decodeTriangles(encoded, size, triangles);
      }
    }
  }

  /** Adds the encodings that apply to these indices. */
  static void encode(IntBuffer indices, Arena arena, Map<Codec, ByteBuffer> candidates) {
    ByteBuffer sequence = room(arena, indices);
    candidates.put(
        Codec.SEQUENCE, sequence.limit(Meshoptimizer.get().encodeIndexSequence(sequence, indices)));
    int count = indices.limit();
    if (count % CORNERS != 0) {
      return;
    }
    ByteBuffer record = room(arena, indices);
    int size = Meshoptimizer.get().encodeIndexBuffer(record, indices);
    if (size == 0 || size > record.capacity() - rotationBytes(count)) {
      return;
    }
    IntBuffer decoded = arena.ints(count);
    decodeTriangles(record, size, decoded);
    if (Slices.equal(decoded, indices)) {
      candidates.put(Codec.TRIANGLES, record.limit(size));
      return;
    }
    for (int triangle = 0, bits = 0; triangle < count / CORNERS; ) {
      for (int end = Slices.end(triangle, count / CORNERS); triangle < end; triangle++) {
        int shift = triangle % 4 * 2;
        bits = (shift == 0 ? 0 : bits) | rotation(indices, decoded, triangle * CORNERS) << shift;
        record.put(size + triangle / 4, (byte) bits);
      }
    }
    candidates.put(Codec.ROTATED_TRIANGLES, record.limit(size + rotationBytes(count)));
  }

  private static void decodeTriangles(ByteBuffer record, int size, IntBuffer target) {
    NativeMemory memory = NativeMemory.get();
    decode(
        Codec.TRIANGLES,
        memory.address(record),
        size,
        memory.address(target),
        target.limit(),
        Integer.BYTES);
  }

  // An encoding that does not fit here would lose to the raw bytes anyway.
  private static ByteBuffer room(Arena arena, IntBuffer indices) {
    return arena.allocate(
        Math.min((long) indices.limit() * Integer.BYTES + SLACK_BYTES, Integer.MAX_VALUE));
  }

  private static int rotation(IntBuffer wanted, IntBuffer decoded, int at) {
    for (int rotation = 0; rotation < CORNERS - 1; rotation++) {
      if (decoded.get(at) == wanted.get(at + rotation)
          && decoded.get(at + 1) == wanted.get(at + rotation + 1)
          && decoded.get(at + 2) == wanted.get(at + (rotation + 2) % CORNERS)) {
        return rotation;
      }
    }
    return CORNERS - 1;
  }

  private static int rotationBytes(int count) {
    return (count / CORNERS + 3) / 4;
  }

  /** Returns whether a record of this size can hold that many indices of that width. */
  static boolean canHold(Codec codec, int storedBytes, int count, int width) {
    if (width != Short.BYTES && width != Integer.BYTES) {
      return false;
    }
    if (codec == Codec.SEQUENCE) {
      return count < storedBytes;
    }
    int rotations = codec == Codec.ROTATED_TRIANGLES ? rotationBytes(count) : 0;
    return count % CORNERS == 0 && count / CORNERS + rotations < storedBytes;
  }

  /** Writes {@code count} indices to an aligned address. Returns false if the record is damaged. */
  static boolean decode(Codec codec, long record, long size, long target, int count, int width) {
    Meshoptimizer meshopt = Meshoptimizer.get();
    if (codec == Codec.SEQUENCE) {
      return meshopt.decodeIndexSequence(target, count, width, record, size) == 0;
    }
    long body = codec == Codec.TRIANGLES ? size : size - rotationBytes(count);
    return meshopt.decodeIndexBuffer(target, count, width, record, body) == 0
        && (codec == Codec.TRIANGLES
            || meshopt.rotateTriangles(target, count / CORNERS, width, record + body));
  }
}
