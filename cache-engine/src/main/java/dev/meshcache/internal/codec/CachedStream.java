package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.DirectMemory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A decoded stream that threads share, and whose memory is freed when the cache lets go of it,
 * unless a user has been given a view.
 *
 * <p>Counting each read in and out would cost ten times the read. So a thread signs in once, and
 * {@link RetiredStreams} keeps the memory until each thread that did so has moved on.
 */
@SuppressWarnings("ReferenceEquality") // Threads and the mark are compared as objects.
final class CachedStream extends Decoded {
  private static final int LIVE = 0;
  private static final int KEPT = 1;
  private static final int RETIRED = 2;
  private static final int MAX_READERS = 8;
  private static final Object CLOSED = new Object();

  final WeakReference<CachedStream> weak = new WeakReference<>(this);

  /** The threads that it still waits for once it is retired, under that class's lock. */
  int awaited;

  private final @Nullable DirectMemory memory;
  private final AtomicReferenceArray<@Nullable Object> readers =
      new AtomicReferenceArray<>(MAX_READERS);
  private final AtomicInteger state;
  private final AtomicInteger holds = new AtomicInteger();

  CachedStream(DirectMemory memory) {
    super(memory.bytes());
    this.memory = memory;
    this.state = new AtomicInteger(LIVE);
  }

  /** Takes memory that only the collector frees. */
  CachedStream(ByteBuffer kept) {
    super(kept);
    this.memory = null;
    this.state = new AtomicInteger(KEPT);
  }

  /**
   * Returns whether this thread may read the bytes, which it then may until it next asks for any
   * stream. Takes no lock and allocates nothing.
   */
  boolean enter() {
    return readers.get(0) == Thread.currentThread() || state.get() == KEPT || signIn();
  }

  private boolean signIn() {
    Thread thread = Thread.currentThread();
    for (int i = 1; i < MAX_READERS; i++) {
      if (readers.get(i) == thread) {
        return true;
      }
    }
    RetiredStreams.moveOn();
    for (int i = 0; i < MAX_READERS; i++) {
      Object other = readers.get(i);
      boolean vacant = other == null || (other instanceof Thread reader && !reader.isAlive());
      if (vacant && readers.compareAndSet(i, other, thread)) {
        return true;
      }
    }
    return keep();
  }

  /** Leaves the memory to the collector, so that anyone may hold it. False if that is too late. */
  boolean keep() {
    return state.get() == KEPT || state.compareAndExchange(LIVE, KEPT) != RETIRED;
  }

  boolean isRetired() {
    return state.get() == RETIRED;
  }

  /** Keeps it from being retired. It must be new, kept, or held already. */
  CachedStream hold() {
    holds.incrementAndGet();
    return this;
  }

  void release() {
    if (holds.decrementAndGet() == 0 && state.compareAndSet(LIVE, RETIRED)) {
      RetiredStreams.add(this);
    }
  }

  /** Turns away all who come later, and tells {@link RetiredStreams} of those who came before. */
  void close() {
    for (int i = 0; i < MAX_READERS; i++) {
      if (readers.getAndSet(i, CLOSED) instanceof Thread reader) {
        RetiredStreams.await(reader, this);
      }
    }
  }

  void free() {
    if (memory != null) {
      memory.close();
    }
  }
}
