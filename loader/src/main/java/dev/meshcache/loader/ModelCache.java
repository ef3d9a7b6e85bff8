package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.StoreException;
import dev.meshcache.Verification;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.schedule.LoadScheduler;
import dev.meshcache.loader.internal.source.FurtherFormats;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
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
  private final CacheComponents components;

  private ModelCache(CacheSettings settings) {
    components = new CacheComponents(settings);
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
    return components().loadModel(file);
  }

  /** Loads the file with this name below the asset root, such as {@code props/crate.glb}. */
  public Model loadModel(String name) {
    return components().loadModel(name);
  }

  /**
   * Returns the path that {@link #loadModel(String)} loads for a name. Unlike {@link Path#resolve},
   * it takes accents under {@code LANG=C} too, as UTF-8.
   *
   * @throws java.nio.file.InvalidPathException if no file on this system can have the name
   */
  public Path resolve(String name) {
    return components.resolve(name);
  }

  /** Returns whether there is such a file, or a {@linkplain Builder#pack pack} stands in for it. */
  public boolean exists(Path file) {
    return components().exists(file);
  }

  /**
   * Returns the model in a buffer's remaining bytes, which it hashes and leaves as they are. The
   * name's extension chooses the importer. Such a model has no folder, so its references to other
   * files find nothing. The store keeps the latest model of each name.
   *
   * @throws ImportException if the bytes are not a valid model
   */
  public Model loadModel(String name, ByteBuffer bytes) {
    return components().loadModel(name, bytes);
  }

  /** Returns the model in an array, as {@link #loadModel(String, ByteBuffer)} does. */
  public Model loadModel(String name, byte[] bytes) {
    return loadModel(name, ByteBuffer.wrap(bytes));
  }

  /** Loads as {@link #loadModel(Path)} does, and returns how that ended, a failure included. */
  public LoadResult load(Path file) {
    return components().load(file);
  }

  /**
   * Returns the model that this cache last loaded from an equal path, or null if there is none, it
   * has left the store or the {@linkplain Builder#maxResidentBytes resident table} since, or the
   * cache is closed. Does no I/O, so it does not notice a changed source; takes no lock and
   * allocates nothing.
   */
  public @Nullable Model getIfResident(Path file) {
    return components.getIfResident(file);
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
    return components
        .scheduler()
        .submit(requireNonNull(file, "file"), priority, true, LoadResult::modelOf);
  }

  /**
   * Preloads as {@link #preload(Collection, Progress)} does, with no progress calls. This hands out
   * no model, so the disk space of those that are evicted unused comes back at once.
   */
  public CompletableFuture<PreloadReport> preload(Collection<Path> filesOrFolders) {
    return components().preload(filesOrFolders, null);
  }

  /**
   * Lists the models as {@link #findModels} does, on this thread, then loads them in the background
   * at the lowest priority, going on past those that fail. Those that are stored already are
   * restored in their order on disk. Returns a future of the summary. Cancelling it, or an
   * exception from {@code progress}, drops the files that are still queued.
   */
  public CompletableFuture<PreloadReport> preload(
      Collection<Path> filesOrFolders, Progress progress) {
    return components().preload(filesOrFolders, requireNonNull(progress, "progress"));
  }

  /**
   * Lets go of the resident models that were loaded from these paths or from below them, as when a
   * level ends. They stay stored, and stay valid for whoever holds them. Does no I/O: paths are
   * compared as they were given, made absolute and normal.
   */
  public void unload(Collection<Path> filesOrFolders) {
    components().unload(filesOrFolders);
  }

  /**
   * Returns the given paths without repeats, each folder replaced by the files below it that an
   * importer reads or a pack has, sorted. Follows links, and skips the cache's own directory. A
   * folder that cannot be read is listed itself, so that loading it tells why.
   */
  public List<Path> findModels(Collection<Path> filesOrFolders) {
    return List.copyOf(components().modelsAmong(filesOrFolders).files());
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
    return components.watch(file, requireNonNull(onChange, "onChange"));
  }

  /**
   * Watches every model that is or comes to be below a folder, as {@link #watch} does, and passes
   * on failures too. With packs, the folder need not exist.
   *
   * @throws IllegalArgumentException if the path is no folder on the default file system
   */
  public Watch watchFolder(Path folder, Consumer<? super LoadResult> onChange) {
    return components().watchFolder(folder, requireNonNull(onChange, "onChange"));
  }

  /**
   * Returns whether loading the file now would hit, and why. Hashes the model's files, and changes
   * and counts nothing.
   */
  public Explanation explain(Path file) {
    return components().explainer().explain(file);
  }

  /** Returns the keys of all stored models, sorted. Reads the whole catalog. */
  public List<String> keys() {
    return components().store().keys();
  }

  /**
   * Returns the stored model with this key, fresh or not, or null if it is absent or damaged. Costs
   * a restore, and does not count as a use.
   */
  public @Nullable Model peek(String key) {
    return StoreAccess.peek(components().store(), key);
  }

  /**
   * Drops the file's entry for this cache's options and processors, and returns whether there was
   * one. An import of it that is running still returns its model, but does not store it.
   *
   * @throws StoreException if the store cannot be changed
   */
  public boolean invalidate(Path file) {
    return components().invalidate(file);
  }

  /**
   * Drops the entries whose source file is gone, with any import options, and returns their keys.
   * The textures that no model uses go too. Keys are read against this cache's asset root. Costs a
   * few system calls for each entry.
   *
   * @throws StoreException if the store cannot be changed
   */
  public List<String> prune() {
    return components().prune();
  }

  /**
   * Drops all entries. Models that are held stay valid.
   *
   * @throws StoreException if the store cannot be changed
   */
  public void clear() {
    components().clear();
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
    return components().pack(assets, out, maxBytes, progress);
  }

  /** Returns the counters of this cache and the figures of its store. Reads the whole catalog. */
  public CacheStats stats() {
    return components().stats();
  }

  /**
   * Ends all watches, cancels every pending future and closes the store. Waits for a model that is
   * being stored, but for no import. Models that are held stay valid. May be called again. If what
   * was stored cannot be forced to disk, the {@linkplain Builder#onFailure listener} hears.
   */
  @Override
  public void close() {
    components.close();
  }

  /** Returns the components of a cache that is still open. */
  CacheComponents components() {
    components.checkOpen();
    return components;
  }

  /** The settings of a cache. Each setter returns this builder. For one thread at a time. */
  public static final class Builder {
    private final CacheSettings settings;

    private Builder(Path directory) {
      settings = new CacheSettings(directory);
    }

    /**
     * Sets the folder that keys are relative to, and that any model may refer into. The default is
     * the working directory.
     */
    public Builder assetRoot(Path assetRoot) {
      settings.assetRoot = requireNonNull(assetRoot, "assetRoot");
      return this;
    }

    /**
     * Adds a pack, which serves the files below the asset root that do not exist, as they were
     * packed. Its keys are relative to that root. It overrides the packs that were added before.
     */
    public Builder pack(Path pack) {
      settings.packs.add(new CacheSettings.PackFolder(pack.toString(), pack));
      return this;
    }

    /** Likewise for a pack on the class path, as {@link ModelStore#openResource} finds it. */
    public Builder packResource(String folder) {
      settings.packs.add(new CacheSettings.PackFolder(requireNonNull(folder, "folder"), null));
      return this;
    }

    /**
     * Has whatever lists models take only those that match one of the globs given so. One without a
     * slash matches a name at any depth; others, a path from the listed folder or the asset root.
     */
    public Builder include(String... globs) {
      settings.includes.addAll(List.of(globs));
      return this;
    }

    /** Leaves the files and folders that match a glob out of every listing, even if included. */
    public Builder exclude(String... globs) {
      settings.excludes.addAll(List.of(globs));
      return this;
    }

    /** Sets the store's budget, as {@link ModelStore.Builder#maxBytes} does. */
    public Builder maxBytes(long maxBytes) {
      settings.store.maxBytes(maxBytes);
      return this;
    }

    /**
     * Sets the kind of segment to write, for packs too, as {@link ModelStore.Builder#segments}
     * does.
     */
    public Builder segments(SegmentKind kind) {
      settings.store.segments(kind);
      return this;
    }

    /** Sets what a restore checks, as {@link ModelStore.Builder#verification} does. */
    public Builder verification(Verification verification) {
      settings.store.verification(verification);
      settings.verification = verification;
      return this;
    }

    /**
     * Lets the store ask for collections, as {@link ModelStore.Builder#collectWhenPinnedExceeds}
     * does.
     */
    public Builder collectWhenPinnedExceeds(long bytes) {
      settings.store.collectWhenPinnedExceeds(bytes);
      return this;
    }

    /** Bounds the resident models' heap, as {@link ModelStore.Builder#maxResidentBytes} does. */
    public Builder maxResidentBytes(long bytes) {
      settings.store.maxResidentBytes(bytes);
      settings.maxResidentBytes = bytes;
      return this;
    }

    /** Sets what is done to each model before it is stored. The default is nothing. */
    public Builder importOptions(ImportOptions options) {
      settings.options = requireNonNull(options, "options");
      return this;
    }

    /** Sets what an import refuses. */
    public Builder limits(ImportLimits limits) {
      settings.limits = requireNonNull(limits, "limits");
      return this;
    }

    /** Adds an importer, which takes its extensions from the built-in and earlier ones. */
    public Builder importer(Importer importer) {
      settings.importers.add(requireNonNull(importer, "importer"));
      return this;
    }

    /**
     * Adds a step that runs at each import, after the built-in transforms and the earlier ones.
     *
     * @throws IllegalArgumentException if its ID is blank, or longer than 1,024 characters
     */
    public Builder processor(Processor processor) {
      settings.processors.add(new UserProcessor(requireNonNull(processor, "processor")));
      return this;
    }

    /**
     * Reads Draco, and every format but glTF 2.0, in a child JVM, so that a crash, or an import
     * that takes longer than the limit, is an {@link ImportException}. The image decoders run there
     * too: the same over an image is a warning, and the model is then not stored. By default all
     * runs in this JVM; so it does, with a warning, in a runtime that has no {@code bin/java}.
     *
     * @throws IllegalArgumentException if the limit is not positive
     */
    public Builder isolateImports(Duration timeLimit) {
      if (timeLimit.isNegative() || timeLimit.isZero()) {
        throw new IllegalArgumentException("the time limit must be positive, not " + timeLimit);
      }
      settings.isolation = timeLimit;
      return this;
    }

    /**
     * Sets the further formats to read, by extension, such as {@code "x"} or {@code "dxf"}. Assimp
     * alone reads them, always in a child JVM, by default for five minutes at most. Each such model
     * has a warning that starts with {@code unchecked}.
     *
     * @throws IllegalArgumentException if one is no such format; the message lists them
     */
    public Builder uncheckedFormats(String... extensions) {
      settings.unchecked = FurtherFormats.readable(extensions);
      return this;
    }

    /**
     * Runs background imports on this executor, which the cache never shuts down. Restores keep
     * threads of their own, so that they never queue behind an import.
     */
    public Builder executor(Executor executor) {
      settings.executor = requireNonNull(executor, "executor");
      return this;
    }

    /**
     * Sets how many background imports run at once. The default is the number of processors.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder maxImportsInFlight(int imports) {
      settings.maxImports = (int) CacheSettings.positive(imports, "maxImportsInFlight");
      return this;
    }

    /**
     * Sets how many bytes of source files background imports hold at once; only the oldest import
     * may go past it. The default is an eighth of the heap limit.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder maxImportBytesInFlight(long bytes) {
      settings.maxImportBytes = CacheSettings.positive(bytes, "maxImportBytesInFlight");
      return this;
    }

    /**
     * Sets a listener for each failed import (an {@link ImportException}) and each model that could
     * not be stored (a {@link StoreException}). It runs on the thread that met the failure.
     */
    public Builder onFailure(Consumer<? super RuntimeException> listener) {
      settings.listener = requireNonNull(listener, "listener");
      return this;
    }

    /**
     * Returns the cache. Its directory is made by the first write; if it cannot be made or written,
     * the cache serves what it can read, and loads the rest uncached.
     *
     * @throws StoreException if the directory holds something else, or a store of a later version,
     *     or a pack cannot be opened
     * @throws IllegalArgumentException if a glob is malformed
     */
    public ModelCache open() {
      return new ModelCache(settings);
    }
  }
}
