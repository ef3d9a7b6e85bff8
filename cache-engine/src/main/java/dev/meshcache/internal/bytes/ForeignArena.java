package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A shared {@code java.lang.foreign.Arena}, by reflection since the code is built for JDK 17. */
final class ForeignArena {
  private static final int FIRST_JDK = 22;

  private final Class<?> type;
  private final AutoCloseable arena;

  static boolean available() {
    return Runtime.version().feature() >= FIRST_JDK;
  }

  ForeignArena() {
    try {
      type = Class.forName("java.lang.foreign.Arena");
      arena = (AutoCloseable) type.getMethod("ofShared").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw unchecked(e);
    }
  }

  ByteBuffer allocate(int size) {
    try {
      return view(type.getMethod("allocate", long.class).invoke(arena, size));
    } catch (ReflectiveOperationException e) {
      throw unchecked(e);
    }
  }

  ByteBuffer map(FileChannel channel, FileChannel.MapMode mode, long position, long size)
      throws IOException {
    try {
      return view(
          FileChannel.class
              .getMethod("map", FileChannel.MapMode.class, long.class, long.class, type)
              .invoke(channel, mode, position, size, arena));
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw unchecked(e);
    }
  }

  private static ByteBuffer view(Object segment) throws ReflectiveOperationException {
    return (ByteBuffer)
        Class.forName("java.lang.foreign.MemorySegment").getMethod("asByteBuffer").invoke(segment);
  }

  void close() {
    try {
      arena.close();
    } catch (Exception e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Exception e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException thrown ? thrown : new IllegalStateException(cause);
  }
}
