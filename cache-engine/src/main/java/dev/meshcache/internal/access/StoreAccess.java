package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations of a store that are for meshcache's other modules, and not for users. */
public final class StoreAccess {
  private StoreAccess() {}

  /** Stores a model with the loader's note of its sources, and returns it restored. */
  public static Model put(ModelStore store, String key, ModelData data, byte[] origin) {
    return store.put(key, Engine.ACCESS.withOrigin(data, origin));
  }

  /** Stores a model's records as they are, with their compression and origin. */
  public static Model copy(ModelStore store, String key, Model model) {
    return Engine.ACCESS.copy(store, key, model);
  }

  /** Stores many models as {@link #copy} does, in batches, without restoring them. */
  public static void copyAll(ModelStore store, Map<String, Model> models) {
    Engine.ACCESS.copyAll(store, models);
  }

  /** Restores a model without counting it, marking it as read or keeping it resident. */
  public static @Nullable Model peek(ModelStore store, String key) {
    return Engine.ACCESS.peek(store, key);
  }

  /** Drops a model from the resident table, so that the next read restores it. */
  public static void forget(ModelStore store, String key) {
    Engine.ACCESS.forget(store, key);
  }

  /** Returns the stamp in this very entry's catalog slot: 0, or noise, if none was left for it. */
  public static long stamp(ModelStore store, Model model) {
    return Engine.ACCESS.stamp(store, model);
  }

  /** Leaves a stamp in this entry's slot, with no lock, no sync and no promise to keep it. */
  public static void stamp(ModelStore store, Model model, long stamp) {
    Engine.ACCESS.stamp(store, model, stamp);
  }

  /** Starts Chronicle in the background. */
  public static void prepareWrites(ModelStore store) {
    Engine.ACCESS.prepareWrites(store);
  }
}
