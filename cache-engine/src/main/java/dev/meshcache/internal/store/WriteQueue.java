package dev.meshcache.internal.store;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.write.Put;
import dev.meshcache.internal.store.write.PutBatch;
import dev.meshcache.internal.store.write.StoreWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands changes from callers' threads to the one {@link StoreWriter}, on the store's thread. */
final class WriteQueue implements StoreThread.Maintenance {
  private static final int BATCHES_AHEAD = 8;

  /** A change to the store. */
  interface Write<R> {
    R apply(StoreWriter writer) throws IOException;
  }

  private final StoreThread thread;
  private final StoreDirectory directory;
  private final Counters counters;
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<?> reader;
  private final long ownBudget;
  private volatile long pendingBudget;

  // For the store's thread only.
  private @Nullable StoreWriter writer;
  private @Nullable ExitHook exitHook;

  /** {@code ownBudget} is for a store that has to be created, or 0 for the default. */
  WriteQueue(
      StoreThread thread,
      StoreDirectory directory,
      CurrentCatalog catalogs,
      MappedSegments mappings,
      StoreReader<?> reader,
      Counters counters,
      long ownBudget) {
    this.thread = thread;
    this.directory = directory;
    this.catalogs = catalogs;
    this.mappings = mappings;
    this.reader = reader;
    this.counters = counters;
    this.ownBudget = ownBudget;
  }

  /** Makes a change, and waits for it. */
  <R> R run(Write<R> change) {
    return await(begin(change));
  }

  /** Stores entries in batches. This thread encodes one batch while the store's writes another. */
  <V> void putAll(Map<String, V> values, Function<V, EntryData> encode) {
    Deque<FutureTask<?>> writing = new ArrayDeque<>();
    PutBatch batch = new PutBatch(values.size());
    try {
      for (Map.Entry<String, V> value : values.entrySet()) {
        if (batch.add(new Put(value.getKey(), encode.apply(value.getValue())))) {
          StoreWriter.Forecast coming = batch.forecast();
          List<Put> puts = batch.take();
          writing.add(begin(target -> target.put(puts, coming)));
        }
        if (writing.size() > BATCHES_AHEAD) {
          await(writing.remove());
        }
      }
      while (!writing.isEmpty()) {
        await(writing.remove());
      }
    } finally {
      // After a failure, nothing may still be reading the caller's buffers.
      writing.forEach(StoreThread::awaitQuietly);
    }
  }

  /** Records a budget in the store: now if that can be done, or else before the next change. */
  void recordBudget(long budget) {
    pendingBudget = budget;
    try {
      run(target -> target);
    } catch (StoreFailure postponed) {
      // Reading needs no budget.
    }
  }

  private <R> FutureTask<R> begin(Write<R> change) {
    FutureTask<R> task = new FutureTask<>(() -> change.apply(readyWriter()));
    thread.submit(task, this);
    return task;
  }

  private StoreWriter readyWriter() throws IOException {
    if (writer == null) {
      // Made inside a change, which thus reports a missing library.
      writer = new StoreWriter(directory, catalogs, mappings, reader, counters, ownBudget);
      exitHook = new ExitHook(thread, writer::releaseAll);
      exitHook.add();
    }
    if (pendingBudget > 0) {
      writer.budget(pendingBudget);
      pendingBudget = 0;
    }
    return writer;
  }

  private <R> R await(FutureTask<R> task) {
    try {
      return StoreThread.await(task);
    } catch (ExecutionException e) {
      counters.failures.incrementAndGet();
      throw asFailure(requireNonNull(e.getCause()));
    }
  }

  private StoreFailure asFailure(Throwable cause) {
    if (cause instanceof StoreFailure failure) {
      return failure;
    }
    if (cause instanceof LinkageError) {
      return new StoreFailure(
          StoreFailure.Reason.MISSING_RUNTIME,
          "the libraries for writing could not be loaded: " + cause,
          cause);
    }
    boolean readOnly = Files.isDirectory(directory.root) && !Files.isWritable(directory.root);
    return readOnly
        ? new StoreFailure(
            StoreFailure.Reason.READ_ONLY, directory.root + " cannot be written", cause)
        : StoreFailure.io(directory.root, cause);
  }

  @Override
  public void tick() throws IOException {
    if (writer != null) {
      writer.tick();
    }
  }

  @Override
  public void finish() {
    try {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException | RuntimeException e) {
      // The segment stays readable, as after a crash.
      counters.failures.incrementAndGet();
    }
    if (exitHook != null) {
      exitHook.remove();
    }
  }
}
