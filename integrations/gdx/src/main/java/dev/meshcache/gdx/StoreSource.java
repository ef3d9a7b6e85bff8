package dev.meshcache.gdx;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import org.jspecify.annotations.Nullable;

/** The models of a store, by their keys. */
record StoreSource(ModelStore store) implements Source {
  @Override
  public boolean has(String name) {
    // A damaged model is still this store's to report.
    return store.get(name) != null || store.keys().contains(name);
  }

  @Override
  public Model load(String name) {
    return store.require(name);
  }

  @Override
  public @Nullable Changes changes(String name) {
    return null;
  }
}
