package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The lock under which the catalog changes. It is polled for a bounded time, and never stolen. */
final class WriteLock {
  private static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);
  private static final long SHORT_TIMEOUT_NS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int YIELDS = 6;
  private static final long MIN_PAUSE_NS = 20_000;
  private static final long MAX_PAUSE_NS = 1_000_000;

  private final StoreDirectory directory;

  private @Nullable LockFile file;
  private @Nullable FileLock held;
  private boolean stuck;

  WriteLock(StoreDirectory directory) {
    this.directory = directory;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder usually needs only microseconds.
  void lock() throws IOException {
    // Behind a stopped process, only the first of many writes waits the whole time.
    long deadline = System.nanoTime() + (stuck ? SHORT_TIMEOUT_NS : TIMEOUT_NS);
    long pause = MIN_PAUSE_NS;
    for (int attempt = 0; !tryLock(); attempt++) {
      if (System.nanoTime() - deadline > 0) {
        stuck = true;
        throw new StoreFailure(
            StoreFailure.Reason.LOCKED,
            directory.writeLock() + ": another process has held the lock for over 2 seconds");
      }
      if (attempt < YIELDS) {
        Thread.yield();
      } else {
        pause(pause);
        pause = Math.min(2 * pause, MAX_PAUSE_NS);
      }
    }
    stuck = false;
  }

  /** An interrupted thread would not sleep. */
  private static void pause(long nanos) {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(nanos);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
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
