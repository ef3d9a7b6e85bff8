package dev.meshcache.loader.internal.texture.image;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.NativeMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Memory on the C heap. Closing frees it at once, and may be repeated. */
public final class NativeBytes implements AutoCloseable {
  private @Nullable ByteBuffer memory;

  public NativeBytes(ByteBuffer memory) {
    this.memory = memory;
  }

  /** Returns memory that {@code writer} has filled. If it throws, the memory is freed. */
  public static NativeBytes filled(long size, Consumer<NativeBytes> writer) {
    if (size > Integer.MAX_VALUE) {
      throw new BadImageException("has a level of " + size + " bytes; the limit is 2 GiB");
    }
    NativeBytes bytes = new NativeBytes(NativeMemory.get().allocate((int) size));
    try {
      writer.accept(bytes);
      return bytes;
    } catch (RuntimeException | Error e) {
      bytes.close();
      throw e;
    }
  }

  /** Copies a buffer from 0 to its limit. */
  public static NativeBytes copyOf(ByteBuffer source) {
    return filled(source.limit(), copy -> Slices.copy(source, 0, copy.buffer(), 0, source.limit()));
  }

  /** Returns a new little-endian view, which must not be used after {@link #close}. */
  public ByteBuffer buffer() {
    if (memory == null) {
      throw new IllegalStateException("the memory has been freed");
    }
    return memory.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  public long address() {
    return NativeMemory.get().address(buffer());
  }

  @Override
  public void close() {
    if (memory != null) {
      NativeMemory.get().free(memory);
      memory = null;
    }
  }
}
