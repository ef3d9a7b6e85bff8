package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.file.Path;

/** Keeps models on disk during one job. Closing it unmaps them, so that Windows can delete it. */
public final class TemporaryStore implements AutoCloseable {
  private final Lease lease = new Lease();
  private final EntryStore<Entry> store;

  /** Takes a new directory, which the caller deletes afterwards. */
  public TemporaryStore(Path directory) {
    EntryStore.Settings plainAndUnlimited =
        new EntryStore.Settings(true, ModelStore.UNLIMITED, false, Long.MAX_VALUE, 0, false, true);
    try {
      store = EntryStore.openUnshared(directory, plainAndUnlimited);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }

  /** Returns a copy that no user may see: touching it after {@link #close} crashes the JVM. */
  public Model copy(String key, Model model) {
    try {
      return ModelAccess.BRIDGE.view(store.put(key, ModelAccess.entry(model).toData(), lease));
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }

  @Override
  public void close() {
    lease.close();
    try {
      store.discard();
    } catch (StoreFailure unsynced) {
      // Nothing will read it again.
    }
  }
}
