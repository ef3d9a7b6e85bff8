package dev.meshcache.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.condition.OS;

/**
 * What this run may do to a file that is mapped. The profile {@code windows} has the strict runs.
 */
public final class MappedFiles {
  private MappedFiles() {}

  /** Returns whether the library in {@code .ci/windows} should have been preloaded. */
  public static boolean underShim() {
    return Boolean.getBoolean("meshcache.shim");
  }

  /** Returns whether deleting a mapped file frees its name at once. */
  public static boolean canBeDeleted() {
    return !underShim() && !OS.WINDOWS.isCurrentOs();
  }

  public static void assumeDeletable() {
    assumeTrue(canBeDeleted(), "deletes a file that is mapped, which Windows refuses");
  }

  /** Waits, and collects meanwhile if a mapping could be in the way. */
  public static void collectUntil(String what, BooleanSupplier gone) {
    Waiting.until(
        what,
        () -> {
          if (!canBeDeleted()) {
            System.gc();
          }
          return gone.getAsBoolean();
        });
  }

  /** Requires a file to be gone: at once, or where it was mapped, after a collection. */
  public static void awaitDeletion(Path file) {
    if (!canBeDeleted()) {
      collectUntil(file + " is deleted", () -> !Files.exists(file));
    }
    assertThat(file).doesNotExist();
  }
}
