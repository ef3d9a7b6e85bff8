package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.bridge.StoreBridge;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.read.EntryDecoder;
import dev.meshcache.internal.store.read.HitTable;
import dev.meshcache.internal.store.unpack.PackLocation;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Models under text keys, in a directory that any number of threads and processes share.
 *
 * <p>A read gives the right bytes or a miss, and never waits for a writer. Only {@link
 * #getIfResident} suits a frame thread. After {@link #close()}, the other methods throw {@link
 * IllegalStateException}.
 */
public final class ModelStore implements AutoCloseable {
  /** The budget of a store that never evicts. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  private static final Internals INTERNALS = new Internals();

  static {
    Bridges.install(INTERNALS);
  }

  private final EntryStore<Model> entries;
  // Null for a directory that was named as it is.
  private final @Nullable PackLocation location;

  private ModelStore(
      Path directory, @Nullable PackLocation location, EntryStore.Settings settings) {
    this.location = location;
    try {
      entries =
          EntryStore.open(location == null ? directory : location.folder, settings, INTERNALS);
    } catch (RuntimeException failure) {
      if (location != null) {
        location.release();
      }
      throw failure;
    }
    ClassPreloader.startThreadOf(entries);
  }

  /**
   * Opens a store with the default settings. The directory is made by the first write.
   *
   * @throws StoreException if the directory holds something else, or a store of a later version
   */
  public static ModelStore open(Path directory) {
    return builder(directory).open();
  }

  /**
   * Opens a store or pack for reading. This writes nothing, locks nothing, and needs only {@code
   * java.base} unless the models are compressed. But one on another file system, as in a jar,
   * cannot be mapped there: its first open copies it to the user's cache folder.
   *
   * @throws StoreException if the directory is missing, holds something else, or holds a store of a
   *     later version
   */
  public static ModelStore openReadOnly(Path directory) {
    return builder(directory).openReadOnly();
  }

  /**
   * Opens the pack in a folder of the class path, such as {@code models}, as {@link #openReadOnly}
   * does. It is looked for by this thread's context class loader, and then in all modules of the
   * boot layer, which need not open it.
   *
   * @throws StoreException if there is no such pack, or it is in a jar and cannot be unpacked
   */
  public static ModelStore openResource(String folder) {
    return resourceBuilder(folder).openReadOnly();
  }

  /** Returns a builder whose {@link Builder#openReadOnly} opens as {@link #openResource} does. */
  public static Builder resourceBuilder(String folder) {
    ClassPreloader.startOnce();
    return new Builder(Path.of(""), requireNonNull(folder, "folder"));
  }

  /** Returns a builder for a store with other settings. */
  public static Builder builder(Path directory) {
    ClassPreloader.startOnce();
    return new Builder(directory, null);
  }

  /**
   * Returns the model, or null if it is absent, damaged or of another version. The first read in a
   * process restores it, which checks its bytes; later ones cost as much as {@link #getIfResident}.
   */
  public @Nullable Model get(String key) {
    Model model = entries.get(key, false, Lease.FOREVER);
    if (model == null) {
      noteMiss();
    }
    return model;
  }

  /**
   * Returns the model, as {@link #get} does.
   *
   * @throws StoreException if it is absent, damaged or of another version, saying which
   */
  public Model require(String key) {
    try {
      return requireNonNull(entries.get(key, true, Lease.FOREVER));
    } catch (StoreFailure failure) {
      noteMiss();
      throw StoreException.of(failure);
    }
  }

  private void noteMiss() {
    if (location != null && entries.counters().damagedMisses.get() > 0) {
      location.markDamaged();
    }
  }

  /**
   * Returns the model if this store has restored it and it is still current, or else null. No I/O,
   * no lock and no allocation. When another process makes the catalog grow, it returns null until
   * the store's thread or a {@link #get} has mapped the new one: usually within a quarter second. A
   * model that nobody holds stays resident within {@link Builder#maxResidentBytes}.
   */
  public @Nullable Model getIfResident(String key) {
    return resident(key, null);
  }

  /**
   * Lets go of a resident model, so that the next {@link #get} restores it again. It stays stored,
   * and stays valid for whoever holds it. Does no I/O, and nothing once the store is closed.
   */
  public void unload(String key) {
    entries.forget(key);
  }

  /** Reads from an array of models, since a cast would fetch the model's header from memory. */
  private @Nullable Model resident(Object name, @Nullable Map<?, String> keys) {
    HitTable<Model> hits = entries.hits();
    int slot = hits == null ? -1 : hits.find(name);
    Model model = hits == null || slot < 0 ? null : hits.values()[slot];
    if (model == null) {
      return entries.getIfResident(name, keys);
    }
    entries.counters().hit();
    return model;
  }

  /**
   * Stores a model, replacing any under that key, and returns it restored. Every process sees it on
   * its next read. It may evict others. It takes the time to hash and copy the bytes, on this
   * thread; with {@link SegmentKind#CHRONICLE}, the first in a JVM takes a second or two more.
   *
   * @throws StoreException if it cannot be stored
   * @throws IllegalArgumentException if the key has an unpaired surrogate, or over 65,535 bytes
   */
  public Model put(String key, ModelData data) {
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      return entries.put(key, ModelEncoder.encode(data), Lease.FOREVER);
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    }
  }

  /**
   * Stores many models, faster than one by one: this thread and one more each hash, copy and
   * publish batches of them, in no fixed order. They are not restored. It is not atomic: after a
   * failure, some of them are stored.
   *
   * @throws StoreException if one cannot be stored
   * @throws IllegalArgumentException if a key has an unpaired surrogate, or over 65,535 bytes
   */
  public void putAll(Map<String, ModelData> models) {
    try {
      entries.putAll(models, ModelEncoder::encode);
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    }
  }

  /**
   * Removes a model, and returns whether there was one. Waits for the disk.
   *
   * @throws StoreException if the store cannot be written
   */
  public boolean remove(String key) {
    try {
      return entries.remove(key);
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    }
  }

  /** Returns a sorted snapshot of the keys. Reads the header of every entry. */
  public List<String> keys() {
    return entries.scan().keys();
  }

  /**
   * Removes every model in one step, and deletes the segments. Waits for the disk.
   *
   * @throws StoreException if the store cannot be written
   */
  public void clear() {
    try {
      entries.clear();
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    }
  }

  /** Reads and checks every byte of every model, and returns what it found. Changes nothing. */
  public Verdict verify() {
    Verdict verdict = new Verdict(entries.scan().verify(ModelCheck::check));
    if (location != null && !verdict.isSound()) {
      location.markDamaged();
    }
    return verdict;
  }

  /**
   * Removes the entries that {@link #verify()} finds damaged, and returns what it found.
   *
   * @throws StoreException if the store cannot be written
   */
  public Verdict repair() {
    try {
      return new Verdict(entries.repair(ModelCheck::check));
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    }
  }

  /** Returns sizes and counts. Reads the description of every model, but not its streams. */
  public StoreStats stats() {
    return new StoreStats(entries.scan().usage(), entries.counters());
  }

  /**
   * Forces what was written to disk and ends the store's thread. Models and buffers stay valid.
   *
   * @throws StoreException if something that was written could not be forced. The store is closed
   *     all the same
   */
  @Override
  public void close() {
    try {
      entries.close();
    } catch (StoreFailure failure) {
      throw StoreException.of(failure);
    } finally {
      if (location != null) {
        location.release();
      }
    }
  }

  private static final class Internals
      implements EntryDecoder<Model>, StoreBridge<ModelStore, Model> {
    @Override
    public EntryStore<Model> entries(ModelStore store) {
      return store.entries;
    }

    @Override
    public @Nullable Model getIfResident(ModelStore store, Object name, Map<?, String> keys) {
      return store.resident(name, keys);
    }

    @Override
    public @Nullable Model[] newArray(int length) {
      return new Model[length];
    }

    @Override
    public Model decode(Entry entry, @Nullable Model predecessor) {
      Model model = new Model(entry);
      // A frame thread that was promised no allocation must not notice eviction moving its model.
      if (predecessor != null && predecessor.isDecoded()) {
        model.decodeAll();
      }
      return model;
    }
  }

  /** The settings of a store. For one thread at a time. */
  public static final class Builder {
    private final Path directory;
    // Takes the directory's place. It is no path, since a locale may be unable to encode it.
    private final @Nullable String resource;
    private long maxBytes;
    private boolean trustCleanSegments;
    private @Nullable SegmentKind segments;
    private long collectAboveBytes = Long.MAX_VALUE;
    private long maxResidentBytes = Runtime.getRuntime().maxMemory() / 4;

    private Builder(Path directory, @Nullable String resource) {
      this.directory = requireNonNull(directory, "directory");
      this.resource = resource;
    }

    /**
     * Sets the budget for the segments on disk, or {@link #UNLIMITED}. It is recorded in the store
     * and holds for every process; a smaller one evicts at once. Without this call the recorded
     * budget stays, and a new store gets 4 GiB.
     *
     * @throws IllegalArgumentException unless it is positive
     */
    public Builder maxBytes(long bytes) {
      if (bytes <= 0) {
        throw new IllegalArgumentException("maxBytes must be positive, not " + bytes);
      }
      maxBytes = bytes;
      return this;
    }

    /** Sets how much a restore checks. The default is {@link Verification#CHECKSUMS}. */
    public Builder verification(Verification level) {
      trustCleanSegments = requireNonNull(level, "level") == Verification.HEADERS;
      return this;
    }

    /**
     * Lets the store call {@link System#gc()} when {@link StoreStats#pinnedBytes()} passes this
     * size. By default it does so only when a write has failed, as on a full disk, and evicted
     * files that models were read from take disk space until a collection.
     */
    public Builder collectWhenPinnedExceeds(long bytes) {
      collectAboveBytes = bytes;
      return this;
    }

    /**
     * Sets about how much heap the resident models that nobody holds may take. Past it, those that
     * were used longest ago stay resident only while they are held. The default is a quarter of the
     * heap's limit.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public Builder maxResidentBytes(long bytes) {
      if (bytes < 0) {
        throw new IllegalArgumentException("maxResidentBytes cannot be negative, but is " + bytes);
      }
      maxResidentBytes = bytes;
      return this;
    }

    /**
     * Sets the kind of the segments that this store writes. The default is {@link
     * SegmentKind#CHRONICLE} wherever it can run, and else {@link SegmentKind#PLAIN}. If Chronicle
     * is asked for and cannot run, a put throws, saying what is missing.
     */
    public Builder segments(SegmentKind kind) {
      segments = requireNonNull(kind, "kind");
      return this;
    }

    /** Opens the store, as {@link ModelStore#open} does. */
    public ModelStore open() {
      return open(true, maxBytes);
    }

    /** Opens the store for reading, as {@link ModelStore#openReadOnly} does. */
    public ModelStore openReadOnly() {
      return open(false, 0);
    }

    private ModelStore open(boolean writable, long budget) {
      try {
        if (resource == null && directory.getFileSystem().equals(FileSystems.getDefault())) {
          return open(null, writable, budget);
        }
        if (writable) {
          throw new StoreFailure(
              StoreFailure.Reason.READ_ONLY,
              (resource != null ? "the resource " + resource : directory.toUri())
                  + " is not on the default file system, so only openReadOnly can open it");
        }
        return open(
            resource != null ? PackLocation.ofResource(resource) : PackLocation.unpack(directory),
            false,
            0);
      } catch (StoreFailure failure) {
        throw StoreException.of(failure);
      }
    }

    private ModelStore open(@Nullable PackLocation location, boolean writable, long budget) {
      return new ModelStore(
          directory,
          location,
          new EntryStore.Settings(
              writable,
              budget,
              trustCleanSegments,
              collectAboveBytes,
              maxResidentBytes,
              segments == null || segments == SegmentKind.CHRONICLE,
              segments == null || segments == SegmentKind.PLAIN));
    }
  }
}
