package dev.meshcache.internal.bytes;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Frees a direct or mapped buffer now, as the collector would later. Whoever touches it or a slice
 * of it afterwards crashes the JVM.
 *
 * <p>The JDK has no public way to do this. Its internal one is used where Chronicle's flags export
 * it, and else {@code Unsafe}, unless that is missing or would print a warning.
 */
public final class Cleaners {
  /** From here on, {@code Unsafe} warns unless the user allows it. */
  private static final int FIRST_WARNING_JDK = 24;

  private interface Way {
    void clean(ByteBuffer buffer) throws ReflectiveOperationException;
  }

  private static final @Nullable Way WAY = find();

  private Cleaners() {}

  public static boolean available() {
    return WAY != null;
  }

  /**
   * Takes the very buffer that {@code allocateDirect} or {@code FileChannel.map} returned. Where
   * nothing is {@link #available}, it is left to the collector.
   */
  public static void clean(ByteBuffer buffer) {
    try {
      if (WAY != null && buffer.capacity() > 0) {
        WAY.clean(buffer);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("a buffer could not be freed", e);
    }
  }

  private static @Nullable Way find() {
    try {
      return tried(new Exported());
    } catch (ReflectiveOperationException | RuntimeException notExported) {
      boolean quiet =
          Runtime.version().feature() < FIRST_WARNING_JDK
              || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access"));
      try {
        return quiet ? tried(new ThroughUnsafe()) : null;
      } catch (ReflectiveOperationException | RuntimeException missing) {
        return null;
      }
    }
  }

  private static Way tried(Way way) throws ReflectiveOperationException {
    way.clean(ByteBuffer.allocateDirect(1));
    return way;
  }

  private static final class Exported implements Way {
    private final Method cleaner = Class.forName("sun.nio.ch.DirectBuffer").getMethod("cleaner");
    private final Method clean = cleaner.getReturnType().getMethod("clean");

    Exported() throws ReflectiveOperationException {}

    @Override
    public void clean(ByteBuffer buffer) throws ReflectiveOperationException {
      clean.invoke(cleaner.invoke(buffer));
    }
  }

  private static final class ThroughUnsafe implements Way {
    private final Object unsafe;
    private final Method invokeCleaner;

    ThroughUnsafe() throws ReflectiveOperationException {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      unsafe = instance.get(null);
      invokeCleaner = type.getMethod("invokeCleaner", ByteBuffer.class);
    }

    @Override
    public void clean(ByteBuffer buffer) throws ReflectiveOperationException {
      invokeCleaner.invoke(unsafe, buffer);
    }
  }
}
