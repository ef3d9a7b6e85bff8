package dev.meshcache.internal.store;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.EntryDecoder;
import dev.meshcache.internal.store.read.HitTable;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.ResidentSweeper;
import dev.meshcache.internal.store.read.StoreReader;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store of entries under text keys, which hands out one decoded value for each. A value may be
 * touched for as long as the {@link Lease} that it was asked for with.
 */
public final class EntryStore<T> {
  /**
   * {@code maxBytes} is 0 to keep the store's own budget. At least one kind of segment is allowed.
   */
  public record Settings(
      boolean writable,
      long maxBytes,
      boolean trustCleanSegments,
      long collectAboveBytes,
      long maxResidentBytes,
      boolean chronicleAllowed,
      boolean plainAllowed) {
    long budget() {
      return Math.min(maxBytes, CatalogHeader.UNLIMITED);
    }
  }

  private final StoreDirectory directory;
  private final boolean writable;
  private final Settings settings;
  private final Counters counters;
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<T> reader;
  private final ResidentSweeper sweeper;
  private final StoreThread thread;
  private volatile @Nullable EntryWriter<T> writer;
  private volatile boolean closed;
  private volatile boolean threadDeferred;

  private EntryStore(Path root, Settings settings, EntryDecoder<T> decoder, boolean shared) {
    directory = new StoreDirectory(root);
    counters = new Counters(directory.root);
    writable = settings.writable();
    this.settings = settings;
    catalogs =
        shared ? new CurrentCatalog(directory, writable) : CurrentCatalog.unshared(directory);
    mappings = new MappedSegments(directory);
    reader =
        new StoreReader<>(
            catalogs,
            mappings,
            decoder,
            settings.trustCleanSegments(),
            settings.maxResidentBytes());
    sweeper = new ResidentSweeper(catalogs, mappings, reader, settings.collectAboveBytes());
    thread = new StoreThread(this, sweeper, counters);
  }

  public static <T> EntryStore<T> open(Path root, Settings settings, EntryDecoder<T> decoder) {
    return open(new EntryStore<>(root, settings, decoder, true), root, settings);
  }

  /** Opens a store that no user can reach, nor anything read from it. See {@link #discard}. */
  public static EntryStore<Entry> openUnshared(Path root, Settings settings) {
    return open(new EntryStore<>(root, settings, (entry, before) -> entry, false), root, settings);
  }

  private static <T> EntryStore<T> open(EntryStore<T> store, Path root, Settings settings) {
    Catalog catalog = store.catalogs.refresh();
    if (catalog == null) {
      if (store.catalogs.problem().reason() == StoreFailure.Reason.LATER_VERSION) {
        throw store.catalogs.problem();
      }
      store.directory.requireOurs();
      if (!settings.writable() && !Files.isDirectory(root)) {
        throw new StoreFailure(
            StoreFailure.Reason.NOT_A_STORE, store.directory.root + " does not exist");
      }
    }
    store.catalogs.deleteRetired();
    long budget = settings.budget();
    if (budget > 0 && (catalog == null || catalog.header.budget() != budget)) {
      store.writer().recordBudget();
    }
    return store;
  }

  /** Returns the hits that can be repeated. Whoever repeats one counts it. */
  public @Nullable HitTable<T> hits() {
    return reader.hits();
  }

  /** Takes the key of each name, or null if the name is the key. */
  public @Nullable T getIfResident(Object name, @Nullable Map<?, String> keys) {
    T value = reader.hit(name, keys);
    if (value != null) {
      counters.hit();
    }
    return value;
  }

  public void forgetHits() {
    reader.forgetHits();
  }

  public long filePosition(String key) {
    return reader.filePosition(key);
  }

  /** Spares the first restore starting the thread. The caller has {@link #startThread} called. */
  public void deferThread() {
    threadDeferred = true;
  }

  public void startThread() {
    threadDeferred = false;
    thread.start();
  }

  /** Comes with all that may map a segment, since the thread lets go of evicted ones. */
  private void startThreadUnlessDeferred() {
    if (!threadDeferred) {
      thread.start();
    }
  }

  /**
   * Returns the value. On a miss it throws the reason if {@code required}, or else returns null.
   */
  public @Nullable T get(String key, boolean required, Lease lease) {
    T value = reader.resident(key, lease);
    if (value == null) {
      return restore(key, required, lease);
    }
    counters.hit();
    return value;
  }

  private @Nullable T restore(String key, boolean required, Lease lease) {
    requireOpen();
    StoreFailure miss;
    try {
      T value = reader.restore(key, StoreReader.Use.READ, lease);
      if (value != null) {
        counters.hit();
        startThreadUnlessDeferred();
        return value;
      }
      miss = catalogs.problem();
    } catch (StoreFailure failure) {
      miss = failure;
    }
    counters.miss(key, miss);
    if (required) {
      throw miss.in(key);
    }
    return null;
  }

  public @Nullable T peek(String key, Lease lease) {
    requireOpen();
    startThreadUnlessDeferred();
    try {
      return reader.restore(key, StoreReader.Use.PEEK, lease);
    } catch (StoreFailure miss) {
      return null;
    }
  }

  public boolean isResident(String key) {
    return reader.isResident(key);
  }

  public void forget(String key) {
    reader.forget(key);
  }

  /** Stores a model, and those of its textures that are lacking. */
  public T put(String key, EntryData data, Lease lease) {
    try {
      return writer(key).put(key, data, lease);
    } finally {
      // The thread closes the writer once this store is unreachable.
      Reference.reachabilityFence(this);
    }
  }

  /** Returns a texture, or null if it is absent or damaged. Eviction counts it as read. */
  public @Nullable Entry texture(String key, Lease lease) {
    Entry found = peekTexture(key, lease);
    reader.textures().markRead(key);
    return found;
  }

  public @Nullable Entry peekTexture(String key, Lease lease) {
    requireOpen();
    startThreadUnlessDeferred();
    try {
      return reader.textures().residentOrRestored(key, lease);
    } catch (StoreFailure miss) {
      return null;
    }
  }

  public Entry putTexture(String key, EntryData data, long comingBytes, Lease lease) {
    try {
      return writer().putTexture(key, data, comingBytes, lease);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Returns the most that a model and its textures may take. */
  public long maxLinkedBytes() {
    return EntryWriter.maxLinkedBytes(catalogs, settings.budget());
  }

  public <V> void putAll(Map<String, V> values, Function<V, EntryData> encode) {
    try {
      writer().putAll(values, encode);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  public boolean remove(String key) {
    requireWritable();
    byte[] keyBytes = Key.encodeOrNull(key);
    boolean removed = keyBytes != null && catalogs.checked() != null && writer().remove(keyBytes);
    reader.forget(key);
    return removed;
  }

  public void clear() {
    requireWritable();
    if (catalogs.checked() != null || catalogs.problem().reason() != StoreFailure.Reason.ABSENT) {
      writer().clear();
    }
    reader.close();
  }

  public CatalogScan scan() {
    requireOpen();
    startThreadUnlessDeferred();
    return new CatalogScan(directory, catalogs, mappings);
  }

  public CatalogScan.Findings repair(Consumer<Entry> inspect) {
    requireWritable();
    CatalogScan.Findings findings = scan().verify(inspect);
    if (!findings.damaged().isEmpty()) {
      drop(findings::damagedSlots);
    }
    return findings;
  }

  /** Removes the textures that no model links to. */
  public void dropUnlinkedTextures() {
    CatalogScan.Unlinked unlinked = scan().unlinkedTextures();
    if (!unlinked.isEmpty()) {
      drop(unlinked::stillUnlinked);
    }
  }

  private void drop(Supplier<List<CatalogScan.Slot>> slots) {
    try {
      writer().drop(slots);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  public Counters counters() {
    return counters;
  }

  public long stamp(Entry entry) {
    if (entry instanceof StoredEntry stored && stored.unsavedStamp != 0) {
      return stored.unsavedStamp;
    }
    Catalog catalog = catalogs.get();
    int slot = slotOf(catalog, entry);
    return catalog == null || slot < 0 ? 0 : catalog.stamp(slot, ((StoredEntry) entry).location);
  }

  public void stamp(Entry entry, long stamp) {
    Catalog catalog = catalogs.get();
    int slot = slotOf(catalog, entry);
    if (catalog != null && slot >= 0 && catalog.isWritable()) {
      catalog.stamp(slot, ((StoredEntry) entry).location, stamp);
      ((StoredEntry) entry).unsavedStamp = 0;
    } else if (entry instanceof StoredEntry stored) {
      stored.unsavedStamp = stamp;
    }
  }

  private static int slotOf(@Nullable Catalog catalog, Entry entry) {
    if (catalog == null || !(entry instanceof StoredEntry stored)) {
      return -1;
    }
    int slot = catalog.find(stored.keyHash);
    return slot >= 0 && catalog.location(slot) == stored.location ? slot : -1;
  }

  /**
   * Gets the writer ready in the background, and until the next call sizes new segments for about
   * so many bytes; 0 is no forecast.
   */
  public void prepareWrites(long comingBytes) {
    EntryWriter<T> ready = writable ? writerIfOpen() : null;
    if (ready != null) {
      ready.prepare(comingBytes);
    }
  }

  /** Replaces everything in the store with these entries, in segments that are sized to fit. */
  public void replaceWithPack(Map<String, Entry> entries) {
    try {
      writer().replaceWithPack(entries);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private EntryWriter<T> writer(String key) {
    try {
      return writer();
    } catch (StoreFailure readOnly) {
      throw readOnly.in("cannot store " + key);
    }
  }

  private EntryWriter<T> writer() {
    requireWritable();
    EntryWriter<T> ready = writerIfOpen();
    requireOpen();
    return Objects.requireNonNull(ready);
  }

  /** Made on demand, so that a store that only reads loads no class of the write path. */
  private @Nullable EntryWriter<T> writerIfOpen() {
    if (writer == null) {
      synchronized (this) {
        if (writer == null && !closed) {
          EntryWriter<T> made =
              new EntryWriter<>(directory, catalogs, mappings, reader, sweeper, counters, settings);
          thread.maintain(made);
          writer = made;
        }
      }
    }
    thread.start();
    return writer;
  }

  public Settings settings() {
    return settings;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the store " + directory.root + " is closed");
    }
  }

  private void requireWritable() {
    requireOpen();
    if (!writable) {
      throw new StoreFailure(
          StoreFailure.Reason.READ_ONLY, directory.root + " was opened read-only");
    }
  }

  /** Closes a store of {@link #openUnshared}, and unmaps its files so that they can be deleted. */
  public void discard() {
    try {
      close();
    } finally {
      catalogs.unmapAll();
    }
  }

  /** Throws, the first time, if something that was written could not be forced to disk. */
  public void close() {
    EntryWriter<T> toCheck;
    synchronized (this) {
      toCheck = closed ? null : writer;
      closed = true;
    }
    thread.stop();
    sweeper.close();
    if (toCheck != null) {
      toCheck.requireSynced();
    }
  }
}
