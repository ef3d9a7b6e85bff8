package dev.meshcache.internal.natives;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The C heap, and the addresses of direct buffers. */
public interface NativeMemory {
  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static NativeMemory get() {
    return NativeLibrary.LWJGL.binding(NativeMemory.class);
  }

  /** Returns memory that is not zeroed, or throws {@link OutOfMemoryError}. */
  ByteBuffer allocate(int size);

  /** Frees a buffer that {@link #allocate} returned. */
  void free(ByteBuffer memory);

  /** Likewise, by its {@link #address}. */
  void free(long address);

  /** Returns where element 0 of a direct buffer lies. The caller keeps the buffer reachable. */
  long address(Buffer buffer);
}
