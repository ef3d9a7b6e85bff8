package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.schedule.Lane;
import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.FileState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads in the background. A job looks for a hit in the restore lane, which no import ever holds
 * up, and moves to the import lane on a miss. While its key is being imported it takes no thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each callback handles its own failures.
final class Streaming {
  private final Pipeline pipeline;
  private final List<ExecutorService> pools = new ArrayList<>();
  private final Lane restores;
  private final Lane imports;

  /** The jobs that have yet to look at their files, so that a new request may join them. */
  private final Map<Path, Job> waiting = new HashMap<>();

  private final IdentityHashMap<CompletableFuture<?>, Boolean> pending = new IdentityHashMap<>();
  private boolean closed;

  Streaming(Pipeline pipeline, @Nullable Executor executor, int maxImports, long maxImportBytes) {
    this.pipeline = pipeline;
    int readers = Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));
    restores = new Lane(pool("restore", readers), readers, Long.MAX_VALUE);
    imports =
        new Lane(
            executor != null ? executor : pool("import", maxImports), maxImports, maxImportBytes);
  }

  private Executor pool(String name, int threads) {
    ExecutorService pool = Threads.pool(name, threads);
    pools.add(pool);
    return pool;
  }

  /**
   * Returns a future of the result, passed through {@code view}, with its model decoded if asked.
   * Completing the future in any way, as by cancelling, withdraws the request.
   */
  <T> CompletableFuture<T> submit(
      Path file, int priority, boolean decode, Function<LoadResult, T> view) {
    Request<T> request = new Request<>(priority, decode, view);
    if (!track(request.future)) {
      return request.future;
    }
    synchronized (this) {
      Job job = waiting.get(file);
      if (job == null) {
        job = new Job(file);
        job.add(request);
        job.queue(restores, 0);
      } else {
        job.add(request);
      }
    }
    request.watchForWithdrawal();
    dispatch(request);
    return request.future;
  }

  /** Has {@link #close} cancel a future; returns false if it did so at once. */
  boolean track(CompletableFuture<?> future) {
    boolean open;
    synchronized (this) {
      open = !closed && pending.put(future, true) == null;
    }
    if (open) {
      future.whenComplete((value, failure) -> untrack(future));
    } else {
      future.completeExceptionally(new CancellationException("the cache is closed"));
    }
    return open;
  }

  private synchronized void untrack(CompletableFuture<?> future) {
    pending.remove(future);
  }

  /** A change of order may let a smaller import start. */
  private void dispatch(Request<?> request) {
    Lane lane;
    synchronized (this) {
      lane = request.job == null ? null : request.job.lane;
    }
    if (lane != null) {
      lane.dispatch();
    }
  }

  void close() {
    List<CompletableFuture<?>> unfinished;
    synchronized (this) {
      closed = true;
      unfinished = List.copyOf(pending.keySet());
    }
    for (CompletableFuture<?> future : unfinished) {
      future.completeExceptionally(new CancellationException("the cache was closed"));
    }
    pools.forEach(ExecutorService::shutdown);
  }

  /** One caller's interest in a job. */
  private final class Request<T> {
    final CompletableFuture<T> future = new CompletableFuture<>();
    final int priority;
    final boolean decode;
    final Function<LoadResult, T> view;
    @Nullable Job job;

    Request(int priority, boolean decode, Function<LoadResult, T> view) {
      this.priority = priority;
      this.decode = decode;
      this.view = view;
    }

    void watchForWithdrawal() {
      future.whenComplete((value, failure) -> withdraw());
    }

    private void withdraw() {
      synchronized (Streaming.this) {
        requireNonNull(job).remove(this);
      }
      dispatch(this);
    }

    void complete(LoadResult result) {
      try {
        if (decode && result.failure() == null) {
          ModelAccess.decodeAll(result.model());
        }
        future.complete(view.apply(result));
      } catch (RuntimeException | Error failure) {
        future.completeExceptionally(failure);
      }
    }
  }

  /** The work for one path. Its requests and its place are guarded by the outer lock. */
  private final class Job implements Lane.Work {
    private final Path file;
    private final Set<Request<?>> requests = new LinkedHashSet<>();
    private int priority = Integer.MIN_VALUE;
    private @Nullable Lane lane;
    private Lane.@Nullable Ticket ticket;
    private @Nullable Load missed;
    private @Nullable LoadResult offered;

    Job(Path file) {
      this.file = file;
    }

    void add(Request<?> request) {
      requests.add(request);
      request.job = this;
      prioritize(Math.max(priority, request.priority));
    }

    void remove(Request<?> request) {
      if (!requests.remove(request)) {
        return;
      }
      if (requests.isEmpty()) {
        waiting.remove(file, this);
        if (lane != null && ticket != null) {
          lane.drop(ticket);
        }
      } else if (request.priority == priority) {
        prioritize(requests.stream().mapToInt(other -> other.priority).max().orElseThrow());
      }
    }

    private void prioritize(int wanted) {
      priority = wanted;
      if (lane != null && ticket != null) {
        lane.prioritize(ticket, priority);
      }
    }

    /** Enters a lane, or hands its requests to a job that is waiting for the same path. */
    void queue(Lane next, long bytes) {
      if (requests.isEmpty()) {
        return;
      }
      Job other = waiting.putIfAbsent(file, this);
      if (other == null) {
        lane = next;
        ticket = next.add(this, priority, bytes);
      } else {
        requests.forEach(other::add);
        requests.clear();
        other.offered = other.offered == null ? offered : other.offered;
      }
    }

    private void moveTo(Lane next, long bytes, @Nullable Load load, @Nullable LoadResult shared) {
      synchronized (Streaming.this) {
        missed = load;
        offered = shared;
        queue(next, bytes);
      }
      restores.dispatch();
      imports.dispatch();
    }

    @Override
    public void run(LongConsumer more) {
      Load load;
      LoadResult shared;
      synchronized (Streaming.this) {
        waiting.remove(file, this);
        lane = null;
        if (requests.isEmpty() || closed) {
          return;
        }
        load = missed;
        shared = offered;
      }
      try {
        LoadResult result = load == null ? restore(shared) : importOrPark(load, more);
        if (result != null) {
          takeRequests().forEach(request -> request.complete(result));
        }
      } catch (RuntimeException | Error failure) {
        fail(failure);
      }
    }

    private @Nullable LoadResult restore(@Nullable LoadResult shared) {
      Load load = pipeline.of(file);
      LoadResult result = pipeline.restore(load);
      if (result == null && shared != null) {
        result = pipeline.imports().share(load, shared);
      }
      if (result == null && !park(load)) {
        FileState state = FileState.ifPresent(file);
        moveTo(imports, state == null ? 0 : state.size(), load, null);
      }
      return result;
    }

    private @Nullable LoadResult importOrPark(Load load, LongConsumer more) {
      // A request may have joined after the file was changed back to what is stored.
      load.stale = null;
      LoadResult result = pipeline.imports().tryImport(load, more);
      if (result == null && !park(load)) {
        moveTo(restores, 0, null, null);
      }
      return result;
    }

    private boolean park(Load load) {
      Flight flight = pipeline.imports().flight(load.key);
      if (flight != null) {
        flight.landing().thenAccept(shared -> moveTo(restores, 0, null, shared));
      }
      return flight != null;
    }

    @Override
    public void reject(RuntimeException refusal) {
      fail(refusal);
    }

    private void fail(Throwable failure) {
      takeRequests().forEach(request -> request.future.completeExceptionally(failure));
    }

    private List<Request<?>> takeRequests() {
      synchronized (Streaming.this) {
        waiting.remove(file, this);
        List<Request<?>> taken = List.copyOf(requests);
        requests.clear();
        return taken;
      }
    }
  }
}
