package dev.meshcache.loader.internal.importer.text;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A growing run of little-endian bytes, which leaves the heap when it is large. */
public final class GrowingBuffer {
  private final Scratch scratch = Scratch.forJob();
  private ByteBuffer bytes;

  public GrowingBuffer(long expectedBytes) {
    bytes = scratch.allocate((int) Math.min(expectedBytes + 256, Scratch.MAX_BYTES));
  }

  public GrowingBuffer put(int oneByte) {
    room(1).put((byte) oneByte);
    return this;
  }

  public GrowingBuffer put(byte[] source, int from, int length) {
    room(length).put(source, from, length);
    return this;
  }

  public GrowingBuffer put(ByteBuffer source) {
    Slices.append(source, room(source.remaining()));
    return this;
  }

  public GrowingBuffer text(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return put(utf8, 0, utf8.length);
  }

  public GrowingBuffer int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public int size() {
    return bytes.position();
  }

  public ByteBuffer bytes() {
    return bytes.slice(0, size()).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer room(int length) {
    if (bytes.remaining() < length) {
      long needed = (long) size() + length;
      if (needed > Scratch.MAX_BYTES) {
        throw new IllegalArgumentException("takes more than 2 GiB once decoded");
      }
      long capacity = Math.min(Math.max(needed, 2L * size()), Scratch.MAX_BYTES);
      bytes = Slices.append(bytes.flip(), scratch.allocate((int) capacity));
    }
    return bytes;
  }
}
