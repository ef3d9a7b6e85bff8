package dev.meshcache.gdx;

import static java.util.Objects.requireNonNullElse;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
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
    if (hasKey(name)) {
      return name;
    }
    String path = normalize(name);
    // macOS finds a source whether its accents are composed or not, and lists it as it was saved.
    List<String> spellings =
        List.of(path, Normalizer.normalize(path, Form.NFC), Normalizer.normalize(path, Form.NFD));
    for (String key : new LinkedHashSet<>(spellings)) {
      if (!key.equals(name) && hasKey(key)) {
        return key;
      }
    }
    return null;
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

  private boolean hasKey(String key) {
    try {
      store.require(key);
      return true;
    } catch (StoreException miss) {
      // Damage is this store's to report: an earlier registration's model may be the wrong one.
      return miss.reason() != StoreException.Reason.ABSENT;
    }
  }
}
