package dev.meshcache.loader.internal.load;

import dev.meshcache.StoreException;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Lets one import of a key run at a time, and gives its result to the loads that wait for it. */
public final class ImportCoordinator {
  private final ImportPipeline pipeline;
  private final FailureReporter reporter;
  private final Map<String, PendingImport> running = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public ImportCoordinator(ImportPipeline pipeline, FailureReporter reporter) {
    this.pipeline = pipeline;
    this.reporter = reporter;
  }

  /** Imports, or waits for the thread that is doing so. */
  public CompletedLoad importOrWait(LoadRequest request) {
    while (true) {
      CompletedLoad result = tryImport(request, bytes -> {});
      if (result == null) {
        PendingImport other = running.get(request.key());
        result = other == null ? null : share(request, other.result().join());
      }
      if (result != null) {
        return result;
      }
    }
  }

  /** Imports, or returns null at once if the key is being imported already. */
  public @Nullable CompletedLoad tryImport(LoadRequest request, LongConsumer beforeReading) {
    PendingImport pending = new PendingImport();
    if (running.putIfAbsent(request.key(), pending) != null) {
      return null;
    }
    CompletedLoad result = null;
    List<RuntimeException> failures = new ArrayList<>(0);
    try {
      if (closed) {
        throw new IllegalStateException("the cache is closed");
      }
      result = pipeline.run(request, pending, beforeReading, failures);
    } finally {
      running.remove(request.key(), pending);
      pending.result().complete(pending.isInvalid() ? null : result);
    }
    // Only now, so that a listener may load or invalidate the same file.
    for (RuntimeException failure : failures) {
      if (failure instanceof StoreException unstored) {
        reporter.storeFailed(request.name(), unstored);
      } else {
        reporter.report(failure);
      }
    }
    return result;
  }

  /**
   * Has the running import of a key call back with what there is to {@link #share}, so that no
   * thread waits for it. Returns false, and never calls, if none is running.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback handles its own failures.
  public boolean whenDone(String key, Consumer<@Nullable CompletedLoad> callback) {
    PendingImport pending = running.get(key);
    if (pending != null) {
      pending.result().thenAccept(callback);
    }
    return pending != null;
  }

  /** Returns another request's result as this one's, or null if this one must try again. */
  public @Nullable CompletedLoad share(LoadRequest request, @Nullable CompletedLoad other) {
    return other == null ? null : pipeline.share(request, other);
  }

  /** Keeps a running import from being stored or shared, and sends its waiters to import anew. */
  public void invalidate(String key) {
    PendingImport pending = running.get(key);
    if (pending != null) {
      // In this order, or a successor could store its model before this import stores its own.
      pending.invalidate();
      running.remove(key, pending);
      pending.result().complete(null);
    }
  }

  public void invalidateAll() {
    List.copyOf(running.keySet()).forEach(this::invalidate);
  }

  /** Tells the store that imports of about so many bytes are coming. */
  public void prepareWrites(long comingBytes) {
    pipeline.prepareWrites(comingBytes);
  }

  public ImportCounters counters() {
    return pipeline.counters();
  }

  /** Refuses further imports. Waits for a model that is being stored, but for no import. */
  public void close() {
    closed = true;
    invalidateAll();
  }
}
