package dev.meshcache.loader.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.ImportCoordinator;
import dev.meshcache.loader.internal.load.Outcome;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.load.Restorer;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads in the background. A job looks for a hit in the restore queue, which no import ever holds
 * up, and moves to the import queue on a miss. While its key is being imported it takes no thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each callback handles its own failures.
public final class LoadScheduler {
  public static final int DEFAULT_PRIORITY = 0;

  private static final int BATCH_PRIORITY = Integer.MIN_VALUE;

  private final PathResolver paths;
  private final Restorer restorer;
  private final Supplier<ImportCoordinator> coordinator;
  private final List<ExecutorService> pools = new ArrayList<>();
  private final TaskQueue restores;
  private final TaskQueue imports;
  private final AtomicLong turns = new AtomicLong();

  /** The jobs that have yet to look at their files, so that a new caller may join them. */
  private final Map<Path, FileJob> queued = new HashMap<>();

  private final IdentityHashMap<CompletableFuture<?>, Boolean> pending = new IdentityHashMap<>();
  private boolean closed;

  /** Asks for the coordinator only on a miss. With no executor, imports get a pool of their own. */
  public LoadScheduler(
      PathResolver paths,
      Restorer restorer,
      Supplier<ImportCoordinator> coordinator,
      @Nullable Executor executor,
      int maxImports,
      long maxImportBytes) {
    this.paths = paths;
    this.restorer = restorer;
    this.coordinator = coordinator;
    int readers = Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));
    restores = new TaskQueue(pool("restore", readers), readers, Long.MAX_VALUE);
    imports =
        new TaskQueue(
            executor != null ? executor : pool("import", maxImports), maxImports, maxImportBytes);
  }

  private Executor pool(String name, int threads) {
    ExecutorService pool = Threads.pool(name, threads);
    pools.add(pool);
    return pool;
  }

  /**
   * Returns a future of the result, passed through {@code view}, with its model decoded if asked.
   * Completing the future in any way, as by cancelling, withdraws the caller.
   */
  public <T> CompletableFuture<T> submit(
      Path file, int priority, boolean decode, Function<CompletedLoad, T> view) {
    return submit(file, new Waiter<>(priority, turns.getAndIncrement(), decode, true, view, null));
  }

  /**
   * Returns what submits so many files at the lowest priority, in one turn and one forecast. Unless
   * the caller {@code keeps} the models, it must not touch them.
   */
  Function<Path, CompletableFuture<CompletedLoad>> batch(int files, boolean decode, boolean keeps) {
    long turn = turns.getAndIncrement();
    WriteForecast forecast =
        new WriteForecast(files, bytes -> coordinator.get().prepareWrites(bytes));
    return file ->
        submit(
            file,
            new Waiter<>(BATCH_PRIORITY, turn, decode, keeps, load -> load, forecast.newShare()));
  }

  /**
   * Returns the indices of the files: first those that the store lacks, as they are given, then the
   * others as they lie on disk, which suits a cold page cache.
   */
  List<Integer> inFileOrder(List<Path> files) {
    long[] positions = files.stream().mapToLong(restorer::filePosition).toArray();
    return IntStream.range(0, positions.length)
        .boxed()
        .sorted(Comparator.comparingLong(i -> positions[i]))
        .toList();
  }

  private <T> CompletableFuture<T> submit(Path file, Waiter<T> waiter) {
    if (!track(waiter.future)) {
      return waiter.future;
    }
    synchronized (this) {
      FileJob job = queued.get(file);
      if (job == null) {
        job = new FileJob(file, waiter.turn);
        job.add(waiter);
        job.enqueue(restores, 0);
      } else {
        job.add(waiter);
      }
    }
    waiter.watchForWithdrawal();
    dispatch(waiter);
    return waiter.future;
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
  private void dispatch(Waiter<?> waiter) {
    TaskQueue queue;
    synchronized (this) {
      queue = waiter.job == null ? null : waiter.job.queue;
    }
    if (queue != null) {
      queue.dispatch();
    }
  }

  public void close() {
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

  /** One caller that waits for a job. */
  private final class Waiter<T> {
    final CompletableFuture<T> future = new CompletableFuture<>();
    final int priority;
    final long turn;
    final boolean decode;
    final boolean keeps;
    final Function<CompletedLoad, T> view;
    final WriteForecast.@Nullable Share forecast;
    @Nullable FileJob job;

    Waiter(
        int priority,
        long turn,
        boolean decode,
        boolean keeps,
        Function<CompletedLoad, T> view,
        WriteForecast.@Nullable Share forecast) {
      this.priority = priority;
      this.turn = turn;
      this.decode = decode;
      this.keeps = keeps;
      this.view = view;
      this.forecast = forecast;
    }

    void forecast(long bytesToWrite) {
      if (forecast != null) {
        forecast.set(bytesToWrite);
      }
    }

    void watchForWithdrawal() {
      future.whenComplete((value, failure) -> withdraw());
    }

    private void withdraw() {
      forecast(0);
      synchronized (LoadScheduler.this) {
        requireNonNull(job).remove(this);
      }
      dispatch(this);
    }

    void complete(CompletedLoad result) {
      try {
        forecast(0);
        if (decode && result.failure() == null) {
          ModelAccess.decodeAll(result.model());
        }
        future.complete(view.apply(result));
      } catch (RuntimeException | Error failure) {
        future.completeExceptionally(failure);
      }
    }
  }

  /** The work for one path. Its waiters and its place are guarded by the outer lock. */
  private final class FileJob implements TaskQueue.Task {
    private final Path file;
    private final long turn;
    private final Set<Waiter<?>> waiters = new LinkedHashSet<>();
    private int priority = Integer.MIN_VALUE;
    private @Nullable TaskQueue queue;
    private TaskQueue.@Nullable Handle handle;
    private @Nullable LoadRequest missed;
    private @Nullable CompletedLoad offered;

    FileJob(Path file, long turn) {
      this.file = file;
      this.turn = turn;
    }

    void add(Waiter<?> waiter) {
      waiters.add(waiter);
      waiter.job = this;
      prioritize(Math.max(priority, waiter.priority));
    }

    void remove(Waiter<?> waiter) {
      if (!waiters.remove(waiter)) {
        return;
      }
      if (waiters.isEmpty()) {
        queued.remove(file, this);
        if (queue != null && handle != null) {
          queue.drop(handle);
        }
      } else if (waiter.priority == priority) {
        prioritize(waiters.stream().mapToInt(other -> other.priority).max().orElseThrow());
      }
    }

    private void prioritize(int wanted) {
      priority = wanted;
      if (queue != null && handle != null) {
        queue.prioritize(handle, priority);
      }
    }

    /** Enters a queue, or hands its waiters to a job that is queued for the same path. */
    void enqueue(TaskQueue next, long bytes) {
      if (waiters.isEmpty()) {
        return;
      }
      FileJob other = queued.putIfAbsent(file, this);
      if (other == null) {
        queue = next;
        handle = next.add(this, priority, turn, bytes);
      } else {
        waiters.forEach(other::add);
        waiters.clear();
        other.offered = other.offered == null ? offered : other.offered;
      }
    }

    private void moveTo(
        TaskQueue next, long bytes, @Nullable LoadRequest request, @Nullable CompletedLoad shared) {
      synchronized (LoadScheduler.this) {
        missed = request;
        offered = shared;
        enqueue(next, bytes);
      }
      restores.dispatch();
      imports.dispatch();
    }

    @Override
    public void run(LongConsumer more) {
      LoadRequest request;
      CompletedLoad shared;
      boolean kept = false;
      synchronized (LoadScheduler.this) {
        queued.remove(file, this);
        queue = null;
        if (waiters.isEmpty() || closed) {
          return;
        }
        request = missed;
        shared = offered;
        // No waiter can join from here on.
        for (Waiter<?> waiter : waiters) {
          kept |= waiter.keeps;
        }
      }
      try (Lease lease = kept ? Lease.FOREVER : new Lease()) {
        CompletedLoad result =
            request == null ? restore(shared, lease) : importOrPark(request, lease, more);
        if (result != null) {
          takeWaiters().forEach(waiter -> waiter.complete(result));
        }
      } catch (RuntimeException | Error failure) {
        fail(failure);
      }
    }

    private @Nullable CompletedLoad restore(@Nullable CompletedLoad shared, Lease lease) {
      LoadRequest request = paths.request(file);
      request.lease(lease);
      Model hit = restorer.restore(request);
      if (hit != null) {
        return CompletedLoad.of(request, Outcome.RESTORED, hit);
      }
      CompletedLoad result = coordinator.get().share(request, shared);
      if (result == null) {
        FileState state = request.importerVersion() == null ? null : FileState.ifPresent(file);
        long bytes = state != null && state.isRegular() ? state.size() : 0;
        forecast(bytes);
        if (!park(request)) {
          moveTo(imports, bytes, request, null);
        }
      }
      return result;
    }

    private void forecast(long bytesToWrite) {
      List<Waiter<?>> waiting;
      synchronized (LoadScheduler.this) {
        waiting = List.copyOf(waiters);
      }
      for (Waiter<?> waiter : waiting) {
        waiter.forecast(bytesToWrite);
      }
    }

    private @Nullable CompletedLoad importOrPark(
        LoadRequest request, Lease lease, LongConsumer more) {
      request.lease(lease);
      // A caller may have joined after the file was changed back to what is stored.
      request.clearStaleMark();
      CompletedLoad result = coordinator.get().tryImport(request, more);
      if (result == null && !park(request)) {
        moveTo(restores, 0, null, null);
      }
      return result;
    }

    /** Returns whether the key is being imported; the job then starts over when that ends. */
    private boolean park(LoadRequest request) {
      return coordinator.get().whenDone(request.key(), shared -> moveTo(restores, 0, null, shared));
    }

    @Override
    public void reject(Throwable refusal) {
      fail(refusal);
    }

    private void fail(Throwable failure) {
      takeWaiters().forEach(waiter -> waiter.future.completeExceptionally(failure));
    }

    private List<Waiter<?>> takeWaiters() {
      synchronized (LoadScheduler.this) {
        queued.remove(file, this);
        List<Waiter<?>> taken = List.copyOf(waiters);
        waiters.clear();
        return taken;
      }
    }
  }
}
