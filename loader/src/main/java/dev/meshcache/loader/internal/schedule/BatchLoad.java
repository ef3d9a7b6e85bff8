package dev.meshcache.loader.internal.schedule;

import dev.meshcache.loader.internal.load.CompletedLoad;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Loads many files at the lowest priority, going on past those that fail. Keeps no model. */
@SuppressWarnings("FutureReturnValueIgnored") // Each callback handles its own failures.
public final class BatchLoad<T> {
  /** Makes the batch's result from its loads. Called on any thread, one call at a time. */
  public interface Collector<T> {
    /** Takes the load of the file at {@code index}, which is the {@code done}th to end. */
    void add(int index, CompletedLoad load, int done, int total);

    T finish();

    /** If not, it must not touch the models, whose segments can then be unmapped when evicted. */
    default boolean keepsModels() {
      return true;
    }
  }

  private final CompletableFuture<T> summary = new CompletableFuture<>();
  private final Map<Integer, CompletableFuture<?>> unfinished = new ConcurrentHashMap<>();
  private final int total;
  private final Collector<T> collector;
  private int done;

  private BatchLoad(int total, Collector<T> collector) {
    this.total = total;
    this.collector = collector;
  }

  /** Cancelling the future, or an exception from the collector, drops the queued files. */
  public static <T> CompletableFuture<T> start(
      LoadScheduler scheduler, List<Path> files, boolean decode, Collector<T> collector) {
    BatchLoad<T> batch = new BatchLoad<>(files.size(), collector);
    if (scheduler.track(batch.summary)) {
      Function<Path, CompletableFuture<CompletedLoad>> submit =
          scheduler.batch(files.size(), decode, collector.keepsModels());
      for (int i : scheduler.inFileOrder(files)) {
        if (batch.summary.isDone()) {
          break;
        }
        batch.follow(i, submit.apply(files.get(i)));
      }
      batch.finishIfDone();
      batch.summary.whenComplete((value, failure) -> batch.cancelRest());
    }
    return batch.summary;
  }

  private void follow(int index, CompletableFuture<CompletedLoad> future) {
    unfinished.put(index, future);
    future.whenComplete(
        (load, thrown) -> {
          unfinished.remove(index);
          try {
            if (thrown == null) {
              collect(index, load);
              finishIfDone();
            } else if (thrown instanceof CancellationException) {
              summary.cancel(false);
            } else {
              summary.completeExceptionally(thrown);
            }
          } catch (RuntimeException | Error fromCollector) {
            summary.completeExceptionally(fromCollector);
          }
        });
  }

  private synchronized void collect(int index, CompletedLoad load) {
    if (!summary.isDone()) {
      collector.add(index, load, done + 1, total);
      done++;
    }
  }

  private void finishIfDone() {
    T result;
    synchronized (this) {
      if (done < total) {
        return;
      }
      result = collector.finish();
    }
    summary.complete(result);
  }

  private void cancelRest() {
    unfinished.values().forEach(future -> future.cancel(false));
  }
}
