package dev.meshcache.internal.codec;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Frees the streams that the cache has dropped, each once no thread can be in the middle of reading
 * it. A thread reads one stream at a time, so it has finished with all when it signs in to another,
 * decodes one, or ends.
 *
 * <p>A thread that does none of these holds up no more than the cache had when it last did. The
 * references are weak, so the collector frees those.
 */
final class RetiredStreams {
  /** The streams that wait for one thread. */
  private static final class Waiting {
    final List<WeakReference<CachedStream>> streams = new ArrayList<>();
    volatile boolean movedOn;
  }

  private static final Map<Thread, Waiting> BY_READER = new ConcurrentHashMap<>();

  private RetiredStreams() {}

  /** Says that this thread is reading no stream. Frees nothing, so that a frame thread may. */
  static void moveOn() {
    Waiting waiting = BY_READER.get(Thread.currentThread());
    if (waiting != null) {
      waiting.movedOn = true;
    }
  }

  static synchronized void add(CachedStream stream) {
    stream.awaited = 1;
    stream.close();
    arrived(stream);
    if (stream.awaited > 0) {
      stream.leaveToCollector();
    }
  }

  /** The stream is closed to the reader by now, so after moving on it cannot come back. */
  static synchronized void await(Thread reader, CachedStream stream) {
    Waiting waiting = BY_READER.get(reader);
    if (waiting == null || waiting.movedOn) {
      if (waiting != null) {
        release(waiting);
      }
      waiting = new Waiting();
      BY_READER.put(reader, waiting);
    }
    stream.awaited++;
    waiting.streams.add(stream.weak);
  }

  /** Frees all that can be freed. This thread must be reading no stream. */
  static synchronized void sweep() {
    moveOn();
    for (Iterator<Map.Entry<Thread, Waiting>> all = BY_READER.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<Thread, Waiting> next = all.next();
      if (next.getValue().movedOn || !next.getKey().isAlive()) {
        all.remove();
        release(next.getValue());
      }
    }
  }

  private static void release(Waiting waiting) {
    for (WeakReference<CachedStream> reference : waiting.streams) {
      CachedStream stream = reference.get();
      if (stream != null) {
        arrived(stream);
      }
    }
  }

  private static void arrived(CachedStream stream) {
    if (--stream.awaited == 0) {
      stream.free();
    }
  }
}
