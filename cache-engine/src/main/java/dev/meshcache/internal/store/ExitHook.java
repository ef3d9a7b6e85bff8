package dev.meshcache.internal.store;

import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.write.Background;
import dev.meshcache.internal.store.write.StoreWriter;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Releases the open segment of a store that was never closed, so that the next run can fill it. The
 * store stays usable, because the application's own hooks may still write to it.
 */
final class ExitHook implements Runnable {
  static final String UNRELEASED = "could not mark its segment as clean";

  private static final long TIMEOUT_SECONDS = 5;

  private final StoreWriter writer;
  private final Counters counters;
  private final Thread hook;

  ExitHook(StoreWriter writer, Counters counters) {
    this.counters = counters;
    this.writer = writer;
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
    try {
      Background.start(
              "release",
              () -> {
                writer.releaseAll();
                return true;
              })
          .get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // The segment stays readable, as after a crash.
      counters.failed(UNRELEASED, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
