package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Walks a whole catalog: its keys, its damage and its bytes. Takes no lock. */
public final class CatalogScan {
  /** What a slot held when it was looked at. */
  public record Slot(long keyHash, long location) {}

  /** {@code key} is empty where the damage hides it. */
  public record Damage(String key, String problem, Slot slot) {}

  public record Findings(int checked, List<Damage> damaged) {}

  public record Usage(
      int models,
      int segments,
      long maxBytes,
      long diskBytes,
      long liveBytes,
      long deadBytes,
      long sharedBytes,
      long pinnedBytes) {}

  private interface Visitor {
    void visit(StoredEntry entry);
  }

  private final StoreDirectory directory;
  private final CurrentCatalog catalogs;
  private final MappedSegments mappings;

  public CatalogScan(StoreDirectory directory, CurrentCatalog catalogs, MappedSegments mappings) {
    this.directory = directory;
    this.catalogs = catalogs;
    this.mappings = mappings;
  }

  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    walk(keys::clear, entry -> keys.add(entry.key()));
    keys.sort(null);
    return Collections.unmodifiableList(keys);
  }

  /** Checks every checksum, and gives each sound entry to {@code inspect}, which may throw. */
  public Findings verify(Consumer<Entry> inspect) {
    return walk(
        () -> {},
        entry -> {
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
        });
  }

  public Usage usage() {
    // Models, live bytes and shared bytes.
    long[] sums = new long[3];
    Map<Integer, BitSet> seen = new HashMap<>();
    Runnable reset =
        () -> {
          Arrays.fill(sums, 0);
          seen.clear();
        };
    walk(
        reset,
        entry -> {
          entry.checkBody();
          BitSet chunks =
              seen.computeIfAbsent(Location.segment(entry.location), number -> new BitSet());
          sums[0]++;
          sums[1] += Room.ofValue(entry.length()).bytes();
          for (int i = 0; i < entry.recordCount(); i++) {
            int chunk = entry.recordOffset(i) / Location.ALIGNMENT;
            sums[chunks.get(chunk) ? 2 : 1] += Room.ofValue(entry.recordLength(i)).bytes();
            chunks.set(chunk);
          }
        });
    Catalog catalog = catalogs.live();
    List<SegmentTable.Row> rows = catalog == null ? List.of() : catalog.segments.list();
    long used = rows.stream().mapToLong(row -> row.fill().usedBytes()).sum();
    long budget = catalog == null ? CatalogHeader.DEFAULT_BUDGET : catalog.header.budget();
    mappings.unlisted(catalog).forEach(mappings::retire);
    return new Usage(
        (int) sums[0],
        rows.size(),
        budget == CatalogHeader.UNLIMITED ? Long.MAX_VALUE : budget,
        directory.diskBytes(),
        sums[1],
        Math.max(0, used - sums[1]),
        sums[2],
        mappings.pinnedBytes());
  }

  /** Visits every entry of one generation, starting again if another replaces it meanwhile. */
  private Findings walk(Runnable reset, Visitor visitor) {
    Catalog catalog = catalogs.checked();
    while (catalog != null) {
      reset.run();
      Findings findings = walk(catalog, visitor);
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
        0, empty ? List.of() : List.of(new Damage("", problem.problem(), new Slot(0, 0))));
  }

  private Findings walk(Catalog catalog, Visitor visitor) {
    Set<Integer> listed = catalog.segments.numbers();
    Map<Integer, MappedSegment> measured = new HashMap<>();
    List<Damage> damaged = new ArrayList<>();
    int checked = 0;
    for (int slot = 0; slot < catalog.slots(); slot++) {
      long location = catalog.location(slot);
      int number = Location.segment(location);
      if (location == Location.NONE || isEvicted(catalog, listed, location)) {
        continue;
      }
      String key = "";
      try {
        if (!CheckedWord.isSound(location)) {
          throw StoreFailure.damaged("catalog slot " + slot + " fails its check");
        }
        StoredEntry entry =
            measured
                .computeIfAbsent(number, n -> mappings.get(catalog.id, n, true))
                .entry(location, catalog.hash(slot), false);
        if (Key.hash(entry.keyBytes(), catalog.id) != entry.keyHash || !catalog.isReachable(slot)) {
          throw StoreFailure.damaged("catalog slot " + slot + " does not match its entry's key");
        }
        key = entry.key();
        visitor.visit(entry);
      } catch (StoreFailure failure) {
        if (catalog.location(slot) != location || isEvicted(catalog, Set.of(), location)) {
          continue;
        }
        // A file that cannot be opened now may be sound, so a repair is not told its slot.
        Slot held =
            failure.reason() == StoreFailure.Reason.IO
                ? new Slot(0, 0)
                : new Slot(catalog.hash(slot), location);
        damaged.add(new Damage(key, failure.problem(), held));
      }
      checked++;
    }
    return new Findings(checked, damaged);
  }

  private boolean isEvicted(Catalog catalog, Set<Integer> known, long location) {
    int number = Location.segment(location);
    return CheckedWord.isSound(location)
        && !known.contains(number)
        && catalog.segments.find(number, -1) < 0
        && !Files.exists(directory.segment(catalog.id, number));
  }
}
