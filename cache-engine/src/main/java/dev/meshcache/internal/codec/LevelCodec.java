package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Arena;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.NativeMemory;
import dev.meshcache.internal.natives.Zstandard;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** Compresses a texture's levels with Zstandard. Their elements are single bytes. */
final class LevelCodec {
  // Zstandard's best case: four bytes for a block of 128 KiB.
  private static final int MAX_RATIO = 1 << 15;

  private LevelCodec() {}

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

  static boolean decode(long from, int length, long to, int count) {
    return Zstandard.get().decompress(from, length, to, count) == count;
  }
}
