package dev.meshcache.loader.internal.export;

import dev.meshcache.internal.bytes.ScratchJob;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Holds the PNGs of an export in a temporary file. The JSON needs all their sizes before the first
 * is written, and together they may be larger than the heap.
 */
final class PngSpool implements Closeable {
  private @Nullable FileChannel file;

  /** Returns the PNG of these RGBA8 texels, mapped until this thread's scratch job ends. */
  ByteBuffer add(int width, int height, ByteBuffer rgba) throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("meshcache-export-", ".tmp"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    long start = file.position();
    Png.write(width, height, rgba, Channels.newOutputStream(file));
    return ScratchJob.map(file, start, file.position() - start);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
