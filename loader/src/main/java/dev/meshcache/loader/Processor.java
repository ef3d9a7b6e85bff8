package dev.meshcache.loader;

import dev.meshcache.ModelData;

/**
 * A step between a model's import and the store, whose result is cached with the model. Several
 * threads may call it at once. Add it with {@link ModelCache.Builder#processor}.
 */
public interface Processor {
  /**
   * Returns a name with a version and all settings, such as {@code navmesh/3?cell=0.2}. It is a
   * part of each model's key, so change it whenever the output changes. It is asked for once.
   */
  String id();

  /**
   * Returns the model as it is to be stored: changed, with {@linkplain ModelData.Builder#attachment
   * attachments}, or the same. The result must depend on the model and the {@link #id} alone.
   * Images are still files, as textures are made afterwards. Whatever this throws fails the load
   * with an {@link ImportException}, and nothing is stored.
   */
  ModelData process(ModelData model);
}
