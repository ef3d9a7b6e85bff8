package dev.meshcache.loader.internal.freshness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;

/** How a file ends its lines, which Git changes in a checkout with {@code core.autocrlf}. */
public enum LineEnds {
  LF,
  CRLF;

  private static final int CHUNK_BYTES = 1 << 16;

  public LineEnds other() {
    return this == LF ? CRLF : LF;
  }

  /** Returns the content that a file would have if all its lines ended this way. */
  Content contentOf(Path file) throws IOException {
    MessageDigest digest = Content.digest();
    byte[] chunk = new byte[CHUNK_BYTES];
    byte[] converted = new byte[2 * CHUNK_BYTES + 1];
    long size = 0;
    // A carriage return is held back until the byte after it is known.
    boolean held = false;
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        int length = 0;
        for (int i = 0; i < count; i++) {
          if (chunk[i] == '\n' ? this == CRLF : held) {
            converted[length++] = '\r';
          }
          held = chunk[i] == '\r';
          if (!held) {
            converted[length++] = chunk[i];
          }
        }
        digest.update(converted, 0, length);
        size += length;
      }
    }
    if (held) {
      digest.update((byte) '\r');
      size++;
    }
    return new Content(size, digest.digest());
  }
}
