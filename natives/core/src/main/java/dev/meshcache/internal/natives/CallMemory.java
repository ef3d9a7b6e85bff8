package dev.meshcache.internal.natives;

import java.nio.ByteBuffer;

/**
 * Room for the arguments of one call, freed on closing. LWJGL's own stack takes 64 KiB for each
 * thread that ever used it, until a collection, and our threads come and go.
 */
public final class CallMemory implements AutoCloseable {
  private static final int BYTES = 4096;

  private final NativeMemory heap = NativeMemory.get();
  private final ByteBuffer bytes = heap.allocate(BYTES);

  public ByteBuffer bytes() {
    return bytes;
  }

  @Override
  public void close() {
    heap.free(bytes);
  }
}
