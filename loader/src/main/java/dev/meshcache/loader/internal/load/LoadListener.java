package dev.meshcache.loader.internal.load;

/** Hears of each of many files as it ends, as the public {@code Progress} does. */
@FunctionalInterface
public interface LoadListener {
  void loaded(CompletedLoad load, int done, int total);
}
