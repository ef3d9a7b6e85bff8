package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The read path: resident hits and restores. It never waits, and loads no Chronicle class.
 *
 * <p>A reader gives models. Their textures come from a second reader, in which each stays resident,
 * so that it is checked once for all its models.
 *
 * <p>A value may be touched for as long as the {@link Lease} that it was asked for with. Hits take
 * none, and hand theirs out.
 */
public final class StoreReader<T> {
  /** Room for a small level, which spares it five resizings. */
  private static final int LEVEL_MODELS = 256;

  /** Textures are small, and each stays anyway while a model that is held links to it. */
  private static final int TEXTURE_SHARE = 8;

  private final CurrentCatalog catalogs;
  private final MappedSegments segments;
  private final EntryDecoder<T> decoder;
  private final boolean trustCleanSegments;
  private final boolean readsTextures;
  private final ResidentBound bound;
  private final ConcurrentHashMap<String, Resident<T>> residents =
      new ConcurrentHashMap<>(LEVEL_MODELS);
  // Null while the catalog keeps changing, and until there are hits to fill it.
  private volatile @Nullable HitTable<T> hits;
  // Only a hint, so races are harmless.
  private boolean hitsWanted;
  // Made by the first link, so that a store without textures loads none of their classes.
  private volatile @Nullable StoreReader<Entry> textures;

  public StoreReader(
      CurrentCatalog catalogs,
      MappedSegments segments,
      EntryDecoder<T> decoder,
      boolean trustCleanSegments,
      long maxResidentBytes) {
    this(catalogs, segments, decoder, trustCleanSegments, maxResidentBytes, false);
  }

  private StoreReader(
      CurrentCatalog catalogs,
      MappedSegments segments,
      EntryDecoder<T> decoder,
      boolean trustCleanSegments,
      long maxResidentBytes,
      boolean readsTextures) {
    this.bound = new ResidentBound(maxResidentBytes);
    this.readsTextures = readsTextures;
    this.catalogs = catalogs;
    this.segments = segments;
    this.decoder = decoder;
    this.trustCleanSegments = trustCleanSegments;
  }

  /** Returns the reader of the texture entries. */
  public StoreReader<Entry> textures() {
    StoreReader<Entry> known = textures;
    return known != null ? known : makeTextures();
  }

  private synchronized StoreReader<Entry> makeTextures() {
    if (textures == null) {
      textures =
          new StoreReader<>(
              catalogs,
              segments,
              new Undecoded(),
              trustCleanSegments,
              bound.maxBytes / TEXTURE_SHARE,
              true);
    }
    return textures;
  }

  private static final class Undecoded implements EntryDecoder<Entry> {
    @Override
    public Entry decode(Entry entry, @Nullable Entry predecessor) {
      return entry;
    }
  }

  /** Returns a resident value that eviction has not moved, and marks it as read. */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable T resident(String key, Lease lease) {
    Resident<T> resident = residents.get(key);
    Catalog catalog = catalogs.get();
    if (resident == null || catalog == null) {
      return null;
    }
    return resident.isConfirmed(catalog)
            || (lease == Lease.FOREVER && resident.confirm(catalog))
            || recheck(resident, catalog, false, lease)
        ? use(resident)
        : null;
  }

  private @Nullable T use(Resident<T> resident) {
    T value = resident.value();
    if (value != null) {
      bound.use(resident);
    }
    return value;
  }

  public boolean isResident(String key) {
    Resident<T> resident = residents.get(key);
    return resident != null && !resident.isCollected();
  }

  /** Returns what {@link #hit} has given since the catalog last changed, if that was noted. */
  public @Nullable HitTable<T> hits() {
    HitTable<T> table = hits;
    Catalog catalog = catalogs.get();
    return table != null && catalog != null && table.changeCount == catalog.changeCount()
        ? table
        : null;
  }

  /**
   * Returns a resident value, even a relocated one, and notes it in {@link #hits}.
   *
   * @param keys the key of each name, or null if the name is the key
   */
  public @Nullable T hit(Object name, @Nullable Map<?, String> keys) {
    // Read first: whoever makes the lookups below out of date drops this table afterwards.
    HitTable<T> table = hits;
    String key = keys == null ? name.toString() : keys.get(name);
    Resident<T> resident = key == null ? null : residents.get(key);
    Catalog catalog = catalogs.get();
    if (resident == null
        || catalog == null
        || !(resident.isConfirmed(catalog)
            || resident.confirm(catalog)
            || recheck(resident, catalog, true, Lease.FOREVER))) {
      return null;
    }
    T value = use(resident);
    if (table != null && value != null && resident.wasConfirmedAt(table.changeCount)) {
      table.add(name, value);
    }
    if (!hitsWanted) {
      hitsWanted = true;
    }
    return value;
  }

  /** Comes after a name has got another key, or a value has left the resident table. */
  public void forgetHits() {
    if (hits != null) {
      hits = null;
    }
  }

  /** Makes a table for the hits at this change count, if there are hits and none fits them. */
  void prepareHits(long changeCount) {
    HitTable<T> table = hits;
    int count = residents.size();
    boolean fits = table != null && table.changeCount == changeCount && table.hasRoomFor(count);
    if (hitsWanted && !fits) {
      hits = new HitTable<>(changeCount, count, decoder);
    }
    hitsWanted = false;
  }

  private static boolean recheck(
      Resident<?> resident, Catalog catalog, boolean evenIfRelocated, Lease lease) {
    if (resident.isValid(catalog)
        && (evenIfRelocated || resident.isUnchanged(catalog))
        && resident.holdFor(lease)) {
      resident.markReadAgain(catalog);
      return true;
    }
    return false;
  }

  /** What a restore leaves behind. */
  public enum Use {
    /** The value is resident, and eviction knows that it was read. */
    READ,
    /** The value is resident. */
    KEEP,
    /** Only its textures are resident. */
    PEEK
  }

  /**
   * Returns the key's value, or null if it has none or one of its textures is gone.
   *
   * @throws StoreFailure if the entry is damaged or of another version
   */
  public @Nullable T restore(String key, Use use, Lease lease) {
    Found<T> restored = find(key, use, lease);
    return restored == null ? null : restored.value;
  }

  /** Like {@link #restore}, but a value that is resident is not checked again. */
  public @Nullable T residentOrRestored(String key, Lease lease) {
    Found<T> found = residentOrFound(key, lease);
    return found == null ? null : found.value;
  }

  /** A resident with its value, which it may itself hold only weakly. */
  private record Found<T>(Resident<T> resident, T value) {}

  private @Nullable Found<T> residentOrFound(String key, Lease lease) {
    Resident<T> known = residents.get(key);
    Catalog catalog = catalogs.live();
    T value =
        known != null && catalog != null && known.isUnchanged(catalog) && known.holdFor(lease)
            ? use(known)
            : null;
    return known != null && value != null ? new Found<>(known, value) : find(key, Use.KEEP, lease);
  }

  /** Tells eviction that a resident value is in use. */
  public void markRead(String key) {
    Resident<T> known = residents.get(key);
    Catalog catalog = catalogs.get();
    if (known != null && catalog != null && known.isValid(catalog)) {
      known.markReadAgain(catalog);
    }
  }

  private @Nullable Found<T> find(String key, Use use, Lease lease) {
    byte[] keyBytes = Key.encodeOrNull(key);
    Catalog catalog = catalogs.live();
    while (catalog != null && keyBytes != null) {
      long hash = Key.hash(keyBytes, catalog.id);
      int slot = catalog.find(hash);
      long location = slot < 0 ? Location.NONE : catalog.location(slot);
      StoreFailure failure = null;
      if (location != Location.NONE) {
        try {
          StoredEntry entry = open(catalog, location, hash, keyBytes, lease);
          return link(key, use, catalog, slot, entry, lease);
        } catch (StoreFailure e) {
          if (catalog.location(slot) != location) {
            continue;
          }
          // An evicted segment goes before the entries that are being relocated out of it.
          boolean evicted =
              CheckedWord.isSound(location)
                  && catalog.segments.find(Location.segment(location), -1) < 0;
          failure = evicted ? null : e;
        }
      }
      // The directory may have been replaced, which nothing in the old catalog shows.
      Catalog newer = catalogs.checked();
      if (newer == catalog) {
        if (failure != null) {
          throw failure;
        }
        return null;
      }
      catalog = newer;
    }
    return null;
  }

  private StoredEntry open(Catalog catalog, long location, long hash, byte[] key, Lease lease) {
    if (!CheckedWord.isSound(location)) {
      throw StoreFailure.damaged("its catalog slot fails its check");
    }
    Object event = StoreEvents.beginRestore();
    int number = Location.segment(location);
    MappedSegment segment = trustCleanSegments ? segments.get(catalog.id, number, lease) : null;
    boolean whole = false;
    if (segment == null || !segment.isClean(catalog)) {
      segment = segments.intact(catalog.id, number, lease);
      whole = true;
    }
    StoredEntry entry = segment.restore(catalog, location, hash, whole);
    if (!entry.hasKey(key)) {
      throw StoreFailure.damaged("its catalog slot points to another key");
    }
    if (event != null) {
      StoreEvents.endRestore(event, entry, whole);
    }
    return entry;
  }

  /** Returns the value of an entry that has been checked, or null as {@link #restore} does. */
  public @Nullable T accept(String key, Catalog catalog, int slot, StoredEntry entry, Lease lease) {
    Found<T> found = link(key, Use.KEEP, catalog, slot, entry, lease);
    return found == null ? null : found.value;
  }

  private @Nullable Found<T> link(
      String key, Use use, Catalog catalog, int slot, StoredEntry entry, Lease lease) {
    if (entry.isTexture() != readsTextures) {
      return null;
    }
    List<Link> links = readsTextures ? List.of() : entry.links();
    Resident<?>[] linked = links.isEmpty() ? Resident.NO_TEXTURES : resolve(entry, links, lease);
    if (linked == null) {
      return null;
    }
    if (use == Use.PEEK) {
      T value = decoder.decode(entry, null);
      return new Found<>(new Resident<>(value, catalog, entry, slot, linked), value);
    }
    Found<T> kept = keep(key, catalog, slot, entry, linked, lease);
    if (use == Use.READ) {
      kept.resident.markRead(catalog);
    }
    return kept;
  }

  private Resident<?> @Nullable [] resolve(StoredEntry entry, List<Link> links, Lease lease) {
    Resident<?>[] linked = new Resident<?>[links.size()];
    List<Link> resolved = new ArrayList<>(linked.length);
    for (Link link : links) {
      Found<Entry> texture;
      try {
        texture = textures().residentOrFound(link.key(), lease);
      } catch (StoreFailure failure) {
        throw failure.in(link.key());
      }
      if (texture == null || !link.accepts(texture.value)) {
        return null;
      }
      linked[resolved.size()] = texture.resident;
      resolved.add(new Link(link.key(), link.hash(), texture.value));
    }
    entry.resolve(resolved);
    return linked;
  }

  /** Makes an entry resident. Threads that restore it at once all get the same value. */
  private Found<T> keep(
      String key, Catalog catalog, int slot, StoredEntry entry, Resident<?>[] linked, Lease lease) {
    while (true) {
      Resident<T> old = residents.get(key);
      T known = old != null && old.storeId == catalog.id ? old.value() : null;
      if (old != null
          && known != null
          && old.location == entry.location
          && Arrays.equals(old.textures, linked)
          && old.holdFor(lease)) {
        old.movedTo(slot);
        bound.use(old);
        return new Found<>(old, known);
      }
      boolean moved = old != null && known != null && catalog.holds(slot, old.firstLocation);
      T value = decoder.decode(entry, moved ? known : null);
      Resident<T> fresh = new Resident<>(value, catalog, entry, slot, linked);
      fresh.usedIn = bound.epoch();
      if (old != null && known != null && moved) {
        fresh.succeed(old, known);
      }
      // If it has been replaced already, it must not push out the newer value.
      if (catalog.location(slot) != entry.location || insert(key, old, fresh)) {
        return new Found<>(fresh, value);
      }
    }
  }

  private boolean insert(String key, @Nullable Resident<T> old, Resident<T> fresh) {
    boolean inserted =
        old == null
            ? residents.putIfAbsent(key, fresh) == null
            : residents.replace(key, old, fresh);
    if (inserted) {
      if (old != null) {
        forgetHits();
      }
      bound.add(fresh);
      if (bound.isDue()) {
        trim();
      }
    }
    return inserted;
  }

  /** For the store's thread. */
  void trimIfDue() {
    if (bound.isDueByUse()) {
      trim();
    }
  }

  private void trim() {
    bound.trim(residents);
    // Each value's next hit must note the new epoch.
    forgetHits();
  }

  public void forget(String key) {
    residents.remove(key);
    forgetHits();
  }

  /** Returns a number by which keys sort in the order of their bytes on disk; 0 for a miss. */
  public long filePosition(String key) {
    byte[] keyBytes = Key.encodeOrNull(key);
    // Looking for a catalog that is not there lists two folders, which a hint is not worth.
    Catalog catalog = catalogs.get() == null ? null : catalogs.live();
    if (catalog == null || keyBytes == null) {
      return 0;
    }
    int slot = catalog.find(Key.hash(keyBytes, catalog.id));
    long location = slot < 0 ? Location.NONE : catalog.location(slot);
    return (long) Location.segment(location) << Integer.SIZE | Location.offset(location);
  }

  /**
   * Drops values that are stale or in these segments, and restores relocated ones from their copy.
   */
  void sweep(@Nullable Catalog catalog, Set<Integer> lostSegments, boolean onlyThose) {
    StoreReader<Entry> linked = textures;
    if (linked != null) {
      linked.sweep(catalog, lostSegments, onlyThose);
    }
    for (Map.Entry<String, Resident<T>> item : residents.entrySet()) {
      Resident<T> resident = item.getValue();
      boolean lost = resident.isIn(lostSegments);
      if (!lost && (onlyThose || (catalog != null && resident.isUnchanged(catalog)))) {
        continue;
      }
      if (catalog != null && resident.isValid(catalog) && !resident.isCollected()) {
        if (!resident.isUnchanged(catalog)) {
          // If its copy is being relocated in turn, the value stays until the next sweep.
          follow(item.getKey());
          continue;
        }
        if (!lost) {
          continue;
        }
      } else if (catalog != null && catalog.header.moving()) {
        // Its slots are being emptied, which says nothing about the entries.
        return;
      }
      residents.remove(item.getKey(), resident);
      forgetHits();
    }
  }

  /** Moves a resident value to the copy that eviction made. */
  public void follow(String key) {
    StoreReader<Entry> linked = textures;
    if (linked != null) {
      linked.follow(key);
    }
    try (Lease lease = new Lease()) {
      if (isResident(key)) {
        restore(key, Use.KEEP, lease);
      }
    } catch (StoreFailure damaged) {
      forget(key);
    }
  }

  public void close() {
    StoreReader<Entry> linked = textures;
    if (linked != null) {
      linked.close();
    }
    residents.clear();
    forgetHits();
  }
}
