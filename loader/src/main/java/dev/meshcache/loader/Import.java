package dev.meshcache.loader;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.Origin;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One run of an importer and the transforms: its model or its failure, and what it read. */
record Import(
    @Nullable ModelData data,
    @Nullable ImportException failure,
    @Nullable RecordingSource source,
    @Nullable Origin origin) {

  static Import run(
      Load load, AssetRoot root, ImportOptions options, ImportLimits limits, LongConsumer reading) {
    RecordingSource source = null;
    ModelData data = null;
    ImportException failure = null;
    try {
      source = new RecordingSource(load, root, limits, reading);
      if (load.importer == null) {
        throw new IOException(RecordingSource.noImporter(load.name));
      }
      data = options.apply(withWarnings(load.importer.read(source), source.warnings()));
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      failure = failure(load.name, e);
    }
    if (source == null || load.importer == null) {
      return new Import(null, failure, null, null);
    }
    Origin origin = source.origin(load.importer.version(), options);
    return new Import(data, failure, source, origin);
  }

  static ImportException failure(String name, Throwable cause) {
    if (cause instanceof ImportException known) {
      return known;
    }
    String message = cause.getMessage();
    if (cause instanceof IOException io) {
      message = RecordingSource.describe(io);
    } else if (message == null || !(cause instanceof IllegalArgumentException)) {
      message = "the import failed with " + cause;
    }
    return new ImportException(name, message, cause);
  }

  private static ModelData withWarnings(ModelData data, Set<String> warnings) {
    if (warnings.isEmpty()) {
      return data;
    }
    Set<String> all = new LinkedHashSet<>(warnings);
    all.addAll(data.warnings());
    return data.toBuilder().warnings(List.copyOf(all)).build();
  }
}
