package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.source.AssetRoot;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one pack from what a cache loads, so that packing again imports only what changed. */
final class Packer implements Closeable {
  private final Path assets;
  private final Path out;
  private final Map<String, Model> models = new TreeMap<>();
  private @Nullable Path workFolder;
  private @Nullable ModelStore overflow;

  Packer(Path assets, Path out) {
    this.assets = assets;
    this.out = out.toAbsolutePath().normalize();
  }

  PackReport pack(Streaming streaming, List<Path> files, long maxBytes, Progress progress)
      throws IOException {
    if (files.isEmpty()) {
      throw new PackException(assets + ": there is no model file in this folder", List.of());
    }
    load(streaming, files, progress);
    if (maxBytes != Long.MAX_VALUE) {
      // Only writing a pack tells its size, and the old one must stay if that is too large.
      Path trial = workFolder().resolve("trial");
      Packs.write(trial, models);
      long size = sizeOf(trial);
      if (size > maxBytes) {
        throw new PackException(
            out + ": the pack would take " + size + " bytes, more than the limit of " + maxBytes,
            List.of());
      }
      delete(trial);
    }
    Packs.write(out, models);
    return new PackReport(models.size(), sizeOf(out));
  }

  private void load(Streaming streaming, List<Path> files, Progress progress) {
    PreloadReport report;
    try {
      Progress collecting =
          (result, done, total) -> {
            collect(result);
            progress.loaded(result, done, total);
          };
      report = Batch.start(streaming, files, ModelCache.PRELOAD_PRIORITY, false, collecting).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    List<ImportException> failures =
        report.failures().stream().map(result -> requireNonNull(result.failure())).toList();
    if (!failures.isEmpty()) {
      StringBuilder message = new StringBuilder();
      message.append(failures.size()).append(" of ").append(files.size()).append(" models failed:");
      failures.forEach(failure -> message.append("\n  ").append(failure.getMessage()));
      throw new PackException(message.toString(), failures);
    }
  }

  private void collect(LoadResult result) {
    if (result.failure() == null) {
      String key = AssetRoot.slashed(assets.relativize(result.path()));
      boolean inMemory = result.outcome() == LoadResult.Outcome.UNCACHED;
      if (models.put(key, inMemory ? spill(key, result.model()) : result.model()) != null) {
        throw new PackException(
            key + ": two files have this name in the system's encoding; use a UTF-8 locale",
            List.of());
      }
    }
  }

  /** Moves a model that the cache could not take to disk, or memory would grow with the pack. */
  private Model spill(String key, Model model) {
    try {
      if (overflow == null) {
        overflow =
            ModelStore.builder(workFolder().resolve("overflow"))
                .maxBytes(ModelStore.UNLIMITED)
                .open();
      }
      StoreAccess.copy(overflow, key, model);
      return overflow.require(key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It is beside the pack, whose disk must have room anyway. */
  private Path workFolder() throws IOException {
    if (workFolder == null) {
      workFolder =
          Files.createTempDirectory(
              Files.createDirectories(AssetRoot.folderOf(out)), ".meshcache-pack-");
    }
    return workFolder;
  }

  private static long sizeOf(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<File> parentsFirst = files.map(Path::toFile).toList();
      for (int i = parentsFirst.size() - 1; i >= 0; i--) {
        // Windows cannot delete a file that is still mapped.
        if (!parentsFirst.get(i).delete()) {
          parentsFirst.forEach(File::deleteOnExit);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (overflow != null) {
      overflow.close();
    }
    if (workFolder != null) {
      delete(workFolder);
    }
  }
}
