package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.DirectMemory;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.segment.SegmentFile.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Joins neighbouring values into few large writes, which the page cache takes up to five times as
 * fast as small ones. The JVM keeps a few buffers, and frees those of further threads at once.
 */
final class WriteBuffers {
  private static final int MIN_BYTES = 1 << 16;
  private static final int MAX_BYTES = 1 << 19;
  private static final int MAX_SPARE = 4;
  private static final ByteBuffer PADDING = ByteBuffer.allocate(Location.ALIGNMENT);

  private static final Deque<DirectMemory> SPARE = new ArrayDeque<>();

  private WriteBuffers() {}

  /** Writes values that follow each other on 64-byte boundaries. */
  static void write(List<Value> values, PositionalFile file) throws IOException {
    if (values.isEmpty()) {
      return;
    }
    Value last = values.get(values.size() - 1);
    DirectMemory memory;
    try {
      memory =
          take(
              last.offset()
                  + last.bytes().capacity()
                  + Location.ALIGNMENT
                  - values.get(0).offset());
    } catch (OutOfMemoryError noDirectMemory) {
      write(values, ByteBuffer.allocate(MAX_BYTES), file);
      return;
    }
    try {
      write(values, memory.bytes().clear(), file);
    } finally {
      giveBack(memory);
    }
  }

  private static void write(List<Value> values, ByteBuffer buffer, PositionalFile file)
      throws IOException {
    int position = values.get(0).offset();
    for (Value value : values) {
      ByteBuffer bytes = value.bytes();
      int length = bytes.capacity();
      int padding = -length & (Location.ALIGNMENT - 1);
      if (length >= MAX_BYTES && bytes.isDirect()) {
        position = flush(buffer, file, position);
        file.write(bytes.slice(0, length), position);
        position += length + padding;
      } else {
        position = add(bytes, length, buffer, file, position);
        position = add(PADDING, padding, buffer, file, position);
      }
    }
    flush(buffer, file, position);
  }

  /** {@code position} is where the buffer starts in the file; returns where it then does. */
  private static int add(
      ByteBuffer bytes, int length, ByteBuffer buffer, PositionalFile file, int position)
      throws IOException {
    int start = position;
    for (int done = 0; done < length; ) {
      // A write that ends on a large boundary lets the next one fill large pages.
      int room = Math.min(buffer.remaining(), MAX_BYTES - start % MAX_BYTES - buffer.position());
      int piece = Math.min(length - done, room);
      buffer.put(buffer.position(), bytes, done, piece).position(buffer.position() + piece);
      done += piece;
      if (piece == room) {
        start = flush(buffer, file, start);
      }
    }
    return start;
  }

  private static int flush(ByteBuffer buffer, PositionalFile file, int position)
      throws IOException {
    int length = buffer.position();
    file.write(buffer.flip(), position);
    buffer.clear();
    return position + length;
  }

  private static DirectMemory take(int wanted) {
    DirectMemory memory;
    synchronized (SPARE) {
      memory = SPARE.poll();
    }
    int size = wanted <= MIN_BYTES ? MIN_BYTES : MAX_BYTES;
    if (memory != null && memory.bytes().capacity() < size) {
      memory.close();
      memory = null;
    }
    return memory != null ? memory : DirectMemory.own(size);
  }

  private static void giveBack(DirectMemory memory) {
    synchronized (SPARE) {
      if (SPARE.size() < MAX_SPARE) {
        SPARE.push(memory);
        return;
      }
    }
    memory.close();
  }
}
