package dev.meshcache.internal.codec;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keeps the streams that were decoded last from being freed, though not from being collected. A
 * full cache often turns a new stream away, just when its reader is about to begin.
 */
final class RecentStreams {
  // What the objects around a stream take.
  private static final int MIN_BYTES = 1024;

  private record Recent(WeakReference<CachedStream> stream, int bytes) {}

  private final Deque<Recent> oldestFirst = new ArrayDeque<>();
  private long bytes;

  /** Adds a stream, which stays until the next even if it is larger than {@code maxBytes}. */
  synchronized void add(CachedStream stream, long maxBytes) {
    Recent recent = new Recent(stream.hold().weak, Math.max(MIN_BYTES, stream.bytes().capacity()));
    trim(maxBytes - recent.bytes());
    oldestFirst.add(recent);
    bytes += recent.bytes();
  }

  synchronized void trim(long maxBytes) {
    while (bytes > maxBytes && !oldestFirst.isEmpty()) {
      Recent oldest = oldestFirst.remove();
      bytes -= oldest.bytes();
      CachedStream stream = oldest.stream().get();
      if (stream != null) {
        stream.release();
      }
    }
  }
}
