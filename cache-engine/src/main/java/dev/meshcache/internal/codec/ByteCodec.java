package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.NativeMemory;
import dev.meshcache.internal.natives.Zstandard;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Compresses a texture's levels or an attachment with Zstandard. Their elements are single bytes.
 */
final class ByteCodec {
  // Zstandard's best case: four bytes for a block of 128 KiB.
  private static final int MAX_RATIO = 1 << 15;
  private static final int SKIPPABLE_FRAME = 0x184D2A50;
  private static final int SKIPPABLE_HEADER_BYTES = 8;

  private ByteCodec() {}

  static boolean canHold(int length, int count, int elementBytes) {
    return elementBytes == 1 && count <= (long) length * MAX_RATIO;
  }

  static ByteBuffer encode(ByteBuffer plain, Arena arena) {
    Zstandard zstandard = Zstandard.get();
    NativeMemory memory = NativeMemory.get();
    ByteBuffer source = plain.isDirect() ? plain : arena.copyOf(plain);
    ByteBuffer record =
        arena.allocate(Math.min(zstandard.bound(source.limit()), Scratch.MAX_BYTES));
    try {
      long size =
          zstandard.compress(
              memory.address(source), source.limit(), memory.address(record), record.limit());
      return record.limit((int) size);
    } finally {
      Reference.reachabilityFence(source);
    }
  }

  /**
   * Likewise, and adds a skippable frame of zeros if that is needed for {@link Codec#MAX_RATIO}.
   */
  static ByteBuffer encodePadded(ByteBuffer plain, Arena arena) {
    ByteBuffer record = encode(plain, arena).order(ByteOrder.LITTLE_ENDIAN);
    int size = record.limit();
    int lacking = plain.limit() / Codec.MAX_RATIO - size;
    if (size > 0 && lacking > 0) {
      int zeros = Math.max(0, lacking - SKIPPABLE_HEADER_BYTES);
      int from = size + SKIPPABLE_HEADER_BYTES;
      record.limit(from + zeros).putInt(size, SKIPPABLE_FRAME).putInt(size + Integer.BYTES, zeros);
      for (int at = from; at < record.limit(); ) {
        for (int end = Slices.end(at, record.limit()); at < end; at++) {
          record.put(at, (byte) 0);
        }
      }
    }
    return record;
  }

  static boolean decode(long from, int length, long to, int count) {
    return Zstandard.get().decompress(from, length, to, count) == count;
  }
}
