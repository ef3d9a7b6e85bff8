package dev.meshcache.testing;

import dev.meshcache.internal.natives.NativeMemory;
import java.nio.Buffer;

/** Tells whether two direct buffers are the same memory. */
public final class Addresses {
  private Addresses() {}

  public static long addressOf(Buffer buffer) {
    return NativeMemory.get().address(buffer.slice());
  }
}
