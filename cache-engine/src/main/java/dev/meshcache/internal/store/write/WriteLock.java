package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** The lock under which the catalog changes. It is polled for a bounded time, and never stolen. */
final class WriteLock {
  private static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);
  private static final long SHORT_TIMEOUT_NS = TimeUnit.MILLISECONDS.toNanos(50);

  private final StoreDirectory directory;
  private final IdleStrategy backOff = new BackoffIdleStrategy(2, 4, 20_000, 1_000_000);
  private @Nullable LockFile file;
  private @Nullable FileLock held;
  private boolean stuck;

  WriteLock(StoreDirectory directory) {
    this.directory = directory;
  }

  void lock() throws IOException {
    // Behind a stopped process, only the first of many writes waits the whole time.
    long deadline = System.nanoTime() + (stuck ? SHORT_TIMEOUT_NS : TIMEOUT_NS);
    backOff.reset();
    while (!tryLock()) {
      if (System.nanoTime() - deadline > 0) {
        stuck = true;
        throw new StoreFailure(
            StoreFailure.Reason.LOCKED,
            directory.writeLock() + ": another process has held the lock for over 2 seconds");
      }
      backOff.idle();
    }
    stuck = false;
  }

  private boolean tryLock() throws IOException {
    if (file == null) {
      directory.requireOurs();
      Files.createDirectories(directory.root);
      file = LockFile.open(directory.writeLock());
    }
    held = file.tryLock(0);
    if (held != null && !file.isAt(directory.writeLock())) {
      close();
    }
    return held != null;
  }

  void unlock() throws IOException {
    FileLock lock = held;
    held = null;
    if (lock != null) {
      lock.release();
    }
  }

  void close() throws IOException {
    unlock();
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
