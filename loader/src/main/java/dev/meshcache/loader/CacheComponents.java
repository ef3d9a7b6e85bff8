package dev.meshcache.loader;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.StoreStats;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.loader.internal.freshness.Freshness;
import dev.meshcache.loader.internal.freshness.Pruner;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.FailureReporter;
import dev.meshcache.loader.internal.load.ImportCoordinator;
import dev.meshcache.loader.internal.load.ImportPipeline;
import dev.meshcache.loader.internal.load.ImporterRegistry;
import dev.meshcache.loader.internal.load.MountedPacks;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.load.ResidentModels;
import dev.meshcache.loader.internal.load.Restorer;
import dev.meshcache.loader.internal.load.SourceReader;
import dev.meshcache.loader.internal.load.UserImporter;
import dev.meshcache.loader.internal.pack.Packer;
import dev.meshcache.loader.internal.report.AssetMeasurer;
import dev.meshcache.loader.internal.report.AssetMeasurer.Variant;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.report.TextureEstimates;
import dev.meshcache.loader.internal.schedule.BatchLoad;
import dev.meshcache.loader.internal.schedule.LoadScheduler;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Globs;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.ModelFiles;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureStage;
import dev.meshcache.loader.internal.transform.TransformChain;
import dev.meshcache.loader.internal.watch.HotReload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the components of one {@link ModelCache}, hands each what it needs, and calls them in the
 * right order where an operation takes several. No component knows this class.
 */
final class CacheComponents {
  private final Path directory;
  private final AssetRoot root;
  private final ImportOptions options;
  private final List<UserProcessor> processors;
  private final Limits limits;
  private final @Nullable Consumer<? super RuntimeException> listener;
  private final @Nullable Executor executor;
  private final int maxImports;
  private final long maxImportBytes;

  private final ImporterRegistry importers;
  private final ModelStore store;
  private final @Nullable MountedPacks packs;
  private final Freshness freshness;
  private final ResidentModels residents;
  private final PathResolver paths;
  private final Restorer restorer;

  // These are made on demand, under the lock, so that a run of hits loads none of their classes.
  private final Object lock = new Object();
  private @Nullable ImportCoordinator imports;
  private @Nullable LoadScheduler scheduler;
  private @Nullable HotReload hotReload;
  private boolean importsClosed;
  private volatile boolean closed;

  CacheComponents(CacheSettings settings) {
    directory = settings.directory;
    root = new AssetRoot(settings.assetRoot);
    options = settings.options;
    processors = List.copyOf(settings.processors);
    limits = settings.limits == null ? Limits.DEFAULT : settings.limits.values();
    listener = settings.listener;
    executor = settings.executor;
    maxImports = settings.maxImports;
    maxImportBytes = settings.maxImportBytes;

    importers =
        new ImporterRegistry(
            userImporters(settings), new BuiltInImporters(settings.isolation, settings.unchecked));
    Globs globs =
        settings.includes.isEmpty() && settings.excludes.isEmpty()
            ? null
            : new Globs(settings.includes, settings.excludes, root);
    store = settings.store.open();
    try {
      packs = settings.packs.isEmpty() ? null : new MountedPacks(root, settings.openPacks());
    } catch (RuntimeException failure) {
      store.close();
      throw failure;
    }
    String keySuffix = options.keySuffix(processors);
    freshness = new Freshness(store, root, keySuffix, options.version(), limits.maxFileBytes());
    residents = new ResidentModels(store, packs != null);
    paths = new PathResolver(root, keySuffix, importers, residents, directory, globs);
    restorer = new Restorer(store, paths, freshness, residents, packs);
  }

  private static List<UserImporter> userImporters(CacheSettings settings) {
    List<UserImporter> adapted = new ArrayList<>();
    for (Importer importer : settings.importers) {
      ImportLimits limits = settings.limits == null ? ImportLimits.DEFAULT : settings.limits;
      adapted.add(new ImporterAdapter(importer, limits));
    }
    return adapted;
  }

  Model loadModel(Path file) {
    return restoreOrImport(paths.request(file));
  }

  Path resolve(String name) {
    return root.resolve(name);
  }

  Model loadModel(String name) {
    Path file;
    try {
      file = root.resolve(name);
    } catch (InvalidPathException unnamable) {
      return loadPacked(name, unnamable);
    }
    return loadModel(file);
  }

  /** A pack may hold a name that no file can have here, as one with a colon on Windows. */
  private Model loadPacked(String name, InvalidPathException unnamable) {
    if (packs == null) {
      throw new ImportException(
          name, "is no file name on this system: " + unnamable.getReason(), unnamable);
    }
    try {
      return packs.require(name, name).model();
    } catch (RuntimeException failure) {
      throw ImportException.expose(failure);
    }
  }

  boolean exists(Path file) {
    return Files.isRegularFile(file) || (packs != null && !Files.exists(file) && packs.has(file));
  }

  ModelFiles modelsAmong(Collection<Path> filesOrFolders) {
    return paths.modelsAmong(filesOrFolders, packs);
  }

  CompletableFuture<PreloadReport> preload(
      Collection<Path> filesOrFolders, @Nullable Progress progress) {
    ModelFiles found = modelsAmong(filesOrFolders);
    return BatchLoad.start(
        scheduler(), found.files(), true, PreloadReport.collector(progress, found.skipped()));
  }

  Model loadModel(String name, ByteBuffer bytes) {
    return restoreOrImport(paths.request(name, bytes));
  }

  private Model restoreOrImport(LoadRequest request) {
    Model hit = restorer.restore(request);
    return hit != null ? hit : LoadResult.modelOf(importOrWait(request));
  }

  LoadResult load(Path file) {
    LoadRequest request = paths.request(file);
    Model hit = restorer.restore(request);
    return hit != null
        ? LoadResult.restored(file, request.key(), hit)
        : LoadResult.of(importOrWait(request));
  }

  private CompletedLoad importOrWait(LoadRequest request) {
    importers.prepare(request);
    return imports().importOrWait(request);
  }

  @Nullable Model getIfResident(Path file) {
    return closed ? null : residents.get(file);
  }

  void unload(Collection<Path> filesOrFolders) {
    residents.unload(filesOrFolders);
  }

  boolean invalidate(Path file) {
    return invalidateKey(paths.keyOf(file));
  }

  List<String> prune() {
    List<String> dropped = Pruner.prune(store, root, this::invalidateKey);
    StoreAccess.dropUnlinkedTextures(store);
    return dropped;
  }

  private boolean invalidateKey(String key) {
    imports().invalidate(key);
    residents.release(key);
    return store.remove(key);
  }

  void clear() {
    imports().invalidateAll();
    residents.clear();
    store.clear();
  }

  CacheStats stats() {
    StoreStats figures = store.stats();
    return new CacheStats(restorer.restores(), imports().counters(), figures);
  }

  PackReport pack(Path assets, Path out, long maxBytes, Progress progress) {
    ModelFiles found = modelsUnder(assets);
    if (AssetRoot.realOrNormal(out).startsWith(AssetRoot.realOrNormal(directory))) {
      throw new IllegalArgumentException(out + ": a pack cannot be in the cache's own directory");
    }
    try (Packer packer = new Packer(store, scheduler(), PackException::new, assets, out)) {
      return new PackReport(
          found.files().size(),
          packer.pack(found, maxBytes, LoadResult.listener(progress)),
          found.skipped());
    } catch (IOException e) {
      throw new UncheckedIOException(out + ": the pack could not be written: " + e, e);
    }
  }

  private ModelFiles modelsUnder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    }
    return paths.modelsUnder(folder);
  }

  ImportOptions options() {
    return options;
  }

  ModelStore store() {
    return store;
  }

  PathResolver paths() {
    return paths;
  }

  Explainer explainer() {
    return new Explainer(store, paths, freshness, packs);
  }

  /** Returns what runs the image decoders: in a child JVM if imports are isolated. */
  JobRunner textureRunner() {
    return importers::encode;
  }

  /**
   * Returns what measures files with this cache's settings, and tallies them with other options.
   */
  AssetMeasurer measurer(
      Map<ImportOptions, Tally> alternatives, TextureEstimates estimates, Progress progress) {
    Map<Tally, Variant> variants = new LinkedHashMap<>();
    alternatives.forEach((other, tally) -> variants.put(tally, variant(other)));
    return new AssetMeasurer(
        paths,
        sourceReader(),
        textureRunner(),
        estimates,
        variant(options),
        variants,
        LoadResult.listener(progress));
  }

  private Variant variant(ImportOptions options) {
    return new Variant(
        transforms(options),
        options.textureSettings(),
        options.quantize(),
        options.compression() == Compression.ALL);
  }

  private TransformChain transforms(ImportOptions options) {
    return ProcessorChain.of(options, processors, limits);
  }

  private TextureStage textureStage() {
    return new TextureStage(new TextureStore(store), textureRunner());
  }

  private SourceReader sourceReader() {
    return new SourceReader(importers, root, limits);
  }

  private FailureReporter failureReporter() {
    Consumer<? super RuntimeException> user = listener;
    return new FailureReporter(
        user == null ? null : thrown -> user.accept(ImportException.expose(thrown)));
  }

  private ImportCoordinator imports() {
    synchronized (lock) {
      if (imports == null) {
        ImportPipeline pipeline =
            new ImportPipeline(
                store,
                sourceReader(),
                transforms(options),
                textureStage(),
                options.textureSettings(),
                freshness,
                restorer,
                residents);
        imports = new ImportCoordinator(pipeline, failureReporter());
        if (importsClosed) {
          imports.close();
        }
      }
      return imports;
    }
  }

  LoadScheduler scheduler() {
    synchronized (lock) {
      checkOpen();
      if (scheduler == null) {
        scheduler =
            new LoadScheduler(paths, restorer, this::imports, executor, maxImports, maxImportBytes);
      }
      return scheduler;
    }
  }

  Watch watch(Path file, Consumer<? super Model> onChange) {
    if (Files.isDirectory(file)) {
      throw new IllegalArgumentException(file + " is a folder: use watchFolder");
    }
    Consumer<CompletedLoad> models =
        load -> {
          if (load.failure() == null) {
            onChange.accept(load.model());
          }
        };
    return hotReload(file).add(List.of(file), null, models)::run;
  }

  Watch watchFolder(Path folder, Consumer<? super LoadResult> onChange) {
    List<Path> files =
        packs != null && !Files.exists(folder) ? List.of() : modelsUnder(folder).files();
    return hotReload(folder).add(files, folder, load -> onChange.accept(LoadResult.of(load)))::run;
  }

  private HotReload hotReload(Path watched) {
    if (!FileState.isLocal(watched)) {
      throw new IllegalArgumentException(watched + " is not on the default file system");
    }
    synchronized (lock) {
      LoadScheduler loads = scheduler();
      if (hotReload == null) {
        hotReload = new HotReload(root, paths, this::lastLoaded, loads, failureReporter());
      }
      if (packs == null || Files.exists(watched)) {
        // Or the first change after a run of hits would wait for Chronicle to start.
        StoreAccess.prepareWrites(store, 0);
      }
      return hotReload;
    }
  }

  private @Nullable Model lastLoaded(Path file) {
    Model resident = residents.get(file);
    return resident != null ? resident : StoreAccess.peek(store, paths.keyOf(file));
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the cache is closed");
    }
  }

  void close() {
    synchronized (lock) {
      if (closed) {
        return;
      }
      closed = true;
    }
    if (hotReload != null) {
      hotReload.close();
    }
    if (scheduler != null) {
      scheduler.close();
    }
    // Only after the futures are cancelled, or one could fail because its import is refused.
    closeImports();
    residents.clear();
    try {
      store.close();
    } catch (StoreException unsynced) {
      failureReporter().report(unsynced);
    } finally {
      importers.close();
      if (packs != null) {
        packs.close();
      }
    }
  }

  private void closeImports() {
    ImportCoordinator started;
    synchronized (lock) {
      importsClosed = true;
      started = imports;
    }
    if (started != null) {
      started.close();
    }
  }
}
