package dev.meshcache.loader.internal.load;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.freshness.Freshness;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.Stamp;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.TextureStage;
import dev.meshcache.loader.internal.transform.TransformChain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Serves a miss: find, import, transform, encode textures, store, restore. Thread-safe. */
public final class ImportPipeline {
  /** How often a file that changes under its import is read. */
  private static final int MAX_ATTEMPTS = 3;

  private final ModelStore store;
  private final SourceReader reader;
  private final TransformChain transforms;
  private final TextureStage textures;
  private final @Nullable TextureSettings textureSettings;
  private final Freshness freshness;
  private final Restorer restorer;
  private final ResidentModels residents;
  private final ImportCounters counters = new ImportCounters();
  private volatile boolean writesPrepared;

  public ImportPipeline(
      ModelStore store,
      SourceReader reader,
      TransformChain transforms,
      TextureStage textures,
      @Nullable TextureSettings textureSettings,
      Freshness freshness,
      Restorer restorer,
      ResidentModels residents) {
    this.store = store;
    this.reader = reader;
    this.transforms = transforms;
    this.textures = textures;
    this.textureSettings = textureSettings;
    this.freshness = freshness;
    this.restorer = restorer;
    this.residents = residents;
  }

  /** Runs for one request of a key at a time. Adds what the listener must hear to the list. */
  CompletedLoad run(
      LoadRequest request,
      PendingImport pending,
      LongConsumer beforeReading,
      List<RuntimeException> failures) {
    CompletedLoad found = find(request);
    if (found != null) {
      return found;
    }
    prepareStore(request);
    ImportEvent.Timing timing = new ImportEvent.Timing();
    for (int attempts = 1; ; attempts++) {
      // What a load returns is a copy, in the store or in memory of its own.
      ScratchJob scratch = ScratchJob.open();
      try (scratch) {
        ImportAttempt attempt = reader.read(request, beforeReading);
        attempt =
            attempt.transform(transforms).withTextures(textures, textureSettings, request.lease());
        if (!mustRepeat(request, attempt, pending, attempts)) {
          CompletedLoad result = finish(request, attempt, pending, failures);
          timing.end(result, attempt);
          return result;
        }
      }
    }
  }

  private CompletedLoad finish(
      LoadRequest request,
      ImportAttempt attempt,
      PendingImport pending,
      List<RuntimeException> failures) {
    try {
      Model stored = store(request, attempt, pending, failures);
      CompletedLoad result =
          stored != null
              ? restore(request, attempt, stored)
              : keepUncached(request, attempt, pending);
      counters.countImport();
      return result;
    } catch (ImportFailure | IllegalArgumentException | OutOfMemoryError e) {
      return fail(request, attempt, e, failures);
    }
  }

  /** Another thread or process may have stored the model since the miss. */
  private @Nullable CompletedLoad find(LoadRequest request) {
    if (StoreAccess.peek(store, request.key(), request.lease()) == null) {
      return null;
    }
    CompletedLoad found =
        restoreIfFresh(request, StoreAccess.get(store, request.key(), request.lease()));
    if (found == null) {
      counters.countStaleMiss();
    }
    return found;
  }

  private @Nullable CompletedLoad restoreIfFresh(LoadRequest request, @Nullable Model stored) {
    return stored != null && restorer.accept(request, stored)
        ? CompletedLoad.of(request, Outcome.RESTORED, stored)
        : null;
  }

  /** Lets the store's writer start while the first import runs, unless that is sure to fail. */
  private void prepareStore(LoadRequest request) {
    Path file = request.file();
    if (!writesPrepared
        && request.importerVersion() != null
        && (file == null || Files.isRegularFile(file))) {
      prepareWrites(0);
    }
  }

  void prepareWrites(long comingBytes) {
    writesPrepared = true;
    StoreAccess.prepareWrites(store, comingBytes);
  }

  /** Files that changed under the import are read again; if they never rest, nothing is stored. */
  private boolean mustRepeat(
      LoadRequest request, ImportAttempt attempt, PendingImport pending, int attempts) {
    Origin origin = attempt.origin();
    if (origin == null
        || !freshness.hasChangedSince(request, origin, requireNonNull(attempt.source()).stamp())) {
      return false;
    }
    if (attempts == MAX_ATTEMPTS) {
      pending.invalidate();
    }
    return !pending.isInvalid();
  }

  /**
   * Returns the model as the store maps it, or null if the store fails, or the import is invalid or
   * must be repeated next time.
   *
   * @throws ImportFailure if the attempt gave no model
   * @throws IllegalArgumentException if the model cannot be encoded
   */
  private @Nullable Model store(
      LoadRequest request,
      ImportAttempt attempt,
      PendingImport pending,
      List<RuntimeException> failures) {
    ModelData data = attempt.requireData();
    byte[] origin = requireNonNull(attempt.origin()).bytes();
    if (!attempt.repeatable()) {
      return null;
    }
    try {
      return pending.publish(
          StoreAccess.preparePut(store, request.key(), data, origin, request.lease()));
    } catch (StoreException failure) {
      failures.add(failure);
      return null;
    }
  }

  /** Leaves all as a hit would, so that the next load is one and need not hash the files. */
  private CompletedLoad restore(LoadRequest request, ImportAttempt attempt, Model stored) {
    Stamp stamp = requireNonNull(attempt.source()).stamp();
    freshness.remember(request, requireNonNull(attempt.origin()), stored, stamp);
    residents.useStored(request);
    return CompletedLoad.of(request, Outcome.IMPORTED, stored);
  }

  private CompletedLoad keepUncached(
      LoadRequest request, ImportAttempt attempt, PendingImport pending) {
    Model model = attempt.toModel();
    // It outlives the request, and some of its textures may be the store's.
    ModelAccess.hold(model, Lease.FOREVER);
    // The source's size says nothing of what transforms and processors have added.
    long bytes = ModelAccess.records(model).stream().mapToLong(RecordInfo::decodedBytes).sum();
    if (request.file() != null) {
      pending.publish(
          () -> {
            residents.hold(request.key(), model, bytes);
            residents.link(request);
            return model;
          });
    }
    counters.countUncachedLoad();
    return CompletedLoad.of(request, Outcome.UNCACHED, model);
  }

  private CompletedLoad fail(
      LoadRequest request,
      ImportAttempt attempt,
      Throwable cause,
      List<RuntimeException> failures) {
    ImportFailure failure = ImportFailure.of(request.name(), cause);
    counters.countFailure();
    failures.add(failure);
    return CompletedLoad.failed(request, failure, attempt.origin());
  }

  /** Returns another request's result as this one's, unless the files have changed since. */
  @Nullable CompletedLoad share(LoadRequest request, CompletedLoad other) {
    if (other.outcome() == Outcome.IMPORTED || other.outcome() == Outcome.RESTORED) {
      request.clearStaleMark();
      boolean mapped = ModelAccess.hold(other.model(), request.lease());
      return mapped ? restoreIfFresh(request, other.model()) : null;
    }
    Origin origin = other.origin();
    if (origin == null || !freshness.isFresh(request, origin, null)) {
      return null;
    }
    ImportFailure failure = other.failure();
    if (failure != null) {
      ImportFailure own = new ImportFailure(request.name(), failure.problem(), failure.getCause());
      return CompletedLoad.failed(request, own, origin);
    }
    counters.countUncachedLoad();
    residents.link(request);
    return CompletedLoad.of(request, Outcome.UNCACHED, other.model());
  }

  ImportCounters counters() {
    return counters;
  }
}
