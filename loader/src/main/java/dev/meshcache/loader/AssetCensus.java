package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.Footprint.Skipped;
import dev.meshcache.loader.internal.report.Measure;
import dev.meshcache.loader.internal.report.RoundingErrors;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.FileState;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;

/** Imports each file once, outside the store, and measures it under every trial's options. */
final class AssetCensus {
  /** Processing holds several copies of a model, so large files take turns. */
  private static final int MAX_KIB_IN_FLIGHT =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16 / 1024);

  private final Pipeline pipeline;
  private final Collection<Path> files;
  private final Progress progress;
  private final Map<ImportOptions, Tally> trials = new LinkedHashMap<>();
  private final RoundingErrors errors = new RoundingErrors();
  private final Queue<Measure> measures = new ConcurrentLinkedQueue<>();
  private final Queue<Skipped> skipped = new ConcurrentLinkedQueue<>();
  private final Semaphore room = new Semaphore(MAX_KIB_IN_FLIGHT, true);
  private int done;

  AssetCensus(Pipeline pipeline, List<Path> files, Progress progress) {
    this.pipeline = pipeline;
    this.progress = progress;
    Map<String, Path> distinct = new LinkedHashMap<>();
    files.forEach(file -> distinct.putIfAbsent(pipeline.keyOf(file), file));
    this.files = distinct.values();
    Trials.beyond(pipeline.options).forEach(options -> trials.put(options, new Tally()));
  }

  Footprint take() {
    ExecutorService pool = Threads.pool("report", Runtime.getRuntime().availableProcessors());
    try {
      files.stream()
          .map(file -> CompletableFuture.runAsync(() -> count(file), pool))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
    return new Footprint(measures, trials, errors, skipped);
  }

  private void count(Path file) {
    FileState state = FileState.ifPresent(file);
    int kib = state == null ? 0 : (int) Math.min(MAX_KIB_IN_FLIGHT, state.size() / 1024);
    Load load = pipeline.of(file);
    room.acquireUninterruptibly(kib);
    try {
      report(attempt(load, pipeline.root.key(file)));
    } finally {
      room.release(kib);
    }
  }

  private LoadResult attempt(Load load, String key) {
    Import run =
        Import.run(load, pipeline.root, ImportOptions.DEFAULT, pipeline.limits, bytes -> {});
    ImportException failure = run.failure();
    if (failure == null) {
      try {
        Model model = measure(load, run, key);
        return LoadResult.of(
            load, LoadResult.Outcome.UNCACHED, model, requireNonNull(run.origin()));
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        failure = Import.failure(load.name, e);
      }
    }
    skipped.add(new Skipped(load.name, failure.problem()));
    return LoadResult.failed(load, failure, null);
  }

  private Model measure(Load load, Import run, String key) {
    Map<Tally, List<RecordInfo>> tried = new LinkedHashMap<>();
    trials.forEach(
        (options, tally) -> tried.put(tally, ModelAccess.records(process(load, run, options))));
    Model model = process(load, run, pipeline.options);
    // Only now, so that a model that fails halfway is in none of the sums.
    measures.add(Measure.of(key, model));
    tried.forEach(Tally::add);
    return model;
  }

  /** Returns the model as the store would hold it, its record of the source included. */
  private Model process(Load load, Import run, ImportOptions options) {
    byte[] origin =
        requireNonNull(run.source())
            .origin(requireNonNull(load.importer).version(), options)
            .bytes();
    Model model = ModelAccess.toModel(options.apply(requireNonNull(run.data())), origin);
    if (options.quantize()) {
      errors.add(model);
    }
    return model;
  }

  private synchronized void report(LoadResult result) {
    progress.loaded(result, ++done, files.size());
  }
}
