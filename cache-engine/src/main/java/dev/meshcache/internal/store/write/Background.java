package dev.meshcache.internal.store.write;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs a task on a daemon thread of its own, which nobody interrupts. */
public final class Background {
  private Background() {}

  /** Where no thread can be had, this one does the work before it returns. */
  public static <R> FutureTask<R> start(String name, Callable<R> work) {
    FutureTask<R> task = tryStart(name, work);
    if (task == null) {
      task = new FutureTask<>(work);
      boolean interrupted = Thread.interrupted();
      task.run();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return task;
  }

  /** Returns null if the system has no thread left to give. */
  public static <R> @Nullable FutureTask<R> tryStart(String name, Callable<R> work) {
    FutureTask<R> task = new FutureTask<>(work);
    Thread thread = new Thread(null, task, "meshcache-".concat(name), 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Background.class.getClassLoader());
    try {
      thread.start();
      return task;
    } catch (OutOfMemoryError noThread) {
      return null;
    }
  }

  /**
   * For work that an interrupt would break, since that closes a channel in the middle of a call.
   */
  public static <R> R call(String name, Callable<R> work) throws IOException {
    return await(start(name, work));
  }

  /** Waits through any interrupt, which stays set, and throws what the task threw. */
  public static <R> R await(Future<R> task) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (ExecutionException e) {
          throw rethrow(requireNonNull(e.getCause()));
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Throws another thread's failure if it is unchecked, and else returns it. */
  static IOException rethrow(Throwable failure) {
    if (failure instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof IOException io ? io : new IOException(failure);
  }
}
