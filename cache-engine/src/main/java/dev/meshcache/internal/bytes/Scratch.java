package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Zeroed, little-endian working memory, which is on the heap while it is small.
 *
 * <p>Past a share of the heap limit it comes from temporary files, so that a model far larger than
 * the heap can be imported. So do a job's large buffers. For one thread at a time.
 */
public final class Scratch {
  /** The largest buffer, a little under 2 GiB so that alignment cannot overflow. */
  public static final int MAX_BYTES = Integer.MAX_VALUE - 4095;

  /** The JVM zeroes an array with no safepoint, which takes about a millisecond for so much. */
  private static final int MAX_ARRAY_BYTES = 4 << 20;

  private long allowance = Math.min(Runtime.getRuntime().maxMemory() / 16, 256L << 20);
  private int largest;
  private @Nullable ScratchJob job;

  Scratch(@Nullable ScratchJob job) {
    this.job = job;
    // Files that wait for the collector would do nothing to bring it.
    largest = job == null ? MAX_BYTES : MAX_ARRAY_BYTES;
  }

  /** Returns memory that a user may hold, and which only the collector frees. */
  public static Scratch onHeap() {
    return new Scratch(null);
  }

  /** Returns memory that ends with this thread's {@link ScratchJob}, if it has one. */
  public static Scratch forJob() {
    return new Scratch(ScratchJob.current());
  }

  public ByteBuffer allocate(int size) {
    checkSize(size);
    if (size > allowance || (size > largest && OwnedBuffer.canFree())) {
      if (job == null) {
        job = ScratchJob.endless();
      }
      try {
        return job.spill(size);
      } catch (IOException noRoom) {
        // A full disk must not fail a load that memory can still serve.
        allowance = Long.MAX_VALUE;
        largest = MAX_BYTES;
      }
    }
    allowance -= size;
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  static void checkSize(int size) {
    if (size < 0 || size > MAX_BYTES) {
      throw new IllegalArgumentException("a buffer cannot be larger than 2 GiB");
    }
  }
}
