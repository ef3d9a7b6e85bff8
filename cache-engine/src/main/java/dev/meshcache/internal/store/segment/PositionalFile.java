package dev.meshcache.internal.store.segment;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file that any number of threads write to at positions of their own, interrupted or not. */
public final class PositionalFile implements Closeable {
  private static final int COPY_BYTES = 1 << 16;

  // The channel writes a direct buffer without a copy, but one interrupt closes it for all threads.
  private final FileChannel channel;
  private final RandomAccessFile file;
  private final Path path;

  public PositionalFile(Path path) throws IOException {
    this.path = path;
    channel = FileChannel.open(path, StandardOpenOption.WRITE);
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  long length() throws IOException {
    return file.length();
  }

  public void setLength(long length) throws IOException {
    file.setLength(length);
  }

  public synchronized byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    file.seek(position);
    file.readFully(bytes);
    return bytes;
  }

  /** Writes from 0 to the buffer's limit. */
  public void write(ByteBuffer bytes, long position) throws IOException {
    if (bytes.isDirect() && channel.isOpen() && !Thread.currentThread().isInterrupted()) {
      try {
        for (bytes.rewind(); bytes.hasRemaining(); ) {
          channel.write(bytes, position + bytes.position());
        }
        return;
      } catch (ClosedChannelException interrupted) {
        // The same bytes are written again below.
      }
    }
    writeCopy(bytes, position);
  }

  private synchronized void writeCopy(ByteBuffer bytes, long position) throws IOException {
    byte[] piece = new byte[Math.min(COPY_BYTES, bytes.limit())];
    file.seek(position);
    for (int done = 0; done < bytes.limit(); ) {
      int length = Math.min(piece.length, bytes.limit() - done);
      bytes.get(done, piece, 0, length);
      file.write(piece, 0, length);
      done += length;
    }
  }

  /**
   * For a thread that nobody interrupts. On macOS only a channel also empties the drive's cache.
   */
  public void force() throws IOException {
    try {
      channel.force(false);
    } catch (ClosedChannelException interruptedEarlier) {
      try (FileChannel again = FileChannel.open(path, StandardOpenOption.WRITE)) {
        again.force(false);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      file.close();
    }
  }
}
