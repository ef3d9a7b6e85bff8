package dev.meshcache.loader.internal.load;

import dev.meshcache.StoreException;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes failures to the user's listener, and warns once of each way in which the store fails. */
public final class FailureReporter {
  private final @Nullable Consumer<? super RuntimeException> listener;
  private final AtomicLong warned = new AtomicLong();

  public FailureReporter(@Nullable Consumer<? super RuntimeException> listener) {
    this.listener = listener;
  }

  void storeFailed(String name, StoreException failure) {
    long bit = 1L << failure.reason().ordinal();
    if ((warned.getAndAccumulate(bit, (a, b) -> a | b) & bit) == 0) {
      warn(name + " was loaded without caching, as others may be: " + failure.getMessage(), null);
    }
    report(failure);
  }

  public void report(RuntimeException failure) {
    if (listener != null) {
      try {
        listener.accept(failure);
      } catch (RuntimeException thrown) {
        warn("the failure listener threw", thrown);
      }
    }
  }

  /** Runs one of the user's callbacks, which must not stop the cache's own thread. */
  public static <T> void call(Consumer<? super T> callback, T value) {
    try {
      callback.accept(value);
    } catch (RuntimeException | AssertionError thrown) {
      warn("a callback threw", thrown);
    }
  }

  public static void warn(String message, @Nullable Throwable cause) {
    System.getLogger("dev.meshcache").log(Level.WARNING, message, cause);
  }
}
