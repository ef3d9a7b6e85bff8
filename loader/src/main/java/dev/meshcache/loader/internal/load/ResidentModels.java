package dev.meshcache.loader.internal.load;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bytes.DirectShare;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

  /** Where a pack has a path's model, whose store decides how long that stays resident. */
  private record Packed(ModelStore pack, String key) {}

  /** Room for a small level, which spares it five resizings. */
  private static final int LEVEL_MODELS = 256;

  private final ModelStore store;
  private final ConcurrentHashMap<Path, String> keys = new ConcurrentHashMap<>(LEVEL_MODELS);
  private final ConcurrentHashMap<String, Uncached> uncached = new ConcurrentHashMap<>();
  // Null without packs.
  private final @Nullable ConcurrentHashMap<Path, Packed> packed;
  private final Deque<Uncached> pinned = new ArrayDeque<>();
  private long pinnedBytes;
  private volatile int sweepAt = LEVEL_MODELS;
  // While false, every path's model is the store's.
  private volatile boolean holdsUncached;

  public ResidentModels(ModelStore store, boolean hasPacks) {
    this.store = store;
    packed = hasPacks ? new ConcurrentHashMap<>() : null;
    // Loads that class now, and not on a frame thread.
    StoreAccess.forgetHits(store);
  }

  public @Nullable Model get(Path path) {
    Packed place = packed == null ? null : packed.get(path);
    if (place != null) {
      return place.pack.getIfResident(place.key);
    }
    String key = holdsUncached ? keys.get(path) : null;
    // What the store has under the key of an uncached model is older than that model.
    Uncached held = key == null ? null : uncached.get(key);
    return held != null ? held.get() : StoreAccess.getIfResident(store, path, keys);
  }

  @Nullable String keyOf(Path path) {
    return keys.get(path);
  }

  /** Notes that the path's model is the one under the request's key. */
  void link(LoadRequest request) {
    Path file = request.file();
    String before = file == null ? null : keys.put(file, request.key());
    if (packed != null && file != null) {
      packed.remove(file);
    }
    if (before != null && !before.equals(request.key())) {
      StoreAccess.forgetHits(store);
    }
    if (before == null && keys.size() > sweepAt) {
      sweep();
    }
  }

  /** Notes that the path's model is a pack's. */
  void usePacked(Path file, MountedPacks.Found found) {
    Objects.requireNonNull(packed).put(file, new Packed(found.pack().store(), found.key()));
    if (keys.remove(file) != null) {
      StoreAccess.forgetHits(store);
    }
  }

  /** Forgets the paths whose models are no longer resident. */
  private void sweep() {
    sweepAt = Integer.MAX_VALUE;
    try {
      for (Map.Entry<String, Uncached> held : uncached.entrySet()) {
        if (held.getValue().refersTo(null)) {
          forgetCollected(held.getKey(), held.getValue());
        }
      }
      for (Map.Entry<Path, String> link : keys.entrySet()) {
        if (!isResident(link.getValue())) {
          // A model is made resident before it is linked, so this cannot undo a new link.
          keys.computeIfPresent(link.getKey(), (path, key) -> isResident(key) ? key : null);
        }
      }
    } finally {
      sweepAt = keys.size() + keys.size() / 4 + LEVEL_MODELS;
    }
  }

  private synchronized void forgetCollected(String key, Uncached held) {
    if (uncached.get(key) == held) {
      // What the store has under this key is older, and must not come to light.
      store.unload(key);
      release(key);
    }
  }

  private boolean isResident(String key) {
    return StoreAccess.isResident(store, key) || uncached.containsKey(key);
  }

  public void unload(Collection<Path> filesOrFolders) {
    Set<Path> roots = new HashSet<>();
    for (Path path : filesOrFolders) {
      roots.add(path.toAbsolutePath().normalize());
    }
    for (Map.Entry<Path, String> link : keys.entrySet()) {
      if (isBelow(link.getKey(), roots)) {
        keys.remove(link.getKey());
        store.unload(link.getValue());
        release(link.getValue());
      }
    }
    if (packed != null) {
      for (Map.Entry<Path, Packed> link : packed.entrySet()) {
        if (isBelow(link.getKey(), roots)) {
          packed.remove(link.getKey());
          link.getValue().pack.unload(link.getValue().key);
        }
      }
    }
  }

  private static boolean isBelow(Path file, Set<Path> roots) {
    Path above = file.toAbsolutePath().normalize();
    while (above != null && !roots.contains(above)) {
      above = above.getParent();
    }
    return above != null;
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
    holdsUncached = true;
    uncached.put(key, held);
    pinned.add(held);
    pinnedBytes += bytes;
    long room = Math.min(Runtime.getRuntime().maxMemory(), DirectShare.limit()) / 8;
    while (pinned.size() > 1 && pinnedBytes > room) {
      Uncached oldest = pinned.remove();
      oldest.pin = null;
      pinnedBytes -= oldest.bytes;
    }
  }

  /** Drops the uncached model under a key, if there is one. */
  public void release(String key) {
    Uncached held = holdsUncached ? uncached.remove(key) : null;
    if (held != null) {
      synchronized (this) {
        pinnedBytes -= pinned.remove(held) ? held.bytes : 0;
        holdsUncached = !uncached.isEmpty();
      }
    }
  }

  public synchronized void clear() {
    keys.clear();
    if (packed != null) {
      packed.clear();
    }
    uncached.clear();
    pinned.clear();
    pinnedBytes = 0;
    holdsUncached = false;
    StoreAccess.forgetHits(store);
  }
}
