package dev.meshcache.cli.internal.command;

import dev.meshcache.internal.access.StoreAccess;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Deletes what Windows refused to while a command had it mapped. Only a collection ends a catalog's
 * or a model's mapping, and unlike the library, the command line may ask for one.
 */
final class Cleanup {
  private static final int COLLECTIONS = 5;
  private static final long FIRST_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(10);

  private Cleanup() {}

  /** For a store that has been closed. What another process maps stays for the next command. */
  static void run(Path store) {
    for (int i = 0; !StoreAccess.deleteLeftovers(store).isEmpty() && i < COLLECTIONS; i++) {
      System.gc();
      // Another thread does the unmapping, and the store's own may still be ending.
      LockSupport.parkNanos(FIRST_PAUSE_NS << i);
    }
  }
}
