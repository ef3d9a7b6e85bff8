package dev.meshcache.internal.bytes;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** CRC32C over part of a buffer that other threads may be reading, in {@link Slices}. */
public final class Checksum {
  private Checksum() {}

  public static int of(ByteBuffer bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    ByteBuffer rest = bytes.slice(offset, length);
    while (length - rest.position() > Slices.BYTES) {
      crc.update(rest.limit(rest.position() + Slices.BYTES));
    }
    crc.update(rest.limit(length));
    return (int) crc.getValue();
  }
}
