package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Maps whole files, little-endian, whether or not the calling thread is interrupted. */
public final class Mappings {
  private static final int FILL_BYTES = 1 << 16;

  private Mappings() {}

  /** Maps an existing file. The mapping lasts until it and all its slices are collected. */
  public static MappedByteBuffer map(Path path, boolean writable) throws IOException {
    return map(path, writable, null);
  }

  static MappedByteBuffer map(Path path, boolean writable, @Nullable ForeignArena arena)
      throws IOException {
    // An interrupt closes a channel in the middle of a call, so it is put off until the end.
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return mapOnce(path, writable, arena);
        } catch (ClosedByInterruptException again) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static MappedByteBuffer mapOnce(Path path, boolean writable, @Nullable ForeignArena arena)
      throws IOException {
    try (FileChannel channel =
        writable
            ? FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)
            : FileChannel.open(path, StandardOpenOption.READ)) {
      FileChannel.MapMode mode =
          writable ? FileChannel.MapMode.READ_WRITE : FileChannel.MapMode.READ_ONLY;
      long size = Math.min(channel.size(), Integer.MAX_VALUE);
      MappedByteBuffer mapping =
          arena == null
              ? channel.map(mode, 0, size)
              : (MappedByteBuffer) arena.map(channel, mode, 0, size);
      mapping.order(ByteOrder.LITTLE_ENDIAN);
      return mapping;
    }
  }

  /** Makes a file of zeros and maps it for writing. */
  public static MappedByteBuffer create(Path path, int size) throws IOException {
    fill(path, 0, size);
    return map(path, true);
  }

  /** Writes real zeros: a store into a sparse mapping would kill the JVM on a full disk. */
  public static void fill(Path path, long from, long to) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      byte[] zeros = new byte[FILL_BYTES];
      file.seek(from);
      for (long left = to - from; left > 0; left -= FILL_BYTES) {
        file.write(zeros, 0, (int) Math.min(left, FILL_BYTES));
      }
    }
  }
}
