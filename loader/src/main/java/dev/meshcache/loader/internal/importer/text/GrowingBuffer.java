package dev.meshcache.loader.internal.importer.text;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import java.io.OutputStream;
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

  /** Writes a number that is not negative, in decimal digits. */
  public GrowingBuffer digits(int number) {
    if (number > 9) {
      digits(number / 10);
    }
    return put('0' + number % 10);
  }

  public GrowingBuffer int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public GrowingBuffer float32(float value) {
    return int32(Float.floatToRawIntBits(value));
  }

  public OutputStream asStream() {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        put(oneByte);
      }

      @Override
      public void write(byte[] source, int from, int length) {
        put(source, from, length);
      }
    };
  }

  public float floatAt(int offset) {
    return bytes.getFloat(offset);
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
