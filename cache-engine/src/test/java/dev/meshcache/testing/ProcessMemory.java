package dev.meshcache.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What this process holds outside the heap. The mappings are Linux's. */
public final class ProcessMemory {
  /**
   * Flags for a child that allocates less than a gigabyte, and is never to collect unasked. Each
   * new thread would otherwise take a fiftieth of the young generation.
   */
  public static final String[] NO_COLLECTION = {
    "-Xms2g", "-Xmn1800m", "-XX:MetaspaceSize=256m", "-XX:TLABSize=32k", "-XX:-ResizeTLAB"
  };

  private ProcessMemory() {}

  /** Returns the lines of the mappings whose file's path contains the text. */
  public static List<String> mappings(String text) {
    try {
      return Files.readAllLines(Path.of("/proc/self/maps")).stream()
          .filter(line -> line.contains(text))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the size of those whose file has been deleted, and so takes disk that no name shows.
   */
  public static long deletedMappedBytes(String text) {
    long bytes = 0;
    for (String line : mappings(text)) {
      if (line.endsWith("(deleted)")) {
        String[] range = line.substring(0, line.indexOf(' ')).split("-", 2);
        bytes += Long.parseUnsignedLong(range[1], 16) - Long.parseUnsignedLong(range[0], 16);
      }
    }
    return bytes;
  }

  public static long directBytes() {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .filter(pool -> pool.getName().equals("direct"))
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }

  public static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }
}
