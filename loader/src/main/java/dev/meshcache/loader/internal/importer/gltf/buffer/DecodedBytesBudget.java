package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.loader.internal.source.Limits;

/**
 * Counts the bytes of a model's streams and images. Most of them are views that cost the reader
 * nothing, but the store hashes and writes each one.
 */
public final class DecodedBytesBudget {
  private final long limit;
  private long spent;

  public DecodedBytesBudget(Limits limits) {
    this.limit = limits.maxDecodedBytes();
  }

  public void spend(long bytes) {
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
