package dev.meshcache.loader.internal.export;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;

/** Gathers small little-endian writes into large ones. */
final class BufferedOutput {
  private final WritableByteChannel channel;
  private final ByteBuffer pending = ByteBuffer.allocate(1 << 18).order(ByteOrder.LITTLE_ENDIAN);

  BufferedOutput(WritableByteChannel channel) {
    this.channel = channel;
  }

  void put(ByteBuffer bytes, int from, int size) throws IOException {
    for (int done = 0; done < size; ) {
      makeRoom(1);
      int step = Math.min(size - done, pending.remaining());
      pending.put(pending.position(), bytes, from + done, step).position(pending.position() + step);
      done += step;
    }
  }

  void putInt(int value) throws IOException {
    makeRoom(Integer.BYTES);
    pending.putInt(value);
  }

  void putInts(int... values) throws IOException {
    for (int value : values) {
      putInt(value);
    }
  }

  void fill(long count, int value) throws IOException {
    for (long i = 0; i < count; i++) {
      makeRoom(1);
      pending.put((byte) value);
    }
  }

  void flush() throws IOException {
    pending.flip();
    while (pending.hasRemaining()) {
      channel.write(pending);
    }
    pending.clear();
  }

  private void makeRoom(int bytes) throws IOException {
    if (pending.remaining() < bytes) {
      flush();
    }
  }
}
