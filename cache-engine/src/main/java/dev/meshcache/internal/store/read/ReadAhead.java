package dev.meshcache.internal.store.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Brings segments into the page cache in file order, which a disk serves faster than the scattered
 * faults of restores. One thread reads for the whole JVM, and ends when nothing is left.
 *
 * <p>It reads the file and leaves the mapping alone, so a file that is cut short cannot hurt it.
 */
final class ReadAhead implements Runnable {
  /** A longer segment was made for one large model, which the system reads ahead in by itself. */
  private static final int MAX_BYTES = 64 << 20;

  private static final int CHUNK_BYTES = 128 << 10;
  private static final Queue<ReadAhead> WAITING = new ArrayDeque<>();
  private static boolean reading;

  private final Path file;
  private final int bytes;

  private ReadAhead(Path file, int bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** Reads the first {@code bytes} of a file in the background. */
  static synchronized void start(Path file, int bytes) {
    ReadAhead request = new ReadAhead(file, Math.min(bytes, MAX_BYTES));
    if (reading) {
      WAITING.add(request);
      return;
    }
    Thread thread = new Thread(null, request, "meshcache-read-ahead", 0, false);
    thread.setDaemon(true);
    try {
      thread.start();
      reading = true;
    } catch (OutOfMemoryError noThread) {
      // Restores fault their pages in by themselves.
    }
  }

  private static synchronized @Nullable ReadAhead next() {
    reading = !WAITING.isEmpty();
    return WAITING.poll();
  }

  @Override
  public void run() {
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    for (ReadAhead request = this; request != null; request = next()) {
      request.read(chunk);
    }
  }

  private void read(ByteBuffer chunk) {
    try (FileChannel channel = FileChannel.open(file)) {
      int done = 0;
      while (done < bytes && channel.read(chunk.clear()) > 0) {
        done += chunk.position();
      }
    } catch (IOException gone) {
      // A restore that needs the file reports it.
    }
  }
}
