package dev.meshcache.internal.codec;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.meshcache.internal.bytes.DirectMemory;
import dev.meshcache.internal.bytes.DirectShare;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's decoded streams, by content, under a byte bound. This is the only strong reference to
 * them besides the buffers that callers hold: models refer to them weakly.
 */
public final class DecodedCache {
  /** A decoded stream, which this holds, and a record that is known to decode to it. */
  private record Item(CachedStream decoded, EncodedBytes.Trace source, int elementBytes) {}

  private static final Cache<Long, Item> ITEMS =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4))
          .<Long, Item>weigher((key, item) -> item.decoded().bytes().capacity())
          .removalListener(DecodedCache::removed)
          .build();
  private static final Policy.Eviction<Long, Item> BOUND = ITEMS.policy().eviction().orElseThrow();
  private static final RecentStreams RECENT = new RecentStreams();

  // False while the bound is a default that has yet to be fitted to the limit on direct memory.
  private static volatile boolean settled;

  private DecodedCache() {}

  public static long maxBytes() {
    settle();
    return BOUND.getMaximum();
  }

  private static synchronized void settle() {
    if (!settled) {
      setMaxBytes(Math.min(BOUND.getMaximum(), DirectShare.limit() / 4));
    }
  }

  public static synchronized void setMaxBytes(long maxBytes) {
    settled = true;
    BOUND.setMaximum(maxBytes);
    ITEMS.cleanUp();
    RECENT.trim(maxBytes / 2);
    RetiredStreams.sweep();
  }

  public static long bytes() {
    ITEMS.cleanUp();
    return BOUND.weightedSize().orElseThrow();
  }

  public static void clear() {
    ITEMS.invalidateAll();
    RECENT.trim(0);
    RetiredStreams.sweep();
  }

  /**
   * Returns the stream's bytes, decoding them unless they are here already. The caller releases
   * them.
   *
   * @param toKeep whether they are about to be left to the collector
   */
  static CachedStream hold(LazyStream stream, boolean toKeep) {
    if (!settled && DirectShare.knowsLimit()) {
      settle();
    }
    CachedStream decoded;
    try {
      decoded = find(stream, toKeep);
    } catch (OutOfMemoryError full) {
      clear();
      decoded = find(stream, toKeep);
    }
    if (!toKeep) {
      RECENT.add(decoded, BOUND.getMaximum() / 2);
    }
    RetiredStreams.sweep();
    return decoded;
  }

  private static CachedStream find(LazyStream stream, boolean toKeep) {
    Item found =
        ITEMS
            .asMap()
            .compute(
                stream.key(),
                (key, old) -> {
                  Item item = load(stream, old, toKeep);
                  // For the caller, before any eviction can come.
                  item.decoded().hold();
                  return item;
                });
    return requireNonNull(found).decoded();
  }

  /** Counts a use of kept bytes that the stream has found before, and lists them again. */
  static void touch(LazyStream stream, CachedStream decoded) {
    if (ITEMS.getIfPresent(stream.key()) == null) {
      ITEMS.asMap().putIfAbsent(stream.key(), item(stream, decoded));
    }
  }

  private static Item load(LazyStream stream, @Nullable Item old, boolean toKeep) {
    if (old == null && toKeep) {
      ByteBuffer kept = DirectMemory.allocate(stream.length());
      stream.fill(kept);
      return item(stream, new CachedStream(kept));
    }
    // An equal key proves nothing: hashes can collide, and a pack can lie about its content IDs.
    if (old != null
        && old.elementBytes() == stream.elementBytes()
        && old.source().matches(stream.source())) {
      return old;
    }
    DirectMemory memory = DirectMemory.own(stream.length());
    try {
      stream.fill(memory.bytes());
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
    if (old != null && Slices.equal(old.decoded().bytes(), memory.bytes())) {
      memory.close();
      return item(stream, old.decoded());
    }
    return item(stream, new CachedStream(memory));
  }

  private static Item item(LazyStream stream, CachedStream decoded) {
    return new Item(decoded.hold(), stream.source().trace(), stream.elementBytes());
  }

  private static void removed(@Nullable Long key, @Nullable Item item, RemovalCause cause) {
    requireNonNull(item).decoded().release();
  }
}
