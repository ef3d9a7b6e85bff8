package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work on a thread whose stack holds {@link LimitChecks#MAX_DEPTH} of Assimp's levels. */
final class DeepStack {
  /** Reserved only: a page is paid for when it is reached. */
  private static final long STACK_BYTES = 1L << 30;

  private DeepStack() {}

  /** Waits for the result, also if this thread is interrupted, and throws what the work threw. */
  static <T> T run(Supplier<T> work) {
    ScratchJob job = ScratchJob.current();
    try {
      return CompletableFuture.supplyAsync(
              job == null ? work : () -> job.call(work), DeepStack::start)
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static void start(Runnable task) {
    Thread thread = new Thread(null, task, "meshcache-assimp", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
  }
}
