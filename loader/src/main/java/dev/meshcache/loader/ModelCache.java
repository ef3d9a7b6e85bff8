package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.StoreStats;
import dev.meshcache.Verification;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.freshness.Freshness;
import dev.meshcache.loader.internal.freshness.Pruner;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.FailureReporter;
import dev.meshcache.loader.internal.load.ImportCoordinator;
import dev.meshcache.loader.internal.load.ImportPipeline;
import dev.meshcache.loader.internal.load.ImporterRegistry;
import dev.meshcache.loader.internal.load.LoadListener;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.load.ResidentModels;
import dev.meshcache.loader.internal.load.Restorer;
import dev.meshcache.loader.internal.load.SourceReader;
import dev.meshcache.loader.internal.load.UserImporter;
import dev.meshcache.loader.internal.pack.Packer;
import dev.meshcache.loader.internal.report.AssetMeasurer;
import dev.meshcache.loader.internal.report.AssetMeasurer.Variant;
import dev.meshcache.loader.internal.report.Measurements;
import dev.meshcache.loader.internal.report.Tally;
import dev.meshcache.loader.internal.schedule.BatchLoad;
import dev.meshcache.loader.internal.schedule.LoadScheduler;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.watch.HotReload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads model files: imports each once, restores it ever after, and never serves a stale one.
 *
 * <pre>{@code
 * try (ModelCache cache = ModelCache.open(Path.of(".meshcache"))) {
 *   Model model = cache.loadModel(Path.of("assets/tree.glb"));
 * }
 * }</pre>
 *
 * <p>Thread-safe, and any number of processes may share the directory. A frame thread may call
 * {@link #getIfResident}; {@link #loadModelAsync(Path)} allocates a little but does no I/O; all
 * else may block. A relative path is relative to the working directory. After {@link #close},
 * methods throw {@link IllegalStateException} unless they say otherwise.
 */
public final class ModelCache implements AutoCloseable {
  private final Path directory;
  private final AssetRoot root;
  private final ImportOptions options;
  private final Limits limits;
  private final @Nullable Consumer<? super RuntimeException> listener;
  private final @Nullable Executor executor;
  private final int maxImports;
  private final long maxImportBytes;

  private final ImporterRegistry importers;
  private final ModelStore store;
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

  private ModelCache(Builder settings) {
    directory = settings.directory;
    root = new AssetRoot(settings.assetRoot);
    options = settings.options;
    limits = settings.limits == null ? Limits.DEFAULT : settings.limits.values();
    listener = settings.listener;
    executor = settings.executor;
    maxImports = settings.maxImports;
    maxImportBytes = settings.maxImportBytes;

    importers = new ImporterRegistry(settings.userImporters(), settings.isolation);
    store = settings.store.open();
    freshness =
        new Freshness(store, root, options.keySuffix(), options.version(), limits.maxFileBytes());
    residents = new ResidentModels(store);
    paths = new PathResolver(root, options.keySuffix(), importers, residents, directory);
    restorer = new Restorer(store, paths, freshness, residents);
  }

  /** Opens a cache with default settings, as {@link Builder#open()} does. */
  public static ModelCache open(Path directory) {
    return builder(directory).open();
  }

  /** Returns a builder of a cache in this directory. */
  public static Builder builder(Path directory) {
    return new Builder(directory);
  }

  /**
   * Returns the model in a file, which may be in a jar or on another file system. A hit costs a
   * restore and one system call for each of the model's files. A miss imports on this thread, or
   * waits for the thread that is doing so. If the store fails, the model is returned uncached.
   *
   * @throws ImportException if the file is missing or is not a valid model
   */
  public Model loadModel(Path file) {
    checkOpen();
    return restoreOrImport(paths.request(file));
  }

  /**
   * Returns the model in a buffer's remaining bytes, which it hashes and leaves as they are. The
   * name's extension chooses the importer. Such a model has no folder, so its references to other
   * files find nothing. The store keeps the latest model of each name.
   *
   * @throws ImportException if the bytes are not a valid model
   */
  public Model loadModel(String name, ByteBuffer bytes) {
    checkOpen();
    return restoreOrImport(paths.request(name, bytes));
  }

  /** Returns the model in an array, as {@link #loadModel(String, ByteBuffer)} does. */
  public Model loadModel(String name, byte[] bytes) {
    return loadModel(name, ByteBuffer.wrap(bytes));
  }

  /** Loads as {@link #loadModel(Path)} does, and returns how that ended, a failure included. */
  public LoadResult load(Path file) {
    checkOpen();
    LoadRequest request = paths.request(file);
    Model hit = restorer.restore(request);
    return hit != null
        ? LoadResult.restored(file, request.key(), hit)
        : LoadResult.of(imports().importOrWait(request));
  }

  /**
   * Returns the model that this cache last loaded from an equal path, or null if there is none, it
   * has left the store since, or the cache is closed. Does no I/O, so it does not notice a changed
   * source; takes no lock and allocates nothing.
   */
  public @Nullable Model getIfResident(Path file) {
    return closed ? null : residents.get(file);
  }

  /** Loads in the background at priority 0, as {@link #loadModelAsync(Path, int)} does. */
  public CompletableFuture<Model> loadModelAsync(Path file) {
    return loadModelAsync(file, LoadScheduler.DEFAULT_PRIORITY);
  }

  /**
   * Returns a future of the model, decoded so that none of its accessors allocates any more. It
   * fails with an {@link ImportException}, and is cancelled when the cache is closed.
   *
   * <p>Higher priorities go first. Requests for one file share one import, at the highest priority
   * among them. Cancelling the future drops queued work that nobody else waits for.
   */
  public CompletableFuture<Model> loadModelAsync(Path file, int priority) {
    return scheduler().submit(requireNonNull(file, "file"), priority, true, LoadResult::modelOf);
  }

  /** Preloads without progress calls, as {@link #preload(Collection, Progress)} does. */
  public CompletableFuture<PreloadReport> preload(Collection<Path> filesOrFolders) {
    return preload(filesOrFolders, (result, done, total) -> {});
  }

  /**
   * Lists the models as {@link #findModels} does, on this thread, then loads them in the background
   * at the lowest priority, going on past those that fail. Returns a future of the summary.
   * Cancelling it, or an exception from {@code progress}, drops the files that are still queued.
   */
  public CompletableFuture<PreloadReport> preload(
      Collection<Path> filesOrFolders, Progress progress) {
    requireNonNull(progress, "progress");
    return BatchLoad.start(
        scheduler(), findModels(filesOrFolders), true, PreloadReport.collector(progress));
  }

  /**
   * Returns the given paths without repeats, each folder replaced by the files below it that an
   * importer reads, sorted. Follows links, and skips the cache's own directory. A folder that
   * cannot be read is listed itself, so that loading it tells why.
   */
  public List<Path> findModels(Collection<Path> filesOrFolders) {
    Set<Path> files = new LinkedHashSet<>();
    for (Path path : filesOrFolders) {
      files.addAll(Files.isDirectory(path) ? listModels(path) : List.of(path));
    }
    return List.copyOf(files);
  }

  /**
   * Calls back with the new model whenever the file, or one that it refers to, has changed and come
   * to rest; and soon after this call, if the cache does not hold the model as it is now. A failed
   * import goes to the {@linkplain Builder#onFailure listener} and leaves the old model in place.
   * All callbacks of a cache run on one background thread.
   *
   * @throws IllegalArgumentException if the path is a folder or is not on the default file system
   */
  public Watch watch(Path file, Consumer<? super Model> onChange) {
    requireNonNull(onChange, "onChange");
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

  /**
   * Watches every model that is or comes to be below a folder, as {@link #watch} does, and passes
   * on failures too.
   *
   * @throws IllegalArgumentException if the path is no folder on the default file system
   */
  public Watch watchFolder(Path folder, Consumer<? super LoadResult> onChange) {
    requireNonNull(onChange, "onChange");
    Consumer<CompletedLoad> results = load -> onChange.accept(LoadResult.of(load));
    return hotReload(folder).add(modelsUnder(folder), folder, results)::run;
  }

  /**
   * Returns whether loading the file now would hit, and why. Hashes the model's files, and changes
   * and counts nothing.
   */
  public Explanation explain(Path file) {
    checkOpen();
    return new Explainer(store, paths, freshness).explain(file);
  }

  /** Returns the keys of all stored models, sorted. Reads the whole catalog. */
  public List<String> keys() {
    checkOpen();
    return store.keys();
  }

  /**
   * Returns the stored model with this key, fresh or not, or null if it is absent or damaged. Costs
   * a restore, and does not count as a use.
   */
  public @Nullable Model peek(String key) {
    checkOpen();
    return StoreAccess.peek(store, key);
  }

  /**
   * Drops the file's entry for this cache's import options, and returns whether there was one. An
   * import of it that is running still returns its model, but does not store it.
   *
   * @throws StoreException if the store cannot be changed
   */
  public boolean invalidate(Path file) {
    checkOpen();
    return invalidateKey(paths.keyOf(file));
  }

  /**
   * Drops the entries whose source file is gone, with any import options, and returns their keys.
   * Keys are read against this cache's asset root. Costs a few system calls for each entry.
   *
   * @throws StoreException if the store cannot be changed
   */
  public List<String> prune() {
    checkOpen();
    return Pruner.prune(store, root, this::invalidateKey);
  }

  /**
   * Drops all entries. Models that are held stay valid.
   *
   * @throws StoreException if the store cannot be changed
   */
  public void clear() {
    checkOpen();
    imports().invalidateAll();
    residents.clear();
    store.clear();
  }

  /** Packs with no size limit or progress, as {@link #pack(Path, Path, long, Progress)} does. */
  public PackReport pack(Path assets, Path out) {
    return pack(assets, out, Long.MAX_VALUE, (result, done, total) -> {});
  }

  /**
   * Loads every model below a folder, with this cache's settings, and writes them as a pack for
   * {@link ModelStore#openReadOnly}. Its keys are the paths relative to that folder. An earlier
   * pack at {@code out} is replaced whole or not at all. Returns what the pack holds.
   *
   * @param maxBytes the most that the pack may take on disk, or {@link Long#MAX_VALUE}
   * @throws PackException if a model fails, there is none, or the pack would be too large
   * @throws StoreException if the pack cannot be written, or {@code out} holds something else
   * @throws IllegalArgumentException if {@code assets} is no folder, or {@code out} is this cache
   */
  public PackReport pack(Path assets, Path out, long maxBytes, Progress progress) {
    List<Path> files = modelsUnder(assets);
    if (AssetRoot.realOrNormal(out).startsWith(AssetRoot.realOrNormal(directory))) {
      throw new IllegalArgumentException(out + ": a pack cannot be in the cache's own directory");
    }
    try (Packer packer = new Packer(scheduler(), PackException::new, assets, out)) {
      return new PackReport(files.size(), packer.pack(files, maxBytes, adapt(progress)));
    } catch (IOException e) {
      throw new UncheckedIOException(out + ": the pack could not be written: " + e, e);
    }
  }

  /** Returns the counters of this cache and the figures of its store. Reads the whole catalog. */
  public CacheStats stats() {
    checkOpen();
    StoreStats figures = store.stats();
    return new CacheStats(restorer.restores(), imports().counters(), figures);
  }

  /**
   * Ends all watches, cancels every pending future and closes the store. Waits for a model that is
   * being stored, but for no import. Models that are held stay valid. May be called again.
   */
  @Override
  public void close() {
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
    } finally {
      importers.close();
    }
  }

  ImportOptions importOptions() {
    return options;
  }

  /** Measures files with this cache's settings, and adds to the tally of each other option set. */
  Measurements measure(
      Collection<Path> filesOrFolders, Map<ImportOptions, Tally> alternatives, Progress progress) {
    checkOpen();
    Map<Tally, Variant> variants = new LinkedHashMap<>();
    alternatives.forEach((other, tally) -> variants.put(tally, variant(other)));
    return new AssetMeasurer(paths, sourceReader(), variant(options), variants, adapt(progress))
        .measure(findModels(filesOrFolders));
  }

  private static Variant variant(ImportOptions options) {
    return new Variant(options.transforms(), options.quantize());
  }

  private static LoadListener adapt(Progress progress) {
    return (load, done, total) -> progress.loaded(LoadResult.of(load), done, total);
  }

  private Model restoreOrImport(LoadRequest request) {
    Model hit = restorer.restore(request);
    return hit != null ? hit : LoadResult.modelOf(imports().importOrWait(request));
  }

  private boolean invalidateKey(String key) {
    imports().invalidate(key);
    residents.release(key);
    return store.remove(key);
  }

  private @Nullable Model lastLoaded(Path file) {
    Model resident = residents.get(file);
    return resident != null ? resident : StoreAccess.peek(store, paths.keyOf(file));
  }

  private List<Path> modelsUnder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    }
    return listModels(folder);
  }

  private List<Path> listModels(Path folder) {
    checkOpen();
    return paths.modelsUnder(folder).files();
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the cache is closed");
    }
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
                store, sourceReader(), options.transforms(), freshness, restorer, residents);
        imports = new ImportCoordinator(pipeline, failureReporter());
        if (importsClosed) {
          imports.close();
        }
      }
      return imports;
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

  private LoadScheduler scheduler() {
    synchronized (lock) {
      checkOpen();
      if (scheduler == null) {
        scheduler =
            new LoadScheduler(paths, restorer, this::imports, executor, maxImports, maxImportBytes);
      }
      return scheduler;
    }
  }

  private HotReload hotReload(Path watched) {
    if (!FileState.isLocal(watched)) {
      throw new IllegalArgumentException(watched + " is not on the default file system");
    }
    synchronized (lock) {
      LoadScheduler loads = scheduler();
      if (hotReload == null) {
        hotReload = new HotReload(root, paths, this::lastLoaded, loads, failureReporter());
        // Or the first change after a run of hits would wait for Chronicle to start.
        StoreAccess.prepareWrites(store);
      }
      return hotReload;
    }
  }

  /** The settings of a cache. Each setter returns this builder. For one thread at a time. */
  public static final class Builder {
    private final Path directory;
    private final ModelStore.Builder store;
    private final List<Importer> importers = new ArrayList<>();
    private Path assetRoot = Path.of("");
    private ImportOptions options = ImportOptions.DEFAULT;
    private @Nullable ImportLimits limits;
    private @Nullable Duration isolation;
    private @Nullable Consumer<? super RuntimeException> listener;
    private @Nullable Executor executor;
    private int maxImports = Runtime.getRuntime().availableProcessors();
    private long maxImportBytes = Runtime.getRuntime().maxMemory() / 8;

    private Builder(Path directory) {
      this.directory = requireNonNull(directory, "directory");
      store = ModelStore.builder(directory);
    }

    /**
     * Sets the folder that keys are relative to, and that any model may refer into. The default is
     * the working directory.
     */
    public Builder assetRoot(Path assetRoot) {
      this.assetRoot = requireNonNull(assetRoot, "assetRoot");
      return this;
    }

    /** Sets the store's budget, as {@link ModelStore.Builder#maxBytes} does. */
    public Builder maxBytes(long maxBytes) {
      store.maxBytes(maxBytes);
      return this;
    }

    /** Sets what a restore checks, as {@link ModelStore.Builder#verification} does. */
    public Builder verification(Verification verification) {
      store.verification(verification);
      return this;
    }

    /**
     * Lets the store ask for collections, as {@link ModelStore.Builder#collectWhenPinnedExceeds}
     * does.
     */
    public Builder collectWhenPinnedExceeds(long bytes) {
      store.collectWhenPinnedExceeds(bytes);
      return this;
    }

    /** Sets what is done to each model before it is stored. The default is nothing. */
    public Builder importOptions(ImportOptions options) {
      this.options = requireNonNull(options, "options");
      return this;
    }

    /** Sets what an import refuses. */
    public Builder limits(ImportLimits limits) {
      this.limits = requireNonNull(limits, "limits");
      return this;
    }

    /** Adds an importer, which takes its extensions from the built-in and earlier ones. */
    public Builder importer(Importer importer) {
      importers.add(requireNonNull(importer, "importer"));
      return this;
    }

    /**
     * Runs Assimp in a child JVM, so that a crash, or an import that takes longer than the limit,
     * is an {@link ImportException}. By default it runs in this JVM.
     *
     * @throws IllegalArgumentException if the limit is not positive
     */
    public Builder isolateImports(Duration timeLimit) {
      if (timeLimit.isNegative() || timeLimit.isZero()) {
        throw new IllegalArgumentException("the time limit must be positive, not " + timeLimit);
      }
      this.isolation = timeLimit;
      return this;
    }

    /**
     * Runs background imports on this executor, which the cache never shuts down. Restores keep
     * threads of their own, so that they never queue behind an import.
     */
    public Builder executor(Executor executor) {
      this.executor = requireNonNull(executor, "executor");
      return this;
    }

    /**
     * Sets how many background imports run at once. The default is the number of processors.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder maxImportsInFlight(int imports) {
      this.maxImports = (int) positive(imports, "maxImportsInFlight");
      return this;
    }

    /**
     * Sets how many bytes of source files background imports hold at once; only the oldest import
     * may go past it. The default is an eighth of the heap limit.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder maxImportBytesInFlight(long bytes) {
      this.maxImportBytes = positive(bytes, "maxImportBytesInFlight");
      return this;
    }

    /**
     * Sets a listener for each failed import (an {@link ImportException}) and each model that could
     * not be stored (a {@link StoreException}). It runs on the thread that met the failure.
     */
    public Builder onFailure(Consumer<? super RuntimeException> listener) {
      this.listener = requireNonNull(listener, "listener");
      return this;
    }

    /**
     * Returns the cache. Its directory is made by the first write; if it cannot be made or written,
     * the cache serves what it can read, and loads the rest uncached.
     *
     * @throws StoreException if the directory holds something else, or a store of a later version
     */
    public ModelCache open() {
      return new ModelCache(this);
    }

    private List<UserImporter> userImporters() {
      List<UserImporter> adapted = new ArrayList<>();
      for (Importer importer : importers) {
        adapted.add(new ImporterAdapter(importer, limits == null ? ImportLimits.DEFAULT : limits));
      }
      return adapted;
    }

    private static long positive(long value, String name) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be positive, not " + value);
      }
      return value;
    }
  }
}
