package dev.meshcache.loader.internal.load;

/** Where a model came from. The public {@code LoadResult.Outcome} describes each constant. */
public enum Outcome {
  RESTORED,
  IMPORTED,
  UNCACHED,
  FAILED
}
