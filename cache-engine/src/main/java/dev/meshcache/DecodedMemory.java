package dev.meshcache;

import dev.meshcache.internal.codec.DecodedCache;

/**
 * The direct memory that holds decoded {@link Compression compressed} streams and {@link
 * Geometry#widenedIndices() widened indices}. There is one for the JVM, so that equal content is
 * kept once whichever model or store it comes from.
 *
 * <p>Past the bound, the streams least likely to be used are dropped, and are decoded again on
 * demand. A buffer that a caller holds stays valid, and no longer counts. A dropped stream is freed
 * at once if no view of it was taken, and else by the collector once nobody holds it.
 *
 * <p>The methods are thread-safe and throw nothing unless they say so. They may take a short lock,
 * so they are not for a frame thread.
 */
public final class DecodedMemory {
  private DecodedMemory() {}

  /**
   * Returns the bound: at first 256 MiB, or a quarter of the limit on the heap or on direct memory
   * if that is less.
   */
  public static long maxBytes() {
    return DecodedCache.maxBytes();
  }

  /**
   * Sets the bound, and drops what exceeds it.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public static void setMaxBytes(long maxBytes) {
    if (maxBytes < 0) {
      throw new IllegalArgumentException("maxBytes is " + maxBytes + ", but cannot be negative");
    }
    DecodedCache.setMaxBytes(maxBytes);
  }

  /** Returns the size of the streams that are kept now. */
  public static long bytes() {
    return DecodedCache.bytes();
  }

  /** Drops every stream. */
  public static void clear() {
    DecodedCache.clear();
  }
}
