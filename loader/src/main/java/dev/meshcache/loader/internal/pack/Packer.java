package dev.meshcache.loader.internal.pack;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.access.TemporaryStore;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.LoadListener;
import dev.meshcache.loader.internal.load.Outcome;
import dev.meshcache.loader.internal.schedule.BatchLoad;
import dev.meshcache.loader.internal.schedule.LoadScheduler;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileNames;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.ModelFiles;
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
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one pack from what a cache loads, so that packing again imports only what changed. */
public final class Packer implements Closeable {
  private final ModelStore cache;
  private final LoadScheduler scheduler;
  private final BiFunction<String, List<ImportFailure>, RuntimeException> refusal;
  private final Path assets;
  private final Path out;
  private final Map<String, Model> models = new TreeMap<>();
  private @Nullable Path workFolder;
  private @Nullable TemporaryStore overflow;
  private boolean closed;

  /** Takes what makes the exception for a pack that is not written, from a message and causes. */
  public Packer(
      ModelStore cache,
      LoadScheduler scheduler,
      BiFunction<String, List<ImportFailure>, RuntimeException> refusal,
      Path assets,
      Path out) {
    this.cache = cache;
    this.scheduler = scheduler;
    this.refusal = refusal;
    this.assets = assets;
    this.out = out.toAbsolutePath().normalize();
  }

  /** Writes a pack of one model for each file, and returns its size on disk. */
  public long pack(ModelFiles found, long maxBytes, LoadListener progress) throws IOException {
    if (found.files().isEmpty()) {
      String others =
          found.skipped().isEmpty()
              ? ""
              : " that an importer reads, only ." + String.join(", .", found.skipped().keySet());
      String chosen = found.hasGlobs() ? ", given the includes and excludes" : "";
      throw refusal.apply(
          assets + ": there is no model file in this folder" + others + chosen, List.of());
    }
    load(found.files(), progress);
    if (maxBytes != Long.MAX_VALUE) {
      // Only writing a pack tells its size, and the old one must stay if that is too large.
      Path draft = workFolder().resolve("draft");
      long size = Packs.write(draft, models, cache);
      if (size > maxBytes) {
        throw refusal.apply(
            out + ": the pack would take " + size + " bytes, more than the limit of " + maxBytes,
            List.of());
      }
      delete(draft);
    }
    return Packs.write(out, models, cache);
  }

  private void load(List<Path> files, LoadListener progress) {
    List<ImportFailure> failures;
    try {
      failures = BatchLoad.start(scheduler, files, false, new ModelCollector(progress)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    if (!failures.isEmpty()) {
      StringBuilder message = new StringBuilder();
      message.append(failures.size()).append(" of ").append(files.size()).append(" models failed:");
      failures.forEach(failure -> message.append("\n  ").append(failure.getMessage()));
      throw refusal.apply(message.toString(), failures);
    }
  }

  /** Keeps the models, and gives the failures in the order of their files. */
  private final class ModelCollector implements BatchLoad.Collector<List<ImportFailure>> {
    private final LoadListener progress;
    private final Map<Integer, ImportFailure> failures = new TreeMap<>();

    ModelCollector(LoadListener progress) {
      this.progress = progress;
    }

    @Override
    public void add(int index, CompletedLoad load, int done, int total) {
      ImportFailure failure = load.failure();
      if (failure == null) {
        keep(load);
      } else {
        failures.put(index, failure);
      }
      progress.loaded(load, done, total);
    }

    @Override
    public List<ImportFailure> finish() {
      return List.copyOf(failures.values());
    }
  }

  private synchronized void keep(CompletedLoad load) {
    // After a failure, loads that were under way still end.
    if (closed) {
      return;
    }
    String key = FileNames.text(assets.relativize(load.path()));
    Model model = load.outcome() == Outcome.UNCACHED ? spill(key, load.model()) : load.model();
    if (models.put(key, model) != null) {
      throw refusal.apply(
          key + ": two files have this name, as their names are not UTF-8", List.of());
    }
  }

  /** Moves a model that the cache could not take to disk, or memory would grow with the pack. */
  private Model spill(String key, Model model) {
    try {
      if (overflow == null) {
        overflow = new TemporaryStore(workFolder().resolve("overflow"));
      }
      return overflow.copy(key, model);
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

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<File> parentsFirst = files.map(Path::toFile).toList();
      for (int i = parentsFirst.size() - 1; i >= 0; i--) {
        // Some runtimes cannot unmap a segment, and Windows then refuses until a collection.
        if (!parentsFirst.get(i).delete()) {
          parentsFirst.forEach(File::deleteOnExit);
        }
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (overflow != null) {
      overflow.close();
    }
    if (workFolder != null) {
      delete(workFolder);
    }
  }
}
