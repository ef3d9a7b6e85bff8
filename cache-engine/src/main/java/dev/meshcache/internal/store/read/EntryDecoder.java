package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.Entry;
import org.jspecify.annotations.Nullable;

/** Makes the value that a store hands out for an entry. */
public interface EntryDecoder<T> {
  /** {@code predecessor} is the value of the same entry before eviction relocated it, if any. */
  T decode(Entry entry, @Nullable T predecessor);
}
