package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.Entry;
import org.jspecify.annotations.Nullable;

/** Makes the value that a store hands out for an entry. */
public interface EntryDecoder<T> {
  /** {@code predecessor} is the value of the same entry before eviction relocated it, if any. */
  T decode(Entry entry, @Nullable T predecessor);

  /** Returns an array for a {@link HitTable}: of the values' own class, if its users name that. */
  @SuppressWarnings("unchecked")
  default @Nullable T[] newArray(int length) {
    return (T[]) new Object[length];
  }
}
