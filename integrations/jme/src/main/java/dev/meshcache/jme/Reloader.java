package dev.meshcache.jme;

import com.jme3.asset.AssetEventListener;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.scene.Spatial;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;

/**
 * Drops an outdated model from the manager's cache just before the manager looks there. Unlike a
 * watch, that leaves no moment after a save in which the old model is served, and nothing to end.
 */
record Reloader(AssetManager assets) implements AssetEventListener {
  private record Origin(Source source, BooleanSupplier isOutdated) {}

  private static final Map<Spatial, Origin> TEMPLATES =
      Collections.synchronizedMap(new WeakHashMap<>());

  static synchronized void addTo(AssetManager assets) {
    Reloader reloader = new Reloader(assets);
    assets.removeAssetEventListener(reloader);
    assets.addAssetEventListener(reloader);
  }

  /** Notes how to tell that a spatial, which a manager will keep and clone, is outdated. */
  static void follow(Spatial template, Source source, BooleanSupplier isOutdated) {
    TEMPLATES.put(template, new Origin(source, isOutdated));
  }

  @Override
  @SuppressWarnings("rawtypes") // The engine's signature.
  public void assetRequested(AssetKey key) {
    if (key instanceof ModelKey model && model.getCacheType() != null) {
      Origin origin = TEMPLATES.get(assets.getFromCache(model));
      if (origin != null && (isOverridden(model, origin) || origin.isOutdated().getAsBoolean())) {
        drop(model);
      }
    }
  }

  private boolean isOverridden(ModelKey key, Origin origin) {
    Source now = Sources.find(assets, key);
    return now != null && !now.equals(origin.source());
  }

  private void drop(ModelKey key) {
    try {
      assets.deleteFromCache(key);
    } catch (UnsupportedOperationException refused) {
      Log.warn(key.getName() + " cannot be reloaded from within another model's load");
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // The engine's signature.
  public void assetLoaded(AssetKey key) {}

  @Override
  @SuppressWarnings("rawtypes") // The engine's signature.
  public void assetDependencyNotFound(AssetKey parent, AssetKey missing) {}
}
