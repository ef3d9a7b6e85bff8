package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.DirectMemory;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Memory that is lent for decoding a stream on its way to a buffer that native code cannot fill.
 * About one for each processor is kept; further ones are freed as they come back.
 */
final class Staging {
  static final int MAX_BYTES = 4 << 20;

  private static final int MIN_BYTES = 64 << 10;
  private static final int KEPT = Math.min(16, Runtime.getRuntime().availableProcessors() + 1);
  private static final Staging[] POOL = new Staging[32];

  static {
    for (int i = 0; i < POOL.length; i++) {
      POOL[i] = new Staging(i < KEPT);
    }
  }

  private final AtomicBoolean lent = new AtomicBoolean();
  private final boolean kept;
  private @Nullable DirectMemory memory;
  private volatile @Nullable Decoded views;

  private Staging(boolean kept) {
    this.kept = kept;
  }

  /** Returns the decoded stream, to be given back, or null if all of the pool is lent. */
  static @Nullable Decoded lend(LazyStream stream) {
    for (Staging staging : POOL) {
      if (!staging.lent.get() && staging.lent.compareAndSet(false, true)) {
        try {
          return staging.decode(stream);
        } catch (RuntimeException | Error e) {
          staging.vacate();
          throw e;
        }
      }
    }
    return null;
  }

  /** Does nothing if the bytes are not the pool's. */
  @SuppressWarnings("ReferenceEquality") // The very buffer was lent.
  static void giveBack(ByteBuffer bytes) {
    for (Staging staging : POOL) {
      Decoded lent = staging.views;
      if (lent != null && lent.bytes() == bytes) {
        staging.vacate();
        return;
      }
    }
  }

  private Decoded decode(LazyStream stream) {
    DirectMemory room = memory;
    Decoded decoded = views;
    if (room == null || decoded == null || room.bytes().capacity() < stream.length()) {
      free();
      room = DirectMemory.own(Math.max(MIN_BYTES, Integer.highestOneBit(stream.length() - 1) << 1));
      decoded = new Decoded(room.bytes());
      memory = room;
      views = decoded;
    }
    stream.fill(room.bytes());
    return decoded;
  }

  private void vacate() {
    if (!kept) {
      free();
    }
    lent.setRelease(false);
  }

  private void free() {
    if (memory != null) {
      memory.close();
    }
    memory = null;
    views = null;
  }
}
