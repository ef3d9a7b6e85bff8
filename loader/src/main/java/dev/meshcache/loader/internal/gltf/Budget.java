package dev.meshcache.loader.internal.gltf;

import dev.meshcache.loader.internal.source.Limits;

/**
 * Counts the bytes of a model's streams and images. Most of them are views that cost the reader
 * nothing, but the store hashes and writes each one.
 */
final class Budget {
  private final long limit;
  private long spent;

  Budget(Limits limits) {
    this.limit = limits.maxDecodedBytes();
  }

  void spend(long bytes) {
    spent += bytes;
    if (spent > limit) {
      throw new IllegalArgumentException(
          "the model takes at least "
              + spent
              + " bytes once decoded, past the limit of "
              + limit
              + " (maxDecodedBytes)");
    }
  }
}
