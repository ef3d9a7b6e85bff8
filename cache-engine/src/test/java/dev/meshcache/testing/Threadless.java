package dev.meshcache.testing;

import java.io.File;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A child JVM on Linux whose address space has room for mappings, but for no further stack. */
public final class Threadless {
  private static final long MIB = 1 << 20;

  private Threadless() {}

  public static ChildJvm limit(ChildJvm child) {
    return child
        .under("sh", "-c", "ulimit -v 16000000 && MALLOC_ARENA_MAX=1 exec \"$@\"", "sh")
        .flags("-Xmx256m", "-Xss1g", "-Xlog:os+thread=off");
  }

  /** In the child, takes all room but 600 to 700 MiB. */
  public static void begin() {
    Thread spare = park(600 * MIB);
    Thread later = park(MIB);
    for (long stackBytes : new long[] {1024 * MIB, 100 * MIB}) {
      try {
        while (true) {
          park(stackBytes);
        }
      } catch (OutOfMemoryError full) {
        // On to smaller ones.
      }
    }
    // The C library frees a thread's stack only when another thread ends.
    for (Thread thread : List.of(spare, later)) {
      int before = threads();
      thread.interrupt();
      Waiting.until("it has ended", () -> threads() < before);
    }
  }

  private static int threads() {
    return new File("/proc/self/task").list().length;
  }

  private static Thread park(long stackBytes) {
    Runnable wait =
        () -> {
          while (!Thread.interrupted()) {
            LockSupport.park();
          }
        };
    Thread thread = new Thread(null, wait, "filler", stackBytes);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
