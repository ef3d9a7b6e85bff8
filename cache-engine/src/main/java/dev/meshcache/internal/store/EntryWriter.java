package dev.meshcache.internal.store;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.pack.PackWriter;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.ResidentSweeper;
import dev.meshcache.internal.store.read.StoreReader;
import dev.meshcache.internal.store.segment.Put;
import dev.meshcache.internal.store.write.Background;
import dev.meshcache.internal.store.write.Forecast;
import dev.meshcache.internal.store.write.SegmentChoice;
import dev.meshcache.internal.store.write.StoreWriter;
import dev.meshcache.internal.store.write.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The writing half of an {@link EntryStore}: it stores a model with its textures, and words the
 * failures. Thread-safe.
 */
final class EntryWriter<T> implements StoreThread.Maintenance {
  private static final int PUT_ATTEMPTS = 3;

  /** A change to the store. */
  private interface Change<R> {
    R make() throws IOException;
  }

  private final StoreDirectory directory;
  private final CurrentCatalog catalogs;
  private final StoreReader<T> reader;
  private final Counters counters;
  private final long ownBudget;
  private final SegmentChoice choice;
  private final StoreWriter writer;
  private final ExitHook exitHook;
  private volatile boolean finished;

  EntryWriter(
      StoreDirectory directory,
      CurrentCatalog catalogs,
      MappedSegments mappings,
      StoreReader<T> reader,
      ResidentSweeper sweeper,
      Counters counters,
      EntryStore.Settings settings) {
    this.directory = directory;
    this.catalogs = catalogs;
    this.reader = reader;
    this.counters = counters;
    ownBudget = settings.budget();
    choice = new SegmentChoice(settings.chronicleAllowed(), settings.plainAllowed());
    writer =
        new StoreWriter(
            directory, catalogs, mappings, reader, sweeper, counters, choice, ownBudget);
    exitHook = new ExitHook(writer, counters);
    exitHook.add();
  }

  /** Stores a model, and those of its textures that are lacking. */
  T put(String key, EntryData data, Lease lease) {
    try {
      for (int attempt = 1; attempt <= PUT_ATTEMPTS; attempt++) {
        putTextures(data, attempt > 1);
        T value = putAndRestore(reader, key, data, 0, lease);
        if (value != null) {
          return value;
        }
      }
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "making room for it evicted its own textures "
              + PUT_ATTEMPTS
              + " times; the store's budget of "
              + budget(catalogs, ownBudget)
              + " bytes is too small");
    } catch (StoreFailure failure) {
      throw failure.in("cannot store " + key);
    }
  }

  /** The bytes were hashed and compared on their way in, so they are not read again. */
  private <V> @Nullable V putAndRestore(
      StoreReader<V> restorer, String key, EntryData data, long comingBytes, Lease lease) {
    List<Put> puts = List.of(new Put(key, data));
    Written written;
    try {
      written = writer.put(puts, new Forecast(0, comingBytes), lease).get(0);
    } catch (IOException | RuntimeException | Error e) {
      throw failure(e);
    }
    StoredEntry entry =
        requireNonNull(written.segment()).entry(written.location(), written.keyHash(), false);
    return restorer.accept(key, written.catalog(), written.slot(), entry, lease);
  }

  Entry putTexture(String key, EntryData data, long comingBytes, Lease lease) {
    return requireNonNull(putAndRestore(reader.textures(), key, data, comingBytes, lease));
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
      try (Lease lease = new Lease()) {
        Entry present = present(link, lease);
        boolean lacking = present == null || !link.accepts(present);
        if (lacking) {
          putTexture(link.key(), target.toData(), 0, lease);
        }
        if (spare || (!lacking && present != target)) {
          reader.textures().markRead(link.key());
        }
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
    if (bytes > maxLinkedBytes(catalogs, ownBudget)) {
      throw new StoreFailure(
          StoreFailure.Reason.TOO_LARGE,
          "the model and its textures need "
              + bytes
              + " bytes, more than half of the store's budget of "
              + budget(catalogs, ownBudget)
              + " bytes");
    }
  }

  /**
   * Returns the most that a model and its textures may take. They are placed one by one, and may
   * leave each segment half empty.
   */
  static long maxLinkedBytes(CurrentCatalog catalogs, long ownBudget) {
    return budget(catalogs, ownBudget) / 2;
  }

  private static long budget(CurrentCatalog catalogs, long ownBudget) {
    Catalog catalog = catalogs.live();
    if (catalog != null) {
      return catalog.header.budget();
    }
    return ownBudget > 0 ? ownBudget : CatalogHeader.DEFAULT_BUDGET;
  }

  private @Nullable Entry present(Link link, Lease lease) {
    try {
      return reader.textures().residentOrRestored(link.key(), lease);
    } catch (StoreFailure damaged) {
      return null;
    }
  }

  <V> void putAll(Map<String, V> values, Function<V, EntryData> encode) {
    new BulkPut<V>(
            values.size(),
            value -> {
              EntryData data = encode.apply(value);
              putTextures(data, false);
              return data;
            },
            (puts, coming) -> change(() -> writer.put(puts, coming, null)))
        .run(values.entrySet().iterator());
  }

  boolean remove(byte[] key) {
    return change(() -> writer.remove(key));
  }

  void clear() {
    change(
        () -> {
          writer.clear();
          return true;
        });
  }

  void drop(Supplier<List<CatalogScan.Slot>> slots) {
    change(
        () -> {
          writer.drop(slots);
          return true;
        });
  }

  /** Replaces everything in the store with these entries, in segments that are sized to fit. */
  void replaceWithPack(Map<String, Entry> entries) {
    change(
        () ->
            Background.call(
                "pack",
                () -> {
                  writer.replaceCatalog(
                      new PackWriter(directory, choice.factory(), Link.withTargets(entries))
                          ::write);
                  return true;
                }));
  }

  /** Records the budget in the store: now if that can be done, or else before the next change. */
  void recordBudget() {
    try {
      writer.budget(ownBudget);
    } catch (IOException | RuntimeException postponed) {
      // Reading needs no budget, and a put that meets the same cause throws.
      counters.failures.incrementAndGet();
      counters.log().debug("will record its budget with the next change", postponed);
    }
  }

  void prepare(long comingBytes) {
    choice.prepare();
    writer.expect(comingBytes);
  }

  private <R> R change(Change<R> change) {
    try {
      return change.make();
    } catch (IOException | RuntimeException | Error e) {
      throw failure(e);
    }
  }

  private RuntimeException failure(Throwable cause) {
    if (finished && cause instanceof IllegalStateException closed) {
      return closed;
    }
    counters.failures.incrementAndGet();
    if (cause instanceof StoreFailure failure) {
      return failure;
    }
    if (cause instanceof LinkageError) {
      return new StoreFailure(
          StoreFailure.Reason.MISSING_RUNTIME,
          "the libraries for writing could not be loaded: " + cause,
          cause);
    }
    boolean readOnly = Files.isDirectory(directory.root) && !Files.isWritable(directory.root);
    return readOnly && StoreFailure.isIo(cause)
        ? new StoreFailure(
            StoreFailure.Reason.READ_ONLY, directory.root + " cannot be written", cause)
        : StoreFailure.of(directory.root, cause);
  }

  @Override
  public void tick() throws IOException {
    writer.tick();
  }

  @Override
  public void finish() {
    finished = true;
    try {
      writer.close();
    } catch (IOException | RuntimeException | Error e) {
      // The segment stays readable, as after a crash.
      counters.failed(ExitHook.UNRELEASED, e);
    }
    exitHook.remove();
  }

  /** Throws unless every segment that was released is on disk. */
  void requireSynced() {
    Throwable cause = writer.unsynced();
    if (cause != null) {
      throw StoreFailure.of(directory.root, cause).in("what was stored may not be on disk");
    }
  }
}
