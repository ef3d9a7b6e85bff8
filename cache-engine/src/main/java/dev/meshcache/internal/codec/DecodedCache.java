package dev.meshcache.internal.codec;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import dev.meshcache.internal.bytes.Scratch;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's decoded streams, by content, under a byte bound. This is the only strong reference to
 * them besides the buffers that callers hold: models refer to them weakly.
 */
public final class DecodedCache {
  /** A decoded stream, and a record that is known to decode to it. */
  private record Item(Decoded decoded, EncodedBytes.Trace source, int elementBytes) {}

  // Direct memory is capped at the heap's limit unless the user says otherwise.
  private static final long DEFAULT_MAX_BYTES =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);

  private static final Cache<Long, Item> ITEMS =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(DEFAULT_MAX_BYTES)
          .<Long, Item>weigher((key, item) -> item.decoded().bytes().capacity())
          .build();
  private static final Policy.Eviction<Long, Item> BOUND = ITEMS.policy().eviction().orElseThrow();

  private DecodedCache() {}

  public static long maxBytes() {
    return BOUND.getMaximum();
  }

  public static void setMaxBytes(long maxBytes) {
    BOUND.setMaximum(maxBytes);
    ITEMS.cleanUp();
  }

  public static long bytes() {
    ITEMS.cleanUp();
    return BOUND.weightedSize().orElseThrow();
  }

  public static void clear() {
    ITEMS.invalidateAll();
  }

  /** Returns the stream's bytes, decoding them unless the same content is here already. */
  static Decoded get(LazyStream stream) {
    try {
      return requireNonNull(ITEMS.asMap().compute(stream.key(), (key, old) -> load(stream, old)))
          .decoded();
    } catch (OutOfMemoryError full) {
      // The JVM's limit on direct memory may be lower than the bound.
      clear();
      return load(stream, null).decoded();
    }
  }

  /** Counts a use of bytes that the stream has found before, and keeps them again if need be. */
  static void touch(LazyStream stream, Decoded decoded) {
    if (ITEMS.getIfPresent(stream.key()) == null) {
      ITEMS.asMap().putIfAbsent(stream.key(), item(stream, decoded));
    }
  }

  private static Item load(LazyStream stream, @Nullable Item old) {
    // An equal key proves nothing: hashes can collide, and a pack can lie about its content IDs.
    if (old != null
        && old.elementBytes() == stream.elementBytes()
        && old.source().matches(stream.source())) {
      return old;
    }
    ByteBuffer memory = Scratch.direct().allocate(stream.length());
    stream.fill(memory);
    boolean same = old != null && old.decoded().bytes().equals(memory);
    return item(stream, same ? requireNonNull(old).decoded() : new Decoded(memory));
  }

  private static Item item(LazyStream stream, Decoded decoded) {
    return new Item(decoded, stream.source().trace(), stream.elementBytes());
  }
}
