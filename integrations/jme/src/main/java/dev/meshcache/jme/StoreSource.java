package dev.meshcache.jme;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.jme3.asset.AssetLoadException;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.PackKeys;
import java.lang.ref.WeakReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models of a store, by their keys. */
record StoreSource(ModelStore store) implements Source {
  @Override
  public String locatorRoot() {
    return CachedModelLocator.NO_FOLDER;
  }

  @Override
  public boolean has(String name) {
    try {
      return keyOf(name) != null;
    } catch (IllegalStateException closed) {
      // Another locator may have it.
      return false;
    }
  }

  @Override
  public Loaded load(String name) {
    String key = requireNonNullElse(keyOf(name), name);
    try {
      Model model = store.require(key);
      WeakReference<Model> known = new WeakReference<>(model);
      return new Loaded(model, () -> isOutdated(key, known));
    } catch (StoreException e) {
      throw new AssetLoadException(e.getMessage(), e);
    }
  }

  private boolean isOutdated(String key, WeakReference<Model> known) {
    try {
      Model now = store.get(key);
      return now != null && !known.refersTo(now);
    } catch (IllegalStateException closed) {
      return false;
    }
  }

  /** Returns the key of the model that the name would find as a file, or null if there is none. */
  private @Nullable String keyOf(String name) {
    String plain =
        Stream.of(name.split("/", -1)).filter(part -> !part.isEmpty()).collect(joining("/"));
    return PackKeys.find(store, plain);
  }
}
