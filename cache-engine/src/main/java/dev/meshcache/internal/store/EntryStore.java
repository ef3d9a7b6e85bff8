package dev.meshcache.internal.store;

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

/** A store of entries under text keys, which hands out one decoded value for each. */
public final class EntryStore<T> {
  /**
   * {@code maxBytes} is 0 to keep the store's own budget. At least one kind of segment is allowed.
   */
  public record Settings(
      boolean writable,
      long maxBytes,
      boolean trustCleanSegments,
      long collectAboveBytes,
      boolean chronicleAllowed,
      boolean plainAllowed) {
    long budget() {
      return Math.min(maxBytes, CatalogHeader.UNLIMITED);
    }
  }

  private final StoreDirectory directory;
  private final boolean writable;
  private final Settings settings;
  private final Counters counters = new Counters();
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<T> reader;
  private final ResidentSweeper sweeper;
  private final StoreThread thread;
  private volatile @Nullable EntryWriter<T> writer;
  private volatile boolean closed;
  private volatile boolean threadDeferred;

  private EntryStore(Path root, Settings settings, EntryDecoder<T> decoder) {
    directory = new StoreDirectory(root);
    writable = settings.writable();
    this.settings = settings;
    catalogs = new CurrentCatalog(directory, writable);
    mappings = new MappedSegments(directory);
    reader = new StoreReader<>(catalogs, mappings, decoder, settings.trustCleanSegments());
    sweeper = new ResidentSweeper(catalogs, mappings, reader, settings.collectAboveBytes());
    thread = new StoreThread(this, sweeper, counters);
  }

  public static <T> EntryStore<T> open(Path root, Settings settings, EntryDecoder<T> decoder) {
    EntryStore<T> store = new EntryStore<>(root, settings, decoder);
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
    thread.start();
  }

  /**
   * Returns the value. On a miss it throws the reason if {@code required}, or else returns null.
   */
  public @Nullable T get(String key, boolean required) {
    T value = reader.resident(key, false);
    if (value == null) {
      return restore(key, required);
    }
    counters.hit();
    return value;
  }

  private @Nullable T restore(String key, boolean required) {
    requireOpen();
    StoreFailure miss;
    try {
      T value = reader.restore(key, StoreReader.Use.READ);
      if (value != null) {
        counters.hit();
        if (!threadDeferred) {
          thread.start();
        }
        return value;
      }
      miss = catalogs.problem();
    } catch (StoreFailure failure) {
      miss = failure;
    }
    counters.miss(miss.reason());
    if (required) {
      throw miss.in(key);
    }
    return null;
  }

  public @Nullable T peek(String key) {
    requireOpen();
    try {
      return reader.restore(key, StoreReader.Use.PEEK);
    } catch (StoreFailure miss) {
      return null;
    }
  }

  public void forget(String key) {
    reader.forget(key);
  }

  /** Stores a model, and those of its textures that are lacking. */
  public T put(String key, EntryData data) {
    try {
      return writer(key).put(key, data);
    } finally {
      // The thread closes the writer once this store is unreachable.
      Reference.reachabilityFence(this);
    }
  }

  /** Returns a texture, or null if it is absent or damaged. Eviction counts it as read. */
  public @Nullable Entry texture(String key) {
    Entry found = peekTexture(key);
    reader.textures().markRead(key);
    return found;
  }

  public @Nullable Entry peekTexture(String key) {
    requireOpen();
    try {
      return reader.textures().residentOrRestored(key);
    } catch (StoreFailure miss) {
      return null;
    }
  }

  public Entry putTexture(String key, EntryData data, long comingBytes) {
    try {
      return writer().putTexture(key, data, comingBytes);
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
    Catalog catalog = catalogs.get();
    int slot = slotOf(catalog, entry);
    return catalog == null || slot < 0 ? 0 : catalog.stamp(slot, ((StoredEntry) entry).location);
  }

  public void stamp(Entry entry, long stamp) {
    Catalog catalog = catalogs.get();
    int slot = slotOf(catalog, entry);
    if (catalog != null && slot >= 0) {
      catalog.stamp(slot, ((StoredEntry) entry).location, stamp);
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
              new EntryWriter<>(directory, catalogs, mappings, reader, counters, settings);
          thread.maintain(made);
          writer = made;
        }
      }
    }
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

  public void close() {
    synchronized (this) {
      closed = true;
    }
    thread.stop();
    sweeper.close();
  }
}
