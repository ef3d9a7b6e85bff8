package dev.meshcache.loader.internal.importer.gltf.json;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** A buffer's remaining bytes as a stream. */
final class ByteStream extends InputStream {
  private final ByteBuffer rest;

  ByteStream(ByteBuffer rest) {
    this.rest = rest;
  }

  @Override
  public int read() {
    return rest.hasRemaining() ? rest.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = Math.min(length, rest.remaining());
    rest.get(target, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }
}
