package dev.meshcache.internal.bytes;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps mappings from being unmapped while one job reads them. What was read under a lease must not
 * be touched after it is closed, so all that a user may see is read under {@link #FOREVER}.
 * Thread-safe.
 */
public final class Lease implements AutoCloseable {
  /**
   * Hands its mappings out: they last until the collector finds no buffer that points into them.
   */
  public static final Lease FOREVER = new Lease(null);

  // Null once it is closed. It then acts as FOREVER, which is always safe.
  private volatile @Nullable Set<SharedMapping> held;

  public Lease() {
    this(new HashSet<>());
  }

  private Lease(@Nullable Set<SharedMapping> held) {
    this.held = held;
  }

  /** Returns false if the mapping has been unmapped already. Null stands for plain memory. */
  public boolean hold(@Nullable SharedMapping mapping) {
    return mapping == null || (held == null ? mapping.acquire(true) : add(mapping));
  }

  private synchronized boolean add(SharedMapping mapping) {
    Set<SharedMapping> open = held;
    if (open == null) {
      return mapping.acquire(true);
    }
    return open.contains(mapping) || (mapping.acquire(false) && open.add(mapping));
  }

  @Override
  public void close() {
    Set<SharedMapping> ended;
    synchronized (this) {
      ended = held;
      held = null;
    }
    if (ended != null) {
      for (SharedMapping mapping : ended) {
        mapping.release();
      }
    }
  }
}
