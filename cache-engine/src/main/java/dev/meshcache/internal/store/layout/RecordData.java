package dev.meshcache.internal.store.layout;

import dev.meshcache.internal.bytes.Checksum;
import java.nio.ByteBuffer;

/**
 * The bytes of a stream or image, to be stored once per segment.
 *
 * @param bytes little-endian, from 0 to the capacity
 * @param hash the bytes' {@code ContentHash}, under which equal records are looked for
 * @param crc their CRC32C
 */
public record RecordData(ByteBuffer bytes, long hash, int crc) {
  public static RecordData of(ByteBuffer bytes, long hash) {
    return new RecordData(bytes, hash, Checksum.of(bytes, 0, bytes.capacity()));
  }

  public int length() {
    return bytes.capacity();
  }
}
