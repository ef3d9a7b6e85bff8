package dev.meshcache.gdx;

import com.badlogic.gdx.utils.Disposable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** GPU objects by their content, each disposed with its last user. */
final class Shared<K, V extends Disposable> {
  private static final class Entry<V> {
    final V value;
    int users = 1;

    Entry(V value) {
      this.value = value;
    }
  }

  private final Map<K, Entry<V>> entries = new ConcurrentHashMap<>();

  /** For any thread. The object may be disposed at any moment. */
  @Nullable V peek(K key) {
    Entry<V> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** For the render thread. Adds a user to the object, if there is one. */
  @Nullable V acquire(K key) {
    Entry<V> entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    entry.users++;
    return entry.value;
  }

  /** For the render thread. Adds an object with its first user. */
  V add(K key, V value) {
    entries.put(key, new Entry<>(value));
    return value;
  }

  /** For the render thread. */
  void release(K key) {
    Entry<V> entry = entries.get(key);
    if (entry != null && --entry.users == 0) {
      entries.remove(key);
      entry.value.dispose();
    }
  }
}
