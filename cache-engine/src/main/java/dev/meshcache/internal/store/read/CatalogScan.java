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
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
      int plainSegments,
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

  /** Returns the models' keys in order, damaged ones too unless the damage hides them. */
  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Damage damage : walk(keys::clear, (model, textures) -> keys.add(model.key())).damaged()) {
      if (!damage.key().isEmpty()) {
        keys.add(damage.key());
      }
    }
    keys.sort(null);
    return Collections.unmodifiableList(keys);
  }

  public Unlinked unlinkedTextures() {
    return new Unlinked();
  }

  /** The textures that no model linked to when this was made. */
  public final class Unlinked {
    private final Set<Long> models = new HashSet<>();
    private final Set<Slot> slots;

    private Unlinked() {
      slots =
          new HashSet<>(
              walk(models::clear, (model, textures) -> models.add(model.location))
                  .unlinkedTextures());
    }

    public boolean isEmpty() {
      return slots.isEmpty();
    }

    /** Spares those of the models that have come since. Reads no others, so it suits the lock. */
    public List<Slot> stillUnlinked() {
      Catalog catalog = catalogs.live();
      if (catalog != null) {
        CatalogWalk.Visitor spare =
            (model, textures) ->
                textures.forEach(it -> slots.remove(new Slot(it.keyHash, it.location)));
        new CatalogWalk(directory, mappings, catalog, spare).run(models);
      }
      return List.copyOf(slots);
    }
  }

  /** Checks every checksum, and gives each sound entry to {@code inspect}, which may throw. */
  public Findings verify(Consumer<Entry> inspect) {
    Findings findings = checkAll(inspect);
    if (!findings.damaged().isEmpty()) {
      mappings.forgetChecks();
    }
    return findings;
  }

  private Findings checkAll(Consumer<Entry> inspect) {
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
    return new Usage(
        sums.models,
        rows.size(),
        (int) rows.stream().filter(row -> row.fill().isPlain()).count(),
        budget == CatalogHeader.UNLIMITED ? Long.MAX_VALUE : budget,
        directory.diskBytes(),
        sums.live,
        Math.max(0, used - sums.live),
        sums.shared,
        mappings.pinnedBytes(catalog));
  }

  /** Visits every entry of one generation, starting again if another replaces it meanwhile. */
  private Findings walk(Runnable reset, CatalogWalk.Visitor visitor) {
    Catalog catalog = catalogs.checked();
    while (catalog != null) {
      reset.run();
      Findings findings = new CatalogWalk(directory, mappings, catalog, visitor).run(Set.of());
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
