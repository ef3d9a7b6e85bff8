package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.bridge.StoreBridge;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.format.PixelsItem;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.write.Leftovers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operations of a store that are for meshcache's other modules, and not for users. */
public final class StoreAccess {
  private static final StoreBridge<ModelStore, Model> BRIDGE = Bridges.store(ModelStore.class);

  private StoreAccess() {}

  /**
   * Encodes a model with the loader's note of its sources, which may take long. The result stores
   * it, and returns it restored.
   */
  public static Supplier<Model> preparePut(
      ModelStore store, String key, ModelData data, byte[] origin, Lease lease) {
    EntryData entry = ModelAccess.BRIDGE.encode(data, origin);
    return () -> put(store, key, entry, lease);
  }

  /** Stores models and textures as they are, in batches, without restoring them. */
  public static void copyAll(ModelStore store, Map<String, Entry> entries) {
    try {
      entries(store).putAll(entries, Entry::toData);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }

  /** Removes the textures that no model links to. */
  public static void dropUnlinkedTextures(ModelStore store) {
    try {
      entries(store).dropUnlinkedTextures();
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }

  /** Returns the stored bytes of a model or texture, as {@link #peek} does. */
  public static @Nullable Entry peekEntry(ModelStore store, String key) {
    Entry texture =
        key.startsWith(PixelsItem.KEY_PREFIX)
            ? entries(store).peekTexture(key, Lease.FOREVER)
            : null;
    Model model = texture == null ? peek(store, key) : null;
    return model == null ? texture : ModelAccess.entry(model);
  }

  /** Returns what {@link ModelStore#get} does, to be touched only while the lease lasts. */
  public static @Nullable Model get(ModelStore store, String key, Lease lease) {
    return entries(store).get(key, false, lease);
  }

  /** Restores a model without counting it, marking it as read or keeping it resident. */
  public static @Nullable Model peek(ModelStore store, String key, Lease lease) {
    return entries(store).peek(key, lease);
  }

  /** Likewise, for a model that may be kept. */
  public static @Nullable Model peek(ModelStore store, String key) {
    return peek(store, key, Lease.FOREVER);
  }

  /** Returns the origin of the model that {@link #peek} finds, or null if it finds none. */
  public static byte @Nullable [] peekOrigin(ModelStore store, String key) {
    try (Lease lease = new Lease()) {
      Model model = peek(store, key, lease);
      return model == null ? null : ModelAccess.origin(model);
    }
  }

  /**
   * Returns what {@link ModelStore#getIfResident} does for the name's key, and in one lookup while
   * the store is at rest. Call {@link #forgetHits} after a name loses its key or gets another.
   */
  public static <N> @Nullable Model getIfResident(ModelStore store, N name, Map<N, String> keys) {
    return BRIDGE.getIfResident(store, name, keys);
  }

  public static void forgetHits(ModelStore store) {
    entries(store).forgetHits();
  }

  /** Returns a number by which keys sort in the order of their bytes on disk; 0 for a miss. */
  public static long filePosition(ModelStore store, String key) {
    return entries(store).filePosition(key);
  }

  public static boolean isResident(ModelStore store, String key) {
    return entries(store).isResident(key);
  }

  /** Returns the stamp in this very entry's catalog slot: 0, or noise, if none was left for it. */
  public static long stamp(ModelStore store, Model model) {
    return entries(store).stamp(ModelAccess.entry(model));
  }

  /**
   * Leaves a stamp in this entry's slot, with no lock, no sync and no promise to keep it. If the
   * catalog is read-only, it lasts as long as this model.
   */
  public static void stamp(ModelStore store, Model model, long stamp) {
    entries(store).stamp(ModelAccess.entry(model), stamp);
  }

  /**
   * Gets the writer ready in the background, and until the next call sizes new segments for about
   * so many bytes; 0 is no forecast.
   */
  public static void prepareWrites(ModelStore store, long comingBytes) {
    entries(store).prepareWrites(comingBytes);
  }

  /** Deletes the files that a store no longer uses, and returns those that are still mapped. */
  public static List<Path> deleteLeftovers(Path directory) {
    return Leftovers.delete(new StoreDirectory(directory));
  }

  static EntryStore<Model> entries(ModelStore store) {
    return BRIDGE.entries(store);
  }

  private static Model put(ModelStore store, String key, EntryData data, Lease lease) {
    try {
      return entries(store).put(key, data, lease);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }
}
