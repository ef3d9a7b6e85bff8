package dev.meshcache.loader.internal.source;

import dev.meshcache.internal.bytes.Scratch;

/** The values behind the public {@code ImportLimits}, which describes each. */
public record Limits(long maxFileBytes, long maxDecodedBytes, int maxJsonDepth, int maxObjects) {
  public static final Limits DEFAULT = new Limits(Scratch.MAX_BYTES, 8L << 30, 256, 4_000_000);

  public Limits {
    if (maxFileBytes < 1 || maxDecodedBytes < 1 || maxJsonDepth < 1 || maxObjects < 1) {
      throw new IllegalArgumentException("a limit must be positive");
    }
    maxFileBytes = Math.min(maxFileBytes, Scratch.MAX_BYTES);
  }

  public Limits withMaxFileBytes(long bytes) {
    return new Limits(bytes, maxDecodedBytes, maxJsonDepth, maxObjects);
  }

  public Limits withMaxDecodedBytes(long bytes) {
    return new Limits(maxFileBytes, bytes, maxJsonDepth, maxObjects);
  }

  public Limits withMaxJsonDepth(int depth) {
    return new Limits(maxFileBytes, maxDecodedBytes, depth, maxObjects);
  }

  public Limits withMaxObjects(int count) {
    return new Limits(maxFileBytes, maxDecodedBytes, maxJsonDepth, count);
  }
}
