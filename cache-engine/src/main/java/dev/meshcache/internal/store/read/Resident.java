package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.util.Set;

/**
 * A value that this process has restored, and the catalog slots that keep it valid: its own, and
 * those of its textures.
 */
public final class Resident<T> {
  static final Resident<?>[] NO_TEXTURES = {};

  public final T value;
  final long storeId;
  final long location;
  final long firstLocation;
  final long keyHash;
  final Resident<?>[] textures;

  // Both are hints that are checked before they are trusted, so races are harmless.
  private int slot;
  private boolean marked;
  // A change count at which the slot was seen unchanged. Any such value will do, so races are
  // harmless.
  private long confirmedAt;

  public Resident(T value, Catalog catalog, StoredEntry entry, int slot) {
    this(value, catalog, entry, slot, NO_TEXTURES);
  }

  Resident(T value, Catalog catalog, StoredEntry entry, int slot, Resident<?>[] textures) {
    this.textures = textures;
    this.value = value;
    this.storeId = catalog.id;
    this.firstLocation = catalog.firstLocation(slot);
    this.location = entry.location;
    this.keyHash = entry.keyHash;
    this.slot = slot;
  }

  /** The resident hit: one acquire-read of a word that all models share, and so is in cache. */
  public boolean isConfirmed(Catalog catalog) {
    return catalog.changeCount() == confirmedAt;
  }

  boolean wasConfirmedAt(long changeCount) {
    return confirmedAt == changeCount;
  }

  /**
   * Checks the slot and marks it as read, so that later hits at this change count need do neither.
   */
  public boolean confirm(Catalog catalog) {
    long changeCount = catalog.changeCount();
    if (!isUnchanged(catalog)) {
      return false;
    }
    markRead(catalog);
    if ((changeCount & 1) == 0) {
      confirmedAt = changeCount;
    }
    return true;
  }

  /** A location is unique, so finding it proves the slot. */
  boolean isUnchanged(Catalog catalog) {
    for (Resident<?> texture : textures) {
      if (!texture.isUnchanged(catalog)) {
        return false;
      }
    }
    return catalog.location(slot) == location && catalog.id == storeId;
  }

  /** Also true if the catalog grew or the entry was relocated. No I/O and no allocation. */
  boolean isValid(Catalog catalog) {
    for (Resident<?> texture : textures) {
      if (!texture.isValid(catalog)) {
        return false;
      }
    }
    if (catalog.id == storeId
        && catalog.holds(slot, firstLocation)
        && catalog.hash(slot) == keyHash) {
      return true;
    }
    int found = catalog.id == storeId ? catalog.find(keyHash) : -1;
    if (found < 0
        || (catalog.location(found) != location && !catalog.holds(found, firstLocation))) {
      return false;
    }
    slot = found;
    return true;
  }

  /** Returns whether the value points into one of these segments. */
  boolean isIn(Set<Integer> segments) {
    for (Resident<?> texture : textures) {
      if (texture.isIn(segments)) {
        return true;
      }
    }
    return segments.contains(Location.segment(location));
  }

  /** After the catalog grew, a mark must not go to the slot of the old generation. */
  void movedTo(int newSlot) {
    slot = newSlot;
  }

  void markRead(Catalog catalog) {
    if (!marked) {
      marked = true;
      markReadAgain(catalog);
    }
  }

  /** For a relocated entry, whose mark was cleared. */
  void markReadAgain(Catalog catalog) {
    catalog.markRead(slot);
    for (Resident<?> texture : textures) {
      texture.markReadAgain(catalog);
    }
  }
}
