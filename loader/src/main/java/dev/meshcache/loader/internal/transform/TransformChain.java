package dev.meshcache.loader.internal.transform;

import dev.meshcache.ModelData;

/** What is done to a model between its import and the store. Several threads may use it at once. */
public interface TransformChain {
  /** Names the steps and their settings, in keys and origins. */
  String keySuffix();

  /** Changes when the same steps would give other output. */
  String version();

  ModelData apply(ModelData data);
}
