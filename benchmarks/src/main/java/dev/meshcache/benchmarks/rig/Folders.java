package dev.meshcache.benchmarks.rig;

import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole directory trees. */
public final class Folders {
  private Folders() {}

  public static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  public static long bytes(Path root) throws IOException {
    long sum = 0;
    for (Path file : files(root)) {
      sum += Files.size(file);
    }
    return sum;
  }

  /** Returns a new directory on the same disk as the fixtures. */
  public static Path scratch() throws IOException {
    return Files.createTempDirectory(Files.createDirectories(Settings.fixtures()), "scratch");
  }

  /** Deletes what can be deleted: Windows keeps a file for as long as it is mapped. */
  public static void delete(Path root) throws IOException {
    if (Files.exists(root)) {
      try (Stream<Path> all = Files.walk(root)) {
        all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      }
    }
  }

  /**
   * Has deleted files unmapped now, which takes a core for tens of milliseconds, and not during the
   * next turn.
   */
  public static void awaitUnmapping() throws InterruptedException {
    System.gc();
    // One thread runs the cleaners and fills this queue, a collection at a time.
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    Reference<Object> marker = new PhantomReference<>(new Object(), queue);
    try {
      System.gc();
      queue.remove(1000);
    } finally {
      Reference.reachabilityFence(marker);
    }
  }
}
