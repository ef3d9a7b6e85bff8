package dev.meshcache.internal.access;

import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the key under which a pack has the model of a source's path. */
public final class PackKeys {
  private PackKeys() {}

  /** Returns the first spelling of the path that the store has, or null if there is none. */
  public static @Nullable String find(ModelStore store, String path) {
    for (String key : spellings(path)) {
      if (has(store, key)) {
        return key;
      }
    }
    return null;
  }

  /** Damage counts, and is this store's to report: an earlier pack's model may be the wrong one. */
  public static boolean has(ModelStore store, String key) {
    try {
      store.require(key);
      return true;
    } catch (StoreException miss) {
      return miss.reason() != StoreException.Reason.ABSENT;
    }
  }

  /** macOS finds a source whether its accents are composed or not, and lists it as it was saved. */
  public static Set<String> spellings(String path) {
    for (int i = 0; i < path.length(); i++) {
      if (path.charAt(i) > Byte.MAX_VALUE) {
        return new LinkedHashSet<>(
            List.of(
                path, Normalizer.normalize(path, Form.NFC), Normalizer.normalize(path, Form.NFD)));
      }
    }
    return Set.of(path);
  }
}
