package dev.meshcache.jme;

import com.jme3.asset.AssetLoadException;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import java.lang.ref.WeakReference;

/** The models of a store, by their keys. */
record StoreSource(ModelStore store) implements Source {
  @Override
  public boolean has(String name) {
    try {
      // A damaged model is still this store's to report.
      return store.get(key(name)) != null || store.keys().contains(key(name));
    } catch (IllegalStateException closed) {
      // Another locator may have it.
      return false;
    }
  }

  @Override
  public Loaded load(String name) {
    String key = key(name);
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

  /** The engine's locators take a name with or without a slash in front. */
  private static String key(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }
}
