package dev.meshcache.internal.store.read;

import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * The values that were found current at one change count of the catalog, under the names by which
 * they were asked for. The resident table's nodes lie scattered among the models, a cache miss
 * each; these arrays are dense.
 *
 * <p>Hits fill it, with no lock and no allocation. A slot is written once, so a reader sees either
 * its final content or a null. A name that finds no room is simply left out.
 */
public final class HitTable<T> {
  private static final int MAX_PROBES = 16;
  private static final int MAX_SLOTS = 1 << 24;

  final long changeCount;

  // 0 in a free slot. Setting it claims the slot.
  private final AtomicIntegerArray hashes;
  private final @Nullable Object[] names;
  private final @Nullable T[] values;
  private final int shift;

  HitTable(long changeCount, int expected, EntryDecoder<T> decoder) {
    int slots = slotsFor(expected);
    this.changeCount = changeCount;
    this.hashes = new AtomicIntegerArray(slots);
    this.names = new Object[slots];
    this.values = decoder.newArray(slots);
    this.shift = Integer.numberOfLeadingZeros(slots - 1);
    // The first use of each in a JVM allocates, which a hit may not.
    hashes.compareAndSet(0, hashes.get(0), 0);
  }

  /** Returns a power of two that leaves at least half of the slots free. */
  private static int slotsFor(int expected) {
    return Integer.highestOneBit(Math.min(Math.max(expected, MAX_PROBES), MAX_SLOTS / 4)) * 4;
  }

  boolean hasRoomFor(int expected) {
    return names.length >= slotsFor(expected);
  }

  /** Returns the values by slot. Taking one as a {@code T} from here would cost a cast. */
  public @Nullable T[] values() {
    return values;
  }

  /** Returns the name's slot, or -1. */
  @SuppressWarnings("ReferenceEquality") // Callers mostly keep their names.
  public int find(Object name) {
    int hash = hash(name);
    for (int slot = hash >>> shift, probes = 1; ; slot = next(slot), probes++) {
      Object found = names[slot];
      if (found == name || (found != null && hashes.get(slot) == hash && name.equals(found))) {
        return slot;
      }
      if (found == null || probes == MAX_PROBES) {
        return -1;
      }
    }
  }

  void add(Object name, T value) {
    int hash = hash(name);
    for (int slot = hash >>> shift, i = 0; i < MAX_PROBES; slot = next(slot), i++) {
      if (hashes.get(slot) == 0 && hashes.compareAndSet(slot, 0, hash)) {
        values[slot] = value;
        names[slot] = name;
        return;
      }
    }
  }

  private int next(int slot) {
    return (slot + 1) & (names.length - 1);
  }

  /** Multiplying spreads names that differ in their last digit. */
  private static int hash(Object name) {
    return name.hashCode() * 0x9E3779B9 | 1;
  }
}
