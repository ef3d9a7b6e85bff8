package dev.meshcache.loader.internal.texture.decode;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The library that decodes WebP. It is public because its binding may be in another module. */
public interface WebpLibrary {
  /** Writes the RGBA8 of a file that holds nothing but one VP8 or VP8L chunk of this size. */
  void decode(byte[] file, int width, int height, ByteBuffer rgba) throws IOException;
}
