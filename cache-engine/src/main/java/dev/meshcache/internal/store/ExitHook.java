package dev.meshcache.internal.store;

import java.io.Closeable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Releases the open segment of a store that was never closed, so that the next run can fill it. The
 * store stays usable, because the application's own hooks may still write to it.
 */
final class ExitHook implements Runnable {
  private static final long TIMEOUT_SECONDS = 5;

  private final StoreThread store;
  private final Closeable release;
  private final Thread hook;

  ExitHook(StoreThread store, Closeable release) {
    this.store = store;
    this.release = release;
    this.hook = new Thread(null, this, "meshcache-exit", 0, false);
  }

  void add() {
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The segment stays readable, as after a crash.
    }
  }

  void remove() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook finds the store closed.
    }
  }

  @Override
  public void run() {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              release.close();
              return true;
            });
    try {
      store.submit(task);
      task.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (IllegalStateException | ExecutionException | TimeoutException e) {
      // The store is closed, or its segment stays readable, as after a crash.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
