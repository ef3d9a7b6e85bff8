package dev.meshcache.internal.bytes;

import dev.meshcache.internal.natives.NativeMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/** Native working memory for calls into meshoptimizer, freed on closing. For one thread. */
public final class Arena implements AutoCloseable {
  private final List<ByteBuffer> blocks = new ArrayList<>();

  /** Returns little-endian memory that is not zeroed and must not be used after closing. */
  public ByteBuffer allocate(long size) {
    ByteBuffer block = NativeMemory.get().allocate(Math.toIntExact(size));
    blocks.add(block);
    return block.order(ByteOrder.LITTLE_ENDIAN);
  }

  public IntBuffer ints(int count) {
    return allocate((long) count * Integer.BYTES).asIntBuffer();
  }

  public IntBuffer copyOf(int[] values) {
    IntBuffer copy = ints(values.length);
    Slices.copy(IntBuffer.wrap(values), 0, copy, 0, values.length);
    return copy;
  }

  public ByteBuffer copyOf(ByteBuffer bytes) {
    return Slices.copy(bytes, 0, allocate(bytes.limit()), 0, bytes.limit());
  }

  @Override
  public void close() {
    for (ByteBuffer block : blocks) {
      NativeMemory.get().free(block);
    }
    blocks.clear();
  }
}
