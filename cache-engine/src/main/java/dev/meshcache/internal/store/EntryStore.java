package dev.meshcache.internal.store;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.pack.PackWriter;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.EntryDecoder;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.Resident;
import dev.meshcache.internal.store.read.ResidentSweeper;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.write.ChronicleRuntime;
import dev.meshcache.internal.store.write.Put;
import dev.meshcache.internal.store.write.StoreWriter;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store of entries under text keys, which hands out one decoded value for each. */
public final class EntryStore<T> {
  /** {@code maxBytes} is 0 to keep the store's own budget. */
  public record Settings(
      boolean writable, long maxBytes, boolean trustCleanSegments, long collectAboveBytes) {}

  private static final int PUT_ATTEMPTS = 3;

  private final StoreDirectory directory;
  private final boolean writable;
  private final long ownBudget;
  private final Counters counters = new Counters();
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;
  private final StoreReader<T> reader;
  private final ResidentSweeper sweeper;
  private final StoreThread thread;
  private @Nullable WriteQueue writes;
  private volatile boolean closed;

  private EntryStore(Path root, Settings settings, EntryDecoder<T> decoder) {
    directory = new StoreDirectory(root);
    writable = settings.writable();
    ownBudget = Math.min(settings.maxBytes(), CatalogHeader.UNLIMITED);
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
    long budget = store.ownBudget;
    if (budget > 0 && (catalog == null || catalog.header.budget() != budget)) {
      store.writes().recordBudget(budget);
    }
    return store;
  }

  public @Nullable T getIfResident(String key) {
    T value = reader.resident(key, true);
    if (value != null) {
      counters.hit();
    }
    return value;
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
        thread.start();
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
      for (int attempt = 1; attempt <= PUT_ATTEMPTS; attempt++) {
        putTextures(data, attempt > 1);
        T value = putAndRestore(reader, key, data, 0);
        if (value != null) {
          return value;
        }
      }
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "making room for it evicted its own textures "
              + PUT_ATTEMPTS
              + " times; the store's budget of "
              + budget()
              + " bytes is too small");
    } catch (StoreFailure failure) {
      throw failure.in("cannot store " + key);
    }
  }

  private <V> @Nullable V putAndRestore(
      StoreReader<V> restorer, String key, EntryData data, long comingBytes) {
    List<Put> puts = List.of(new Put(key, data));
    StoreWriter.Written written =
        write(writer -> writer.put(puts, new StoreWriter.Forecast(0, comingBytes))).get(0);
    StoredEntry entry = written.segment().entry(written.location(), written.keyHash(), true);
    Resident<V> resident =
        restorer.accept(key, StoreReader.Use.KEEP, written.catalog(), written.slot(), entry);
    return resident == null ? null : resident.value;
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
    return Objects.requireNonNull(putAndRestore(reader.textures(), key, data, comingBytes));
  }

  /** With {@code spare}, eviction is asked to keep even those that were only just written. */
  @SuppressWarnings("ReferenceEquality") // The very entry was counted when it was looked up.
  private void putTextures(EntryData data, boolean spare) {
    if (data.links().isEmpty()) {
      return;
    }
    requireBudgetFor(data);
    for (Link link : data.links()) {
      Entry target = link.target();
      if (target == null) {
        // It travels as an entry of its own, as in a pull.
        continue;
      }
      Entry present = peekTexture(link.key());
      boolean lacking = present == null || !link.accepts(present);
      if (lacking) {
        putTexture(link.key(), target.toData(), 0);
      }
      if (spare || (!lacking && present != target)) {
        reader.textures().markRead(link.key());
      }
    }
  }

  /** A model that can never be stored whole must evict nothing. */
  private void requireBudgetFor(EntryData data) {
    long bytes = Room.of(new byte[0], data).bytes();
    for (Link link : data.links()) {
      Entry target = link.target();
      for (int i = 0; target != null && i < target.recordCount(); i++) {
        bytes += target.recordLength(i);
      }
    }
    if (bytes > maxLinkedBytes()) {
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "the model and its textures need "
              + bytes
              + " bytes, more than half of the store's budget of "
              + budget()
              + " bytes");
    }
  }

  /**
   * Returns the most that a model and its textures may take. They are placed one by one, and may
   * leave each segment half empty.
   */
  public long maxLinkedBytes() {
    return budget() / 2;
  }

  private long budget() {
    Catalog catalog = catalogs.live();
    if (catalog != null) {
      return catalog.header.budget();
    }
    return ownBudget > 0 ? ownBudget : CatalogHeader.DEFAULT_BUDGET;
  }

  public <V> void putAll(Map<String, V> values, Function<V, EntryData> encode) {
    try {
      writes()
          .putAll(
              values,
              value -> {
                EntryData data = encode.apply(value);
                putTextures(data, false);
                return data;
              });
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  public boolean remove(String key) {
    requireWritable();
    byte[] keyBytes = Key.encodeOrNull(key);
    boolean removed =
        keyBytes != null && catalogs.checked() != null && write(writer -> writer.remove(keyBytes));
    reader.forget(key);
    return removed;
  }

  public void clear() {
    requireWritable();
    if (catalogs.checked() != null || catalogs.problem().reason() != StoreFailure.Reason.ABSENT) {
      write(
          writer -> {
            writer.clear();
            return writer;
          });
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
    write(
        writer -> {
          writer.drop(slots);
          return writer;
        });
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

  /** Starts Chronicle in the background. Whatever goes wrong, the first put reports it. */
  public void prepareWrites() {
    if (writable && !closed) {
      thread.submit(new FutureTask<>(ChronicleRuntime::warmUp, true));
    }
  }

  /** Replaces everything in the store with these entries, in segments that are sized to fit. */
  public void replaceWithPack(Map<String, Entry> entries) {
    write(
        writer -> {
          writer.replaceCatalog(new PackWriter(directory, Link.withTargets(entries))::write);
          return writer;
        });
  }

  private <R> R write(WriteQueue.Write<R> change) {
    try {
      return writes().run(change);
    } finally {
      // The thread ends once this store is unreachable.
      Reference.reachabilityFence(this);
    }
  }

  /** Made on demand, so that a store that only reads loads no class of the write path. */
  private synchronized WriteQueue writes() {
    requireWritable();
    if (writes == null) {
      writes = new WriteQueue(thread, directory, catalogs, mappings, reader, counters, ownBudget);
    }
    return writes;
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
    closed = true;
    thread.stop();
    sweeper.close();
  }
}
