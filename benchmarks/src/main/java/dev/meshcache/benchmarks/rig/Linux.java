package dev.meshcache.benchmarks.rig;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/** Conditions that only Linux can set. They need no privilege, and affect no other program. */
public final class Linux {
  private static final Calls C = Native.load("c", Calls.class);
  private static final int READ_ONLY = 0;
  private static final int DONT_NEED = 4;
  private static final int NO_THREAD = 3;
  private static final int MASK_WORDS = 128;
  private static final NativeLong MASK_BYTES = new NativeLong(MASK_WORDS * Long.BYTES);

  private Linux() {}

  /** The calls of the C library. */
  public interface Calls extends Library {
    int open(String path, int flags);

    int posix_fadvise(int descriptor, NativeLong offset, NativeLong length, int advice);

    int close(int descriptor);

    int sched_getaffinity(int thread, NativeLong bytes, long[] mask);

    int sched_setaffinity(int thread, NativeLong bytes, long[] mask);
  }

  /** Drops the files below a folder, except for pages that some process has mapped. */
  public static void dropFromPageCache(Path folder) throws IOException {
    NativeLong zero = new NativeLong(0);
    for (Path file : Folders.files(folder)) {
      int descriptor = C.open(file.toString(), READ_ONLY);
      boolean dropped = descriptor >= 0 && C.posix_fadvise(descriptor, zero, zero, DONT_NEED) == 0;
      C.close(descriptor);
      if (!dropped) {
        throw new IOException(file + " could not be dropped from the page cache");
      }
    }
  }

  /** Returns the side with all threads of this JVM kept to one core while it runs. */
  public static Turns.Side onOneCore(Turns.Side side) throws IOException {
    long[] all = new long[MASK_WORDS];
    if (C.sched_getaffinity(0, MASK_BYTES, all) != 0) {
      throw new IOException("sched_getaffinity failed with error " + Native.getLastError());
    }
    BitSet first = new BitSet();
    first.set(BitSet.valueOf(all).nextSetBit(0));
    long[] one = Arrays.copyOf(first.toLongArray(), MASK_WORDS);
    return () -> {
      confine(one);
      try {
        return side.nanos();
      } finally {
        confine(all);
      }
    };
  }

  private static void confine(long[] mask) throws IOException {
    try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
      for (Path thread : threads.toList()) {
        int id = Integer.parseInt(thread.getFileName().toString());
        if (C.sched_setaffinity(id, MASK_BYTES, mask) != 0 && Native.getLastError() != NO_THREAD) {
          throw new IOException("sched_setaffinity failed with error " + Native.getLastError());
        }
      }
    }
  }
}
