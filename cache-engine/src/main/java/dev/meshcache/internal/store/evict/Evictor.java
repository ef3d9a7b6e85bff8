package dev.meshcache.internal.store.evict;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.read.Counters;
import dev.meshcache.internal.store.read.MappedSegment;
import dev.meshcache.internal.store.read.MappedSegments;
import dev.meshcache.internal.store.read.StoreEvents;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a store within its budget by retiring whole segments, oldest first. Runs under the lock.
 *
 * <p>Entries that were read since they were written get a second chance. Their slots are left
 * pointing at the deleted file, which the processes that use them still map, until the writer has
 * copied them into the room that the deletion made. One that fills most of its segment could never
 * be copied, so that segment is renamed to be the newest instead. So is one whose textures in use
 * would not all be copied, since each takes its models with it.
 */
public final class Evictor {
  /** More segments than other writers retire while one of them is relocating entries. */
  private static final int RELOCATION_GRACE_SEGMENTS = 64;

  /** Each round walks the catalog under the lock, which other writers wait for. */
  private static final int MAX_RENEWAL_ROUNDS = 32;

  /** Tells whether a live process holds a segment. */
  public interface Owners {
    boolean isOwned(int number) throws IOException;
  }

  private final StoreDirectory directory;
  private final MappedSegments mappings;
  private final Counters counters;
  private final Owners owners;
  // A renewal clears the marks. These stand in for them while one model's entries are written: the
  // bytes in use by new segment number, and the slots that had been read.
  private final Map<Integer, Long> renewedBytes = new HashMap<>();
  private final BitSet renewedSlots = new BitSet();
  // These last until the survivors have been copied.
  private final Map<Integer, MappedSegment> mapped = new HashMap<>();
  private final Set<Integer> deleted = new HashSet<>();
  private Lease lease = new Lease();

  public Evictor(
      StoreDirectory directory, MappedSegments mappings, Counters counters, Owners owners) {
    this.directory = directory;
    this.mappings = mappings;
    this.counters = counters;
    this.owners = owners;
  }

  public static long reservedBytes(List<Row> rows) {
    long bytes = 0;
    for (Row row : rows) {
      bytes += row.fileBytes();
    }
    return bytes;
  }

  /**
   * Says that a model has been written, after which readers may have marked their entries again.
   */
  public void forgetRenewals() {
    renewedBytes.clear();
    renewedSlots.clear();
  }

  /** Says that the survivors have been copied or given up, and returns the deleted segments. */
  public Set<Integer> endEviction() {
    Set<Integer> numbers = Set.copyOf(deleted);
    deleted.clear();
    mapped.clear();
    lease.close();
    lease = new Lease();
    return numbers;
  }

  /** Frees budget for {@code bytes} more, and returns survivors that take at most {@code spare}. */
  public List<Survivor> makeRoom(Catalog catalog, long bytes, long spare) throws IOException {
    boolean widens = spare == Long.MAX_VALUE;
    // The catalog may be another store's by now.
    mapped.clear();
    Map<Integer, Victim> victims;
    boolean renewed;
    int rounds = 0;
    do {
      victims = choose(catalog, bytes, widens);
      if (victims.isEmpty()) {
        return List.of();
      }
      findSlots(catalog, victims);
      renewed = false;
      rounds++;
      long room = widens ? budgetLeft(catalog, victims.values(), bytes) : spare;
      for (Victim victim : victims.values()) {
        renewed |=
            rounds <= MAX_RENEWAL_ROUNDS
                && !renewedBytes.containsKey(victim.row.number())
                && victim.needsRenewal(room)
                && renew(catalog, victim);
        room -= Math.min(victim.readBytes(), victim.allowance);
      }
    } while (renewed);
    for (Victim victim : victims.values()) {
      // It could not be renewed, so as much of it is copied as there is room for.
      if (victim.hasTextureInUse()) {
        victim.allowance = victim.row.fileBytes();
      }
    }
    List<Survivor> survivors = emptySlots(catalog, victims.values(), spare);
    CrashPoints.reach("slots evicted");
    for (Victim victim : victims.values()) {
      catalog.segments.remove(victim.row.number());
      deleted.add(victim.row.number());
      counters.evictions.addAndGet(victim.dropped);
      StoreEvents.evicted(
          victim.row.number(), victim.row.fileBytes(), victim.dropped, victim.relocated);
    }
    CrashPoints.reach("segment unlisted");
    directory.deleteUnlisted(catalog.id, catalog.segments);
    CrashPoints.reach("segment deleted");
    return survivors;
  }

  /** Returns by how much a segment of one entry can be widened, its own structures aside. */
  private static long budgetLeft(Catalog catalog, Collection<Victim> victims, long bytes) {
    long freed = victims.stream().mapToLong(victim -> victim.row.fileBytes()).sum();
    long left = catalog.header.budget() - reservedBytes(catalog.segments.list()) + freed - bytes;
    return left - left / 8;
  }

  private Map<Integer, Victim> choose(Catalog catalog, long bytes, boolean widens)
      throws IOException {
    List<Row> rows = catalog.segments.list();
    long excess = reservedBytes(rows) + bytes - catalog.header.budget();
    if (excess <= 0) {
      return Map.of();
    }
    // If all have been renewed, the one with the least in use goes.
    rows.sort(Comparator.comparingLong(row -> renewedBytes.getOrDefault(row.number(), -1L)));
    Map<Integer, Victim> victims = new LinkedHashMap<>();
    // Owned segments go last: their owners find them unlisted, and write their model again.
    for (int pass = 0; pass < 2; pass++) {
      for (int i = 0; i < rows.size() && excess > 0; i++) {
        Row row = rows.get(i);
        if (!victims.containsKey(row.number())
            && (pass == 1 || row.state() != State.OWNED || !owners.isOwned(row.number()))) {
          victims.put(row.number(), new Victim(row));
          // A segment that is widened for the survivors takes their room from the budget too.
          long kept = widens ? renewedBytes.getOrDefault(row.number(), 0L) * 8 / 7 : 0;
          excess -= kept > row.fileBytes() / 4 * 3 ? row.fileBytes() : row.fileBytes() - kept;
        }
      }
    }
    return victims;
  }

  private void findSlots(Catalog catalog, Map<Integer, Victim> victims) {
    int newest = Collections.max(victims.keySet());
    int oldest = catalog.segments.list().get(0).number();
    for (int slot = 0; slot < catalog.slots(); slot++) {
      long location = catalog.location(slot);
      int number = Location.segment(location);
      if (location == Location.NONE || number > newest) {
        continue;
      }
      Victim victim = victims.get(number);
      if (victim != null) {
        boolean read = catalog.wasRead(slot) || renewedSlots.get(slot);
        victim.slots.add(new Held(slot, read ? survivor(catalog, slot) : null));
      } else if (number < oldest - RELOCATION_GRACE_SEGMENTS) {
        // Left by a writer that died while it relocated.
        catalog.publish(slot, Location.NONE);
      }
    }
  }

  /** Makes the victim the newest segment, if that can be done. */
  private boolean renew(Catalog catalog, Victim victim) {
    Row row = victim.row;
    int number = catalog.header.nextSegment();
    if (row.state() == State.OWNED || number >= Location.MAX_SEGMENT) {
      return false;
    }
    catalog.header.nextSegment(number + 1);
    // In this order, a death at any step is just an eviction.
    catalog.segments.remove(row.number());
    File file = directory.segment(catalog.id, row.number()).toFile();
    File renamed = directory.segment(catalog.id, number).toFile();
    if (renamed.exists() || !file.renameTo(renamed)) {
      catalog.segments.put(row);
      return false;
    }
    catalog.segments.put(new Row(number, row.fileBytes(), row.state(), row.fill()));
    renewedBytes.put(number, victim.readBytes());
    for (Held held : victim.slots) {
      renewedSlots.set(held.slot(), held.read() != null);
      long location = catalog.location(held.slot());
      if (CheckedWord.isSound(location)) {
        catalog.relocate(held.slot(), Location.of(number, Location.offset(location)));
      }
    }
    return true;
  }

  private static List<Survivor> emptySlots(
      Catalog catalog, Collection<Victim> victims, long spare) {
    List<Survivor> survivors = new ArrayList<>();
    long left = spare;
    for (Victim victim : victims) {
      for (Held held : victim.slots) {
        Survivor survivor = held.read();
        if (survivor != null && held.readBytes() <= Math.min(left, victim.allowance)) {
          survivors.add(survivor);
          left -= held.readBytes();
          victim.allowance -= held.readBytes();
          victim.relocated += survivor.entry().isTexture() ? 0 : 1;
        } else {
          victim.dropped += catalog.isTexture(held.slot()) ? 0 : 1;
          catalog.publish(held.slot(), Location.NONE);
        }
      }
    }
    return survivors;
  }

  private @Nullable Survivor survivor(Catalog catalog, int slot) {
    long location = catalog.location(slot);
    if (!CheckedWord.isSound(location)) {
      return null;
    }
    try {
      StoredEntry entry =
          mapped
              .computeIfAbsent(
                  Location.segment(location), number -> mappings.inspect(catalog.id, number, lease))
              .entry(location, catalog.hash(slot), false);
      entry.checkBody();
      Room room = Room.ofValue(entry.length());
      for (int i = 0; i < entry.recordCount(); i++) {
        room = room.plus(Room.ofValue(entry.recordLength(i)));
      }
      return new Survivor(entry, room);
    } catch (StoreFailure damaged) {
      return null;
    }
  }

  /** A slot that points into a victim, and its entry if that is sound and was read. */
  private record Held(int slot, @Nullable Survivor read) {
    long readBytes() {
      return read == null ? 0 : read.room().bytes();
    }

    boolean isTextureInUse() {
      return read != null && read.entry().isTexture();
    }
  }

  private static final class Victim {
    final Row row;
    final List<Held> slots = new ArrayList<>();
    long allowance;
    int dropped;
    int relocated;

    Victim(Row row) {
      this.row = row;
      this.allowance = row.fileBytes() / 2;
    }

    long readBytes() {
      return slots.stream().mapToLong(Held::readBytes).sum();
    }

    /** {@code room} is what the new segment has left for copies. */
    boolean needsRenewal(long room) {
      return slots.stream().anyMatch(held -> held.readBytes() > allowance)
          || (readBytes() > Math.min(room, allowance) && hasTextureInUse());
    }

    boolean hasTextureInUse() {
      return slots.stream().anyMatch(Held::isTextureInUse);
    }
  }
}
