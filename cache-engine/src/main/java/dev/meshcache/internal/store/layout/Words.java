package dev.meshcache.internal.store.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Atomic access to the aligned little-endian words of a buffer that processes share. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long acquire(ByteBuffer bytes, int at) {
    return (long) LONGS.getAcquire(bytes, at);
  }

  public static void release(ByteBuffer bytes, int at, long value) {
    LONGS.setRelease(bytes, at, value);
  }
}
