package dev.meshcache.internal.bridge;

import dev.meshcache.internal.store.EntryStore;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the entries behind a {@code ModelStore} ({@code S}), which it hands out as {@code M}. */
public interface StoreBridge<S, M> {
  EntryStore<M> entries(S store);

  /** Returns the resident value of the key that {@code keys} gives the name. */
  @Nullable M getIfResident(S store, Object name, Map<?, String> keys);
}
