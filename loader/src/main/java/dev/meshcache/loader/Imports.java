package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.LoadResult.Outcome;
import dev.meshcache.loader.internal.source.Origin;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The way of a miss: one import per key at a time, stored unless something newer may exist. */
final class Imports {
  /** How often a file that changes under its import is read. */
  private static final int ATTEMPTS = 3;

  final AtomicLong imported = new AtomicLong();
  final AtomicLong stale = new AtomicLong();
  final AtomicLong failed = new AtomicLong();
  final AtomicLong uncached = new AtomicLong();

  private final Pipeline pipeline;
  private final Map<String, Flight> flights = new ConcurrentHashMap<>();

  Imports(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Imports, or waits for the thread that is doing so. */
  LoadResult await(Load load) {
    while (true) {
      LoadResult result = tryImport(load, bytes -> {});
      if (result == null) {
        Flight other = flight(load.key);
        result = other == null ? null : share(load, other.landing().join());
      }
      if (result != null) {
        return result;
      }
    }
  }

  @Nullable Flight flight(String key) {
    return flights.get(key);
  }

  /** Returns another load's result as this one's, unless the files have changed since. */
  @Nullable LoadResult share(Load load, @Nullable LoadResult other) {
    Origin origin = other == null ? null : other.origin();
    if (other == null || origin == null) {
      return null;
    }
    if (other.outcome() == Outcome.IMPORTED || other.outcome() == Outcome.RESTORED) {
      load.stale = null;
      return pipeline.serve(load, other.model());
    }
    if (!pipeline.freshness.isFresh(load, origin, null)) {
      return null;
    }
    ImportException failure = other.failure();
    if (failure != null) {
      return LoadResult.failed(
          load, new ImportException(load.name, failure.problem(), failure.getCause()), origin);
    }
    uncached.incrementAndGet();
    pipeline.residents.name(load);
    return LoadResult.of(load, Outcome.UNCACHED, other.model(), origin);
  }

  /** Imports, or returns null at once if the key is being imported already. */
  @Nullable LoadResult tryImport(Load load, LongConsumer reading) {
    Flight flight = new Flight();
    if (flights.putIfAbsent(load.key, flight) != null) {
      return null;
    }
    LoadResult result = null;
    List<RuntimeException> troubles = new ArrayList<>(0);
    try {
      if (pipeline.isClosed()) {
        throw new IllegalStateException("the cache is closed");
      }
      result = fly(load, flight, reading, troubles);
    } finally {
      flights.remove(load.key, flight);
      flight.landing().complete(flight.isInvalid() ? null : result);
    }
    // Only now, so that a listener may load or invalidate the same file.
    for (RuntimeException trouble : troubles) {
      if (trouble instanceof StoreException unstored) {
        pipeline.failures.storeFailed(load.name, unstored);
      } else {
        pipeline.failures.report(trouble);
      }
    }
    return result;
  }

  private LoadResult fly(
      Load load, Flight flight, LongConsumer reading, List<RuntimeException> troubles) {
    // Another thread or process may have stored it since the miss.
    if (pipeline.peek(load.key) != null) {
      LoadResult late = pipeline.serve(load, pipeline.store.get(load.key));
      if (late != null) {
        return late;
      }
      stale.incrementAndGet();
    }
    if (load.importer != null && (load.file == null || Files.isRegularFile(load.file))) {
      StoreAccess.prepareWrites(pipeline.store);
    }
    ImportEvent.Timing timing = new ImportEvent.Timing();
    Import run;
    boolean disturbed;
    int attempt = 0;
    do {
      run = Import.run(load, pipeline.root, pipeline.options, pipeline.limits, reading);
      disturbed =
          run.origin() != null
              && pipeline.freshness.wasDisturbed(
                  load, run.origin(), requireNonNull(run.source()).stamp());
    } while (disturbed && ++attempt < ATTEMPTS && !flight.isInvalid());
    if (disturbed) {
      flight.invalidate();
    }
    LoadResult result = land(load, flight, run, troubles);
    timing.end(result, run);
    return result;
  }

  private LoadResult land(Load load, Flight flight, Import run, List<RuntimeException> troubles) {
    ImportException failure = run.failure();
    if (failure == null) {
      try {
        LoadResult result = store(load, flight, run, troubles);
        imported.incrementAndGet();
        return result;
      } catch (IllegalArgumentException | OutOfMemoryError unencodable) {
        failure = Import.failure(load.name, unencodable);
      }
    }
    failed.incrementAndGet();
    troubles.add(failure);
    return LoadResult.failed(load, failure, run.origin());
  }

  private LoadResult store(Load load, Flight flight, Import run, List<RuntimeException> troubles) {
    ModelData data = requireNonNull(run.data());
    Origin origin = requireNonNull(run.origin());
    RecordingSource source = requireNonNull(run.source());
    try {
      Model stored =
          flight.publish(() -> StoreAccess.put(pipeline.store, load.key, data, origin.bytes()));
      if (stored != null) {
        pipeline.freshness.remember(load, origin, stored, source.stamp());
        pipeline.residents.release(load.key);
        pipeline.residents.name(load);
        return LoadResult.of(load, Outcome.IMPORTED, stored, origin);
      }
    } catch (StoreException failure) {
      troubles.add(failure);
    }
    Model loose = ModelAccess.toModel(data, origin.bytes());
    if (load.file != null) {
      flight.publish(
          () -> {
            pipeline.residents.hold(load.key, loose, source.sourceBytes() + source.decodedBytes());
            pipeline.residents.name(load);
            return loose;
          });
    }
    uncached.incrementAndGet();
    return LoadResult.of(load, Outcome.UNCACHED, loose, origin);
  }

  /** Keeps a running import from being stored or shared, and sends its waiters to import anew. */
  void invalidate(String key) {
    Flight flight = flights.get(key);
    if (flight != null) {
      // In this order, or a successor could store its model before this flight stores its own.
      flight.invalidate();
      flights.remove(key, flight);
      flight.landing().complete(null);
    }
  }

  void invalidateAll() {
    List.copyOf(flights.keySet()).forEach(this::invalidate);
  }
}
