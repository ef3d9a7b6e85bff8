package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A read-only mapping that is touched only under a {@link Lease}. Once retired, it is unmapped as
 * its last lease ends. One that has been handed out to a user is left to the collector.
 */
public final class SharedMapping {
  // The bits below these count the leases.
  private static final int HANDED_OUT = 1 << 30;
  private static final int RETIRED = 1 << 29;
  private static final int UNMAPPED = RETIRED;

  public final ByteBuffer bytes;

  private final @Nullable OwnedBuffer owned;
  private final AtomicInteger state = new AtomicInteger();

  private SharedMapping(ByteBuffer bytes, @Nullable OwnedBuffer owned) {
    this.bytes = bytes;
    this.owned = owned;
  }

  /** Returns one that may be handed out. Without {@link Cleaners}, only the collector unmaps it. */
  public static SharedMapping of(Path file) throws IOException {
    return new SharedMapping(Mappings.map(file, false), null);
  }

  /** Returns one that no user will see, and that can therefore be unmapped on more runtimes. */
  public static SharedMapping neverHandedOut(Path file) throws IOException {
    OwnedBuffer owned = OwnedBuffer.map(file, false);
    return new SharedMapping(owned.bytes(), owned);
  }

  /** Takes no lock and allocates nothing. Returns false if it has been unmapped. */
  boolean acquire(boolean forever) {
    while (true) {
      int seen = state.get();
      if (seen == UNMAPPED || (forever && (seen & HANDED_OUT) != 0)) {
        return seen != UNMAPPED;
      }
      if (state.compareAndSet(seen, forever ? seen | HANDED_OUT : seen + 1)) {
        return true;
      }
    }
  }

  void release() {
    if (state.decrementAndGet() == UNMAPPED) {
      unmap();
    }
  }

  public void retire() {
    int seen = state.get();
    while ((seen & RETIRED) == 0 && !state.compareAndSet(seen, seen | RETIRED)) {
      seen = state.get();
    }
    if (seen == 0) {
      unmap();
    }
  }

  private void unmap() {
    if (owned != null) {
      owned.close();
    } else {
      Cleaners.clean(bytes);
    }
  }

  /** Returns what follows it once it is retired, without keeping it mapped. */
  public Watch watch() {
    // Finding the cleaners takes reflection, which a plain reader is spared.
    boolean canUnmap = (state.get() & HANDED_OUT) == 0 && (owned != null || Cleaners.available());
    return new Watch(bytes, state, canUnmap);
  }

  /** It never takes the buffer, which would save that from a running collection. */
  public static final class Watch extends WeakReference<ByteBuffer> {
    private final AtomicInteger state;
    private final boolean canUnmap;
    private final int size;

    private Watch(ByteBuffer bytes, AtomicInteger state, boolean canUnmap) {
      super(bytes);
      this.state = state;
      this.canUnmap = canUnmap;
      this.size = bytes.capacity();
    }

    public boolean isUnmapped() {
      return refersTo(null) || (canUnmap && state.get() == UNMAPPED);
    }

    /** Returns its size if it lasts until a collection, and else 0. */
    public int pinnedBytes() {
      return !canUnmap || (state.get() & HANDED_OUT) != 0 ? size : 0;
    }
  }
}
