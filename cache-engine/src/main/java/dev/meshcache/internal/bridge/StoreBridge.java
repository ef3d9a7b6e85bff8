package dev.meshcache.internal.bridge;

import dev.meshcache.internal.store.EntryStore;

/** Gives the entries behind a {@code ModelStore} ({@code S}), which it hands out as {@code M}. */
public interface StoreBridge<S, M> {
  EntryStore<M> entries(S store);
}
