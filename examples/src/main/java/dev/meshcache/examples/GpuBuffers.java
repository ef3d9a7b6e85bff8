package dev.meshcache.examples;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glGenBuffers;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Streams on the GPU, by their bytes: primitives often share vertices and differ in indices. */
final class GpuBuffers {
  private static final class Shared {
    final int name = glGenBuffers();
    int users;
  }

  /** A buffer's own hash reads one byte at a time, which would stall a frame. */
  private record Content(ByteBuffer bytes) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Content content && bytes.equals(content.bytes);
    }

    @Override
    public int hashCode() {
      CRC32C crc = new CRC32C();
      crc.update(bytes.duplicate());
      return (int) crc.getValue();
    }
  }

  // A key also keeps its bytes mapped during the upload, for which LWJGL passes only an address.
  private final Map<Content, Shared> all = new HashMap<>();
  private long uploadedBytes;

  /** Returns the name of a buffer that holds these bytes until they are released. */
  int acquire(ByteBuffer bytes) {
    Shared buffer = all.computeIfAbsent(new Content(bytes), key -> new Shared());
    if (buffer.users++ == 0) {
      glBindBuffer(GL_ARRAY_BUFFER, buffer.name);
      // The driver reads the mapped file itself: the bytes are never copied to the Java heap.
      glBufferData(GL_ARRAY_BUFFER, bytes, GL_STATIC_DRAW);
      uploadedBytes += bytes.remaining();
    }
    return buffer.name;
  }

  void release(ByteBuffer bytes) {
    Shared buffer = requireNonNull(all.get(new Content(bytes)));
    if (--buffer.users == 0) {
      glDeleteBuffers(buffer.name);
      all.remove(new Content(bytes));
    }
  }

  long uploadedBytes() {
    return uploadedBytes;
  }
}
