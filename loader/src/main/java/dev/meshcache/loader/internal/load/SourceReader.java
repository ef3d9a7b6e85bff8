package dev.meshcache.loader.internal.load;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelData;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.freshness.RecordingSource;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Runs a request's importer on private copies of its files, within the limits. Thread-safe. */
public final class SourceReader {
  private final ImporterRegistry importers;
  private final AssetRoot root;
  private final Limits limits;

  public SourceReader(ImporterRegistry importers, AssetRoot root, Limits limits) {
    this.importers = importers;
    this.root = root;
    this.limits = limits;
  }

  /**
   * Tells {@code beforeReading} the size of each file that the model refers to. The model's data
   * ends with this thread's scratch job.
   */
  public ImportAttempt read(LoadRequest request, LongConsumer beforeReading) {
    if (request.refusal() != null) {
      return new ImportAttempt(null, request.refusal(), null, null, true);
    }
    RecordingSource source = null;
    try {
      // A user's importer may keep what it is given.
      Scratch scratch =
          importers.isReadByUser(request.name()) ? Scratch.onHeap() : Scratch.forJob();
      RecordingSource opened = new RecordingSource(request, root, limits, beforeReading, scratch);
      if (request.importerVersion() == null) {
        throw new IOException(request.describeMissingImporter());
      }
      source = opened;
      ModelData data = withWarnings(importers.read(source), source.warnings());
      return new ImportAttempt(data, null, source, null, true);
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      return new ImportAttempt(null, ImportFailure.of(request.name(), e), source, null, true);
    }
  }

  private static ModelData withWarnings(ModelData data, Set<String> warnings) {
    if (warnings.isEmpty()) {
      return requireNonNull(data, "the importer returned null");
    }
    Set<String> all = new LinkedHashSet<>(warnings);
    all.addAll(data.warnings());
    return data.toBuilder().warnings(List.copyOf(all)).build();
  }
}
