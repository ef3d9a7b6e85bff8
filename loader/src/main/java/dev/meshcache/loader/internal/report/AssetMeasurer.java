package dev.meshcache.loader.internal.report;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.ImportAttempt;
import dev.meshcache.loader.internal.load.LoadListener;
import dev.meshcache.loader.internal.load.Outcome;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.load.SourceReader;
import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.TextureStage;
import dev.meshcache.loader.internal.transform.TransformChain;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Imports each file once, outside the store, and measures it under several sets of options. */
public final class AssetMeasurer {
  /** Processing holds several copies of a model, so large files take turns. */
  private static final int MAX_KIB_AT_ONCE =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16 / 1024);

  /**
   * One set of import options: its transforms, and whether they round values and compress textures.
   */
  public record Variant(
      TransformChain transforms,
      @Nullable TextureSettings textures,
      boolean quantizes,
      boolean compresses) {}

  private final PathResolver paths;
  private final SourceReader reader;
  private final MeasuredTextures textures;
  private final TextureStage stage;
  private final TextureEstimates estimates;
  private final Variant current;
  private final Map<Tally, Variant> alternatives;
  private final LoadListener progress;
  private final Measurements measurements = new Measurements();
  private final Semaphore room = new Semaphore(MAX_KIB_AT_ONCE, true);
  private int done;

  /**
   * Takes the cache's own options, and for each other set the tally that adds it up. All sets have
   * the same texture settings; {@code estimates} is told what it needs for others.
   */
  public AssetMeasurer(
      PathResolver paths,
      SourceReader reader,
      JobRunner encoder,
      TextureEstimates estimates,
      Variant current,
      Map<Tally, Variant> alternatives,
      LoadListener progress) {
    this.paths = paths;
    this.reader = reader;
    this.textures = new MeasuredTextures(encoder);
    this.stage = new TextureStage(new TextureStore(null), textures);
    this.estimates = estimates;
    this.current = current;
    this.alternatives = alternatives;
    this.progress = progress;
  }

  /** Measures on all processors, each model once however it is spelled. May be called once. */
  public Measurements measure(List<Path> files) {
    Map<String, Path> distinct = new LinkedHashMap<>();
    files.forEach(file -> distinct.putIfAbsent(paths.keyOf(file), file));
    ExecutorService pool = Threads.pool("report", Runtime.getRuntime().availableProcessors());
    try {
      distinct.values().stream()
          .map(file -> CompletableFuture.runAsync(() -> measureInTurn(file, distinct.size()), pool))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
    return measurements;
  }

  private void measureInTurn(Path file, int total) {
    FileState state = FileState.ifPresent(file);
    int kib = state == null ? 0 : (int) Math.min(MAX_KIB_AT_ONCE, state.size() / 1024);
    LoadRequest request = paths.request(file);
    room.acquireUninterruptibly(kib);
    try {
      report(measureOrSkip(request, paths.plainKeyOf(file)), total);
    } finally {
      room.release(kib);
    }
  }

  private CompletedLoad measureOrSkip(LoadRequest request, String key) {
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      ImportAttempt imported = reader.read(request, bytes -> {});
      ImportAttempt transformed = imported.transform(current.transforms());
      // The listener may keep its model, and must not see the stand-ins for the textures.
      Model shown = transformed.toModel();
      // First, so that the stage sees all models ask for a new texture in one way, and runs one
      // job.
      Model model =
          current.textures() == null ? noted(shown, current) : finish(transformed, current);
      ModelSizes sizes =
          ModelSizes.of(key, model, textures.contentsOf(model, current.compresses()));
      Map<Tally, Contents> others = new LinkedHashMap<>();
      alternatives.forEach(
          (tally, variant) -> {
            ScratchJob ofVariant = ScratchJob.open();
            try (ofVariant) {
              Model other = finish(imported.transform(variant.transforms()), variant);
              others.put(tally, textures.contentsOf(other, variant.compresses()));
            } catch (ImportFailure failure) {
              // A processor may need what an option drops, which rules that option out.
              if (!failure.isByProcessor()) {
                throw failure;
              }
              tally.markIncomplete();
            }
          });
      // Only now, so that a model that fails halfway is in none of the sums.
      estimates.add(SourceTexture.allOf(requireNonNull(transformed.data())));
      measurements.add(sizes);
      others.forEach(Tally::add);
      return CompletedLoad.of(request, Outcome.UNCACHED, shown);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      ImportFailure failure = ImportFailure.of(request.name(), e);
      measurements.skip(request.name(), failure.problem());
      return CompletedLoad.failed(request, failure, null);
    }
  }

  /** Returns the model as the store would hold it, its origin included, but for its levels. */
  private Model finish(ImportAttempt transformed, Variant variant) {
    return noted(
        transformed.withTextures(stage, variant.textures(), Lease.FOREVER).toModelForJob(),
        variant);
  }

  private Model noted(Model model, Variant variant) {
    if (variant.quantizes()) {
      measurements.errors().add(model);
    }
    return model;
  }

  private synchronized void report(CompletedLoad load, int total) {
    progress.loaded(load, ++done, total);
  }
}
