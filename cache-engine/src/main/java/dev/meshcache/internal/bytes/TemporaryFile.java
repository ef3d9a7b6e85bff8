package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Zeroed, little-endian memory in a file of the temporary folder. The system deletes the file when
 * its mapping or the process ends, which is the only way that Windows deletes a mapped file.
 */
final class TemporaryFile {
  /** Null if there was no direct memory for it. */
  private static final @Nullable ByteBuffer ZEROS = zeros();

  private interface Mapper<T> {
    T map(FileChannel file) throws IOException;
  }

  private TemporaryFile() {}

  /** Returns memory that lasts until it is collected. */
  static ByteBuffer allocate(int size) throws IOException {
    ByteBuffer mapping = create(size, file -> file.map(FileChannel.MapMode.READ_WRITE, 0, size));
    Overflow.charge(mapping);
    return mapping.order(ByteOrder.LITTLE_ENDIAN);
  }

  static OwnedBuffer own(int size) throws IOException {
    return create(size, file -> OwnedBuffer.map(file, FileChannel.MapMode.READ_WRITE, 0, size));
  }

  private static <T> T create(int size, Mapper<T> mapper) throws IOException {
    boolean interrupted = false;
    try {
      // An interrupt closes the channel and so deletes the file. The next is filled without one.
      for (ByteBuffer zeros = ZEROS; ; zeros = null) {
        interrupted |= Thread.interrupted();
        Path path = Files.createTempFile("meshcache-", ".scratch");
        try {
          if (zeros == null) {
            Mappings.fill(path, 0, size);
            interrupted |= Thread.interrupted();
          }
          return fillAndMap(path, size, zeros, mapper);
        } catch (ClosedByInterruptException again) {
          interrupted = true;
        } catch (IOException e) {
          Files.deleteIfExists(path);
          throw e;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <T> T fillAndMap(Path path, int size, @Nullable ByteBuffer zeros, Mapper<T> mapper)
      throws IOException {
    try (FileChannel file =
        FileChannel.open(
            path,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      // A store into a sparse mapping would kill the JVM on a full disk.
      for (int done = 0; zeros != null && done < size; ) {
        done += file.write(zeros.slice(0, Math.min(size - done, zeros.capacity())), done);
      }
      return mapper.map(file);
    }
  }

  private static @Nullable ByteBuffer zeros() {
    try {
      return ByteBuffer.allocateDirect(Slices.BYTES);
    } catch (OutOfMemoryError full) {
      return null;
    }
  }
}
