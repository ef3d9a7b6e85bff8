package dev.meshcache.loader.internal.load;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the model last loaded from a path without I/O, a lock or an allocation. */
public final class ResidentModels {
  /** An uncached model: held strongly while it is recent, then for as long as the user holds it. */
  private static final class Uncached extends WeakReference<Model> {
    final long bytes;

    @SuppressWarnings("UnusedVariable") // It only keeps the model reachable.
    @Nullable Model pin;

    Uncached(Model model, long bytes) {
      super(model);
      this.pin = model;
      this.bytes = bytes;
    }
  }

  private final ModelStore store;
  private final Map<Path, String> keys = new ConcurrentHashMap<>();
  private final Map<String, Uncached> uncached = new ConcurrentHashMap<>();
  private final Deque<Uncached> pinned = new ArrayDeque<>();
  private long pinnedBytes;

  public ResidentModels(ModelStore store) {
    this.store = store;
  }

  public @Nullable Model get(Path path) {
    String key = keys.get(path);
    if (key == null) {
      return null;
    }
    // What the store has under the key of an uncached model is older than that model.
    Uncached held = uncached.get(key);
    return held != null ? held.get() : store.getIfResident(key);
  }

  @Nullable String keyOf(Path path) {
    return keys.get(path);
  }

  /** Notes that the path's model is the one under the request's key. */
  void link(LoadRequest request) {
    Path file = request.file();
    if (file != null) {
      keys.put(file, request.key());
    }
  }

  /** Notes that the path's model is the one that the store has under the request's key. */
  void useStored(LoadRequest request) {
    release(request.key());
    link(request);
  }

  /** Keeps a model that the store does not have, and which takes about so many bytes. */
  synchronized void hold(String key, Model model, long bytes) {
    release(key);
    Uncached held = new Uncached(model, bytes);
    uncached.put(key, held);
    pinned.add(held);
    pinnedBytes += bytes;
    while (pinned.size() > 1 && pinnedBytes > Runtime.getRuntime().maxMemory() / 8) {
      Uncached oldest = pinned.remove();
      oldest.pin = null;
      pinnedBytes -= oldest.bytes;
    }
  }

  /** Drops the uncached model under a key, if there is one. */
  public void release(String key) {
    Uncached held = uncached.remove(key);
    if (held != null) {
      synchronized (this) {
        pinnedBytes -= pinned.remove(held) ? held.bytes : 0;
      }
    }
  }

  public synchronized void clear() {
    keys.clear();
    uncached.clear();
    pinned.clear();
    pinnedBytes = 0;
  }
}
