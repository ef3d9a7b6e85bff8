package dev.meshcache.loader.internal.load;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An import in progress, which other loads of the same key wait for. */
final class PendingImport {
  private final CompletableFuture<@Nullable CompletedLoad> result = new CompletableFuture<>();
  private boolean invalid;

  /** Completes when the import ends, or with null if others must not use what it gives. */
  CompletableFuture<@Nullable CompletedLoad> result() {
    return result;
  }

  /** Runs what makes the model visible to others, or returns null if the import is invalid. */
  synchronized <T> @Nullable T publish(Supplier<T> publication) {
    return invalid ? null : publication.get();
  }

  /** Once this returns, the import publishes nothing more. */
  synchronized void invalidate() {
    invalid = true;
  }

  synchronized boolean isInvalid() {
    return invalid;
  }
}
