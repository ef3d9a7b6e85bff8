package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.DirectMemory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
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
  private static final AtomicReferenceFieldUpdater<CachedStream, @Nullable Object> FIRST_READER =
      AtomicReferenceFieldUpdater.newUpdater(CachedStream.class, Object.class, "firstReader");

  final WeakReference<CachedStream> weak = new WeakReference<>(this);

  /** The threads that it still waits for once it is retired, under that class's lock. */
  int awaited;

  private final @Nullable DirectMemory memory;
  // Most streams have one reader, who is spared the array.
  private volatile @Nullable Object firstReader;
  private final AtomicReferenceArray<@Nullable Object> readers =
      new AtomicReferenceArray<>(MAX_READERS - 1);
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
   * stream. Takes no lock and allocates nothing, unless it has to {@link #keep} a stream that lies
   * outside direct memory.
   */
  boolean enter() {
    return firstReader == Thread.currentThread() || state.get() == KEPT || signIn();
  }

  private boolean signIn() {
    Thread thread = Thread.currentThread();
    for (int i = 0; i < readers.length(); i++) {
      if (readers.get(i) == thread) {
        return true;
      }
    }
    RetiredStreams.moveOn();
    Object first = firstReader;
    if (isVacant(first) && FIRST_READER.compareAndSet(this, first, thread)) {
      return true;
    }
    for (int i = 0; i < readers.length(); i++) {
      Object other = readers.get(i);
      if (isVacant(other) && readers.compareAndSet(i, other, thread)) {
        return true;
      }
    }
    return keep();
  }

  private static boolean isVacant(@Nullable Object place) {
    return place == null || (place instanceof Thread reader && !reader.isAlive());
  }

  /** Leaves the memory to the collector, so that anyone may hold it. False if that is too late. */
  boolean keep() {
    int before = state.get() == KEPT ? KEPT : state.compareAndExchange(LIVE, KEPT);
    if (before == LIVE) {
      leaveToCollector();
    }
    return before != RETIRED;
  }

  void leaveToCollector() {
    if (memory != null) {
      memory.leaveToCollector();
    }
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
    if (FIRST_READER.getAndSet(this, CLOSED) instanceof Thread reader) {
      RetiredStreams.await(reader, this);
    }
    for (int i = 0; i < readers.length(); i++) {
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
