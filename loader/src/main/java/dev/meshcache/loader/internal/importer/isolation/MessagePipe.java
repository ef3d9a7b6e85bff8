package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.internal.bytes.Scratch;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The messages between an importer and its child JVM, over the child's standard streams. Each
 * starts with a mark, so that anything that native code prints is skipped.
 */
final class MessagePipe {
  private static final long MARK = 0x8D6D_6573_6863_0AF7L;
  private static final int CHUNK_BYTES = 1 << 16;

  private final DataInputStream in;
  private final DataOutputStream out;

  enum Message {
    /** From the child, once: it has started. */
    READY,
    /** To the child: the format, the limits, the file's name and its bytes. */
    IMPORT,
    /** From the child: it has the import. */
    ACCEPTED,
    /** From the child: a reference to look up. */
    FIND,
    /** To the child: the bytes of the file. */
    FOUND,
    /** To the child: there is no such file. */
    ABSENT,
    /** To the child: the look-up threw, so the import is over. */
    REFUSED,
    /** From the child: a warning. */
    WARNING,
    /** From the child: the model, as a bundle. */
    MODEL,
    /** From the child: why there is no model or texture. */
    FAILED,
    /** To the child: a texture job. */
    ENCODE,
    /** From the child: the job's levels. */
    LEVELS,
    /** From the child: what is wrong with the job's image. */
    BAD_IMAGE
  }

  MessagePipe(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in, CHUNK_BYTES));
    this.out = new DataOutputStream(new BufferedOutputStream(out, CHUNK_BYTES));
  }

  /** Starts a message, which {@link #send()} ends. */
  MessagePipe begin(Message message) throws IOException {
    return number(MARK).number(message.ordinal());
  }

  MessagePipe number(long value) throws IOException {
    out.writeLong(value);
    return this;
  }

  MessagePipe text(String text) throws IOException {
    return bytes(StandardCharsets.UTF_8.encode(text));
  }

  MessagePipe bytes(ByteBuffer bytes) throws IOException {
    number(bytes.remaining());
    raw(bytes.duplicate());
    return this;
  }

  /** Writes and consumes bytes whose length has been sent already. */
  void raw(ByteBuffer bytes) throws IOException {
    byte[] chunk = new byte[Math.min(bytes.remaining(), CHUNK_BYTES)];
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), chunk.length);
      bytes.get(chunk, 0, length);
      out.write(chunk, 0, length);
    }
  }

  void send() throws IOException {
    out.flush();
  }

  Message receive() throws IOException {
    long window = 0;
    while (window != MARK) {
      window = window << Byte.SIZE | in.readUnsignedByte();
    }
    return readConstant(Message.values());
  }

  <E> E readConstant(E[] constants) throws IOException {
    return constants[(int) bounded(constants.length - 1L)];
  }

  int readCount() throws IOException {
    return (int) bounded(Integer.MAX_VALUE);
  }

  long readNumber() throws IOException {
    return in.readLong();
  }

  String readText() throws IOException {
    return StandardCharsets.UTF_8.decode(readBytes(Scratch.onHeap())).toString();
  }

  ByteBuffer readBytes(Scratch scratch) throws IOException {
    return fill(scratch.allocate((int) bounded(Scratch.MAX_BYTES)));
  }

  /** Reads bytes whose length has been read already. */
  ByteBuffer fill(ByteBuffer bytes) throws IOException {
    byte[] chunk = new byte[Math.min(bytes.remaining(), CHUNK_BYTES)];
    while (bytes.hasRemaining()) {
      int length = Math.min(bytes.remaining(), chunk.length);
      in.readFully(chunk, 0, length);
      bytes.put(chunk, 0, length);
    }
    return bytes.flip();
  }

  private long bounded(long most) throws IOException {
    long value = readNumber();
    if (value < 0 || value > most) {
      throw new IOException("a message is damaged");
    }
    return value;
  }
}
