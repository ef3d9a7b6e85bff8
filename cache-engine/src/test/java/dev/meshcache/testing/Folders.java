package dev.meshcache.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whole-directory operations for tests. */
public final class Folders {
  private Folders() {}

  /** Returns the regular files under a folder, sorted. */
  public static List<Path> files(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a hash of each file by relative path. Reading a lock file would drop our locks. */
  public static Map<String, String> snapshot(Path folder) {
    Map<String, String> hashes = new TreeMap<>();
    for (Path file : files(folder)) {
      hashes.put(
          folder.relativize(file).toString(),
          isLock(file) ? "" : ModelDigest.sha(ByteBuffer.wrap(read(file))));
    }
    return hashes;
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void copy(Path from, Path to) {
    try {
      for (Path file : files(from)) {
        Path target = to.resolve(from.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.write(target, isLock(file) ? new byte[0] : read(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void delete(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes a store that a test is done with, unless its mappings could prevent that. */
  public static void discard(Path store) {
    if (MappedFiles.canBeDeleted()) {
      delete(store);
    }
  }

  private static boolean isLock(Path file) {
    return file.toString().endsWith(".lock");
  }
}
