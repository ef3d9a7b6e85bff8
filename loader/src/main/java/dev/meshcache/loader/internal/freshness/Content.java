package dev.meshcache.loader.internal.freshness;

import dev.meshcache.internal.bytes.Slices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The size and SHA-256 of a file's bytes, or the fact that there were none to read. */
public final class Content {
  static final int HASH_BYTES = 32;

  /** No such file. */
  public static final Content ABSENT = new Content(-1, new byte[HASH_BYTES]);

  /** A file that may not or cannot be read. */
  public static final Content REFUSED = new Content(-2, new byte[HASH_BYTES]);

  private static final int CHUNK_BYTES = 1 << 16;

  private final long size;
  private final byte[] sha256;

  Content(long size, byte[] sha256) {
    this.size = size;
    this.sha256 = sha256;
  }

  /** Hashes the remaining bytes, and leaves the buffer as it is. */
  public static Content of(ByteBuffer bytes) {
    MessageDigest digest = digest();
    Slices.update(digest, bytes);
    return new Content(bytes.remaining(), digest.digest());
  }

  /**
   * Reads up to {@code size} bytes of a file, hashing the very bytes that it appends to {@code
   * copy}. An interrupt is kept for the caller and does not stop it.
   */
  public static Content read(Path file, long size, @Nullable ByteBuffer copy) throws IOException {
    MessageDigest digest = digest();
    ByteBuffer chunk =
        copy != null && copy.hasArray()
            ? copy
            : ByteBuffer.allocate((int) Math.min(size, CHUNK_BYTES));
    long done = 0;
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (InputStream in = Files.newInputStream(file)) {
          in.skipNBytes(done);
          while (done < size) {
            int at = chunk.arrayOffset() + chunk.position();
            int count = in.read(chunk.array(), at, (int) Math.min(CHUNK_BYTES, size - done));
            if (count < 0) {
              break;
            }
            digest.update(chunk.array(), at, count);
            if (copy != null && copy.hasArray()) {
              copy.position(copy.position() + count);
            } else if (copy != null) {
              copy.put(chunk.array(), 0, count);
            }
            done += count;
          }
          return new Content(done, digest.digest());
        } catch (ClosedByInterruptException resume) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns a new SHA-256. */
  public static MessageDigest digest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime must have SHA-256", e);
    }
  }

  /** Returns the size, which is negative for {@link #ABSENT} and {@link #REFUSED}. */
  public long size() {
    return size;
  }

  public byte[] sha256() {
    return sha256;
  }

  public boolean matches(Content other) {
    return size == other.size && Arrays.equals(sha256, other.sha256);
  }
}
