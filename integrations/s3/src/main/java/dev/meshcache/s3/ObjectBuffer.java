package dev.meshcache.s3;

import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.Slices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Collects and hashes one object: on the heap if it is small, or else in a temporary file. */
final class ObjectBuffer implements WritableByteChannel {
  private static final int MAX_HEAP_BYTES = 8 << 20;

  private final MessageDigest sha = ObjectId.sha256();
  private final int capacity;
  private final @Nullable ByteBuffer heap;
  private @Nullable FileChannel file;
  private int size;

  /** Keeps at most {@code capacity} bytes, and only hashes the rest. */
  ObjectBuffer(int capacity, int threads) {
    this.capacity = capacity;
    long share = Runtime.getRuntime().maxMemory() / 8 / threads;
    heap = capacity <= Math.min(MAX_HEAP_BYTES, share) ? ByteBuffer.allocate(capacity) : null;
  }

  @Override
  public int write(ByteBuffer bytes) {
    int length = bytes.remaining();
    if (length <= capacity - size) {
      keep(bytes.duplicate());
    }
    Slices.update(sha, bytes);
    bytes.position(bytes.limit());
    size += length;
    return length;
  }

  private void keep(ByteBuffer bytes) {
    if (heap != null) {
      heap.put(bytes);
      return;
    }
    try {
      while (bytes.hasRemaining()) {
        file().write(bytes);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("meshcache-", ".object"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  /** Returns the hash and size of all that was written. Call it once. */
  ObjectId id() {
    return new ObjectId(ObjectId.hex(sha), size);
  }

  /** Returns the bytes, which stay valid after {@link #close()} until this thread's job ends. */
  ByteBuffer bytes() {
    try {
      return heap != null
          ? heap.slice(0, size)
          : ScratchJob.map(file(), 0, size).order(ByteOrder.BIG_ENDIAN);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static SharingException failure(IOException e) {
    return e instanceof ClosedByInterruptException
        ? SharingException.interrupted()
        : new SharingException(
            SharingException.Reason.LOCAL,
            "cannot use a temporary file in " + System.getProperty("java.io.tmpdir") + ": " + e);
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
