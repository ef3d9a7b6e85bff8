package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Walks a whole catalog: its keys, its damage and its bytes. Takes no lock. */
public final class CatalogScan {
  /** What a slot held when it was looked at. */
  public record Slot(long keyHash, long location) {
    static final Slot UNKNOWN = new Slot(0, 0);
  }

  /** {@code key} is empty where the damage hides it. */
  public record Damage(String key, String problem, Slot slot) {}

  /**
   * What a walk found.
   *
   * @param damagedSlots those of the damaged entries, and of the textures that made them so
   * @param unlinkedTextures those that no model links to
   */
  public record Findings(
      int checked, List<Damage> damaged, List<Slot> damagedSlots, List<Slot> unlinkedTextures) {}

  public record Usage(
      int models,
      int segments,
      long maxBytes,
      long diskBytes,
      long liveBytes,
      long deadBytes,
      long sharedBytes,
      long pinnedBytes) {}

  private final StoreDirectory directory;
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;

  public CatalogScan(StoreDirectory directory, CurrentCatalog catalogs, MappedSegments mappings) {
    this.directory = directory;
    this.catalogs = catalogs;
    this.mappings = mappings;
  }

  /** Returns the models' keys in order, and if asked those of the textures that they link to. */
  public List<String> keys(boolean withTextures) {
    Set<String> keys = new TreeSet<>();
    walk(
        keys::clear,
        (model, textures) -> {
          keys.add(model.key());
          if (withTextures) {
            textures.forEach(texture -> keys.add(texture.key()));
          }
        });
    return List.copyOf(keys);
  }

  public List<Slot> unlinkedTextures() {
    return walk(() -> {}, (model, textures) -> {}).unlinkedTextures();
  }

  /** Checks every checksum, and gives each sound entry to {@code inspect}, which may throw. */
  public Findings verify(Consumer<Entry> inspect) {
    return walk(
        () -> {},
        new CatalogWalk.Visitor() {
          @Override
          public void model(StoredEntry entry, List<StoredEntry> textures) {
            check(entry, inspect);
          }

          @Override
          public void texture(StoredEntry entry) {
            check(entry, inspect);
          }
        });
  }

  private static void check(StoredEntry entry, Consumer<Entry> inspect) {
    try {
      entry.checkAll();
    } catch (StoreFailure failure) {
      throw failure.in("segment " + Location.segment(entry.location));
    }
    try {
      inspect.accept(entry);
    } catch (RuntimeException e) {
      throw StoreFailure.damaged("its description is not valid: " + e.getMessage());
    }
  }

  /** Adds up the bytes that models use. What is met again is shared. */
  private static final class Sums implements CatalogWalk.Visitor {
    private final Map<Integer, BitSet> seen = new HashMap<>();
    int models;
    long live;
    long shared;

    void reset() {
      seen.clear();
      models = 0;
      live = 0;
      shared = 0;
    }

    @Override
    public void texture(StoredEntry entry) {
      entry.checkBody();
    }

    @Override
    public void model(StoredEntry entry, List<StoredEntry> textures) {
      entry.checkBody();
      models++;
      add(entry);
      textures.forEach(this::add);
    }

    private void add(StoredEntry entry) {
      BitSet chunks =
          seen.computeIfAbsent(Location.segment(entry.location), number -> new BitSet());
      add(chunks, Location.offset(entry.location), entry.length());
      for (int i = 0; i < entry.recordCount(); i++) {
        add(chunks, entry.recordOffset(i), entry.recordLength(i));
      }
    }

    private void add(BitSet chunks, int offset, int length) {
      if (chunks.get(offset / Location.ALIGNMENT)) {
        shared += Room.ofValue(length).bytes();
      } else {
        live += Room.ofValue(length).bytes();
      }
      chunks.set(offset / Location.ALIGNMENT);
    }
  }

  public Usage usage() {
    Sums sums = new Sums();
    walk(sums::reset, sums);
    Catalog catalog = catalogs.live();
    List<SegmentTable.Row> rows = catalog == null ? List.of() : catalog.segments.list();
    long used = rows.stream().mapToLong(row -> row.fill().usedBytes()).sum();
    long budget = catalog == null ? CatalogHeader.DEFAULT_BUDGET : catalog.header.budget();
    mappings.unlisted(catalog).forEach(mappings::retire);
    return new Usage(
        sums.models,
        rows.size(),
        budget == CatalogHeader.UNLIMITED ? Long.MAX_VALUE : budget,
        directory.diskBytes(),
        sums.live,
        Math.max(0, used - sums.live),
        sums.shared,
        mappings.pinnedBytes());
  }

  /** Visits every entry of one generation, starting again if another replaces it meanwhile. */
  private Findings walk(Runnable reset, CatalogWalk.Visitor visitor) {
    Catalog catalog = catalogs.checked();
    while (catalog != null) {
      reset.run();
      Findings findings = new CatalogWalk(directory, mappings, catalog, visitor).run();
      Catalog now = catalogs.live();
      if (now == catalog) {
        return findings;
      }
      catalog = now;
    }
    reset.run();
    StoreFailure problem = catalogs.problem();
    boolean empty = problem.reason() == StoreFailure.Reason.ABSENT;
    return new Findings(
        0,
        empty ? List.of() : List.of(new Damage("", problem.problem(), Slot.UNKNOWN)),
        List.of(),
        List.of());
  }
}
