package dev.meshcache.internal.access;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.PixelFormat;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.PixelsItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where one cache's imports keep their textures: in its store, or where that fails in memory, for
 * as long as a model uses them. Thread-safe.
 */
public final class TextureStore {
  /**
   * A texture on its way in.
   *
   * @param warnings each follows the image's name
   * @param bytes the levels from the largest, with nothing between them
   */
  public record Levels(
      PixelFormat format,
      boolean srgb,
      int width,
      int height,
      int count,
      List<String> warnings,
      ByteBuffer bytes) {}

  /** A texture that can be given to images. */
  public static final class Kept {
    private final Entry entry;

    private Kept(Entry entry) {
      this.entry = entry;
    }

    /** Returns the image with these pixels in the place of its file. */
    public Image applyTo(Image image) {
      return ModelAccess.BRIDGE.withPixels(image, entry);
    }

    /** Returns false if it was found under another lease, and has been unmapped since. */
    public boolean holdFor(Lease lease) {
      return entry.holdFor(lease);
    }

    public List<String> warnings() {
      return PixelsItem.read(new Document(entry, ModelAccess.BRIDGE.translator())).warnings();
    }
  }

  private final @Nullable EntryStore<Model> store;
  private final Map<String, WeakReference<Entry>> unstored = new ConcurrentHashMap<>();

  private int sweepAt;

  /** Without a store, all is kept in memory. */
  public TextureStore(@Nullable ModelStore store) {
    this.store = store == null ? null : StoreAccess.entries(store);
  }

  /** Returns null if the texture is absent or damaged. Eviction counts it as read. */
  public @Nullable Kept find(String id, boolean compressed, Lease lease) {
    String key = PixelsItem.key(id, compressed);
    Entry entry;
    try {
      entry = store == null ? null : store.texture(key, lease);
    } catch (IllegalStateException closed) {
      entry = null;
    }
    WeakReference<Entry> held = unstored.get(key);
    entry = entry == null && held != null ? held.get() : entry;
    return entry == null ? null : new Kept(entry);
  }

  /** Returns whether the store takes a model that has this much with its textures. */
  public boolean holds(long bytes) {
    return store != null && bytes <= store.maxLinkedBytes();
  }

  /**
   * Copies a texture into the store if that works, and else into memory. A store's failure is left
   * for the model's own put to report.
   *
   * @param comingBytes what this texture and those to follow may take, to size a new segment by
   */
  public Kept put(String id, boolean compressed, Levels levels, long comingBytes, Lease lease) {
    EntryData data = entryOf(id, compressed, levels);
    String key = PixelsItem.key(id, compressed);
    try {
      if (store != null) {
        // Replacing what another process has just stored would make its models stale for a moment.
        Entry present = store.peekTexture(key, lease);
        return new Kept(
            present != null ? present : store.putTexture(key, data, comingBytes, lease));
      }
    } catch (StoreFailure | IllegalStateException unstorable) {
      // The load goes on without the store.
    }
    return hold(key, data);
  }

  /** Copies a texture into memory. */
  public Kept hold(String id, boolean compressed, Levels levels) {
    return hold(PixelsItem.key(id, compressed), entryOf(id, compressed, levels));
  }

  /** Copies a texture into memory that ends with this thread's scratch job. */
  public static Kept holdForJob(String id, boolean compressed, Levels levels) {
    return new Kept(LooseEntry.copyForJob(entryOf(id, compressed, levels)));
  }

  private synchronized Kept hold(String key, EntryData data) {
    Entry entry = LooseEntry.copyOf(data);
    if (unstored.size() >= sweepAt) {
      unstored.values().removeIf(held -> held.refersTo(null));
      sweepAt = 2 * unstored.size() + 1;
    }
    unstored.put(key, new WeakReference<>(entry));
    return new Kept(entry);
  }

  private static EntryData entryOf(String id, boolean compressed, Levels levels) {
    return new PixelsItem(
            id,
            compressed,
            levels.format().ordinal(),
            levels.srgb(),
            levels.width(),
            levels.height(),
            levels.count(),
            levels.warnings(),
            RecordView.of(levels.bytes()))
        .toEntry();
  }
}
