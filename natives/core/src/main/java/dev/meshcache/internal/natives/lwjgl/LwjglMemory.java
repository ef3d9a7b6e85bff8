package dev.meshcache.internal.natives.lwjgl;

import dev.meshcache.internal.natives.NativeMemory;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

public final class LwjglMemory implements NativeMemory {
  /** Starts LWJGL, so that no later call fails to link. */
  public LwjglMemory() {
    free(allocate(1));
  }

  @Override
  public ByteBuffer allocate(int size) {
    long address = MemoryUtil.nmemAlloc(Math.max(1, size));
    if (address == MemoryUtil.NULL) {
      throw new OutOfMemoryError("no native memory for " + size + " bytes");
    }
    return MemoryUtil.memByteBuffer(address, size);
  }

  @Override
  public void free(ByteBuffer memory) {
    free(address(memory));
  }

  @Override
  public void free(long address) {
    MemoryUtil.nmemFree(address);
  }

  @Override
  public long address(Buffer buffer) {
    return MemoryUtil.memAddress0(buffer);
  }
}
