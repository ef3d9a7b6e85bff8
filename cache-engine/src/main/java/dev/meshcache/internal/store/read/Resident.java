package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoredEntry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that this process has restored, and the catalog slots that keep it valid: its own, and
 * those of its textures.
 */
public final class Resident<T> {
  static final Resident<?>[] NO_TEXTURES = {};

  /** No count, and not what a zeroed or erased page holds either. */
  private static final long NEVER = Long.MIN_VALUE + 1;

  final long storeId;
  final long location;
  final long firstLocation;
  final long keyHash;
  final Resident<?>[] textures;

  /** The heap that the value is taken to keep alive. */
  final int bytes;

  /** The epoch of the {@link ResidentBound} in which it was last used. Only a hint. */
  int usedIn;

  private final @Nullable SharedMapping mapping;
  // Null while the table is past its bound, and then there is a weak reference.
  private volatile @Nullable T value;
  private volatile @Nullable WeakReference<T> weak;

  // The values that it had before eviction moved it. A user who holds one holds this.
  private List<WeakReference<T>> predecessors = List.of();

  // Both are hints that are checked before they are trusted, so races are harmless.
  private int slot;
  private boolean marked;
  // A change count at which the slot was seen unchanged, and the value handed out. Any such value
  // will do, so races are harmless.
  private long confirmedAt = NEVER;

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
    this.mapping = entry.mapping();
    this.bytes = ResidentBound.bytesOf(entry);
  }

  /** Returns null if the table held it weakly, and no user at all. */
  public @Nullable T value() {
    T strong = value;
    WeakReference<T> reference = strong == null ? weak : null;
    return reference == null ? strong : reference.get();
  }

  /** Takes over from the resident of the same entry in another place, before this is shared. */
  void succeed(Resident<T> old, T oldValue) {
    usedIn = old.usedIn;
    predecessors = new ArrayList<>(1);
    predecessors.add(new WeakReference<>(oldValue));
    for (WeakReference<T> earlier : old.predecessors) {
      if (!earlier.refersTo(null)) {
        predecessors.add(earlier);
      }
    }
  }

  boolean hasLivePredecessor() {
    for (WeakReference<T> earlier : predecessors) {
      if (!earlier.refersTo(null)) {
        return true;
      }
    }
    return false;
  }

  boolean isHeldStrongly() {
    return value != null;
  }

  boolean isCollected() {
    WeakReference<T> reference = weak;
    return reference != null && reference.refersTo(null);
  }

  void holdStrongly(boolean strongly) {
    T strong = value;
    if (strongly && strong == null) {
      value = value();
    } else if (!strongly && strong != null) {
      if (weak == null) {
        weak = new WeakReference<>(strong);
      }
      value = null;
    }
  }

  /** Returns false if the value or one of its textures has been unmapped. */
  boolean holdFor(Lease lease) {
    for (Resident<?> texture : textures) {
      if (!lease.hold(texture.mapping)) {
        return false;
      }
    }
    return lease.hold(mapping);
  }

  /** The resident hit: one acquire-read of a word that all models share, and so is in cache. */
  public boolean isConfirmed(Catalog catalog) {
    return catalog.changeCount() == confirmedAt;
  }

  boolean wasConfirmedAt(long changeCount) {
    return confirmedAt == changeCount;
  }

  /**
   * Checks the slot, marks it as read and hands the value out, so that later hits at this change
   * count need do none of that.
   */
  public boolean confirm(Catalog catalog) {
    long changeCount = catalog.changeCount();
    if (!isUnchanged(catalog) || !holdFor(Lease.FOREVER)) {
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
