package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** CRC32C over part of a buffer that other threads may be reading, in {@link Slices}. */
public final class Checksum {
  private Checksum() {}

  public static int of(ByteBuffer bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    // A fresh JVM is spared a class until it meets a long record.
    if (length <= Slices.BYTES) {
      crc.update(bytes.slice(offset, length));
    } else {
      Slices.consume(crc, bytes.slice(offset, length));
    }
    return (int) crc.getValue();
  }
}
