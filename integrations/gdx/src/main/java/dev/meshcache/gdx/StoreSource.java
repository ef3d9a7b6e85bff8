package dev.meshcache.gdx;

import static java.util.Objects.requireNonNullElse;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.PackKeys;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The models of a store, by their keys. */
record StoreSource(ModelStore store) implements Source {
  @Override
  public boolean has(String name) {
    return keyOf(name) != null;
  }

  @Override
  public Model load(String name) {
    return store.require(requireNonNullElse(keyOf(name), name));
  }

  @Override
  public @Nullable Changes changes(String name) {
    return null;
  }

  /** Returns the key of the model that the name would find as a file, or null if there is none. */
  private @Nullable String keyOf(String name) {
    String path = normalize(name);
    return !path.equals(name) && PackKeys.has(store, name) ? name : PackKeys.find(store, path);
  }

  /** A {@code Path} would refuse accents under {@code LANG=C}. */
  private static String normalize(String name) {
    String path = name.replace('\\', '/');
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return parts.isEmpty() || path.startsWith("/") ? name : String.join("/", parts);
  }
}
