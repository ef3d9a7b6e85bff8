package dev.meshcache.internal.store.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Atomic access to the aligned words of a little-endian buffer that processes share. */
public final class Words {
  /** A 64-bit JVM reads an aligned word in one load. */
  private static final boolean WIDE = "64".equals(System.getProperty("sun.arch.data.model"));

  /** Made on demand: linking it costs a fresh JVM milliseconds, and a restore only reads. */
  private static final class Handle {
    static final VarHandle LONGS =
        MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  }

  private Words() {}

  public static long acquire(ByteBuffer bytes, int at) {
    if (!WIDE) {
      return (long) Handle.LONGS.getAcquire(bytes, at);
    }
    long value = bytes.getLong(at);
    VarHandle.acquireFence();
    return value;
  }

  public static void release(ByteBuffer bytes, int at, long value) {
    Handle.LONGS.setRelease(bytes, at, value);
  }
}
