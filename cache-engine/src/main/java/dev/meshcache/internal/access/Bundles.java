package dev.meshcache.internal.access;

import dev.meshcache.Model;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Map;

/** Models as self-contained bytes, for another process or machine. */
public final class Bundles {
  private Bundles() {}

  public static void write(Map<String, Model> models, WritableByteChannel out) {
    Engine.ACCESS.writeBundle(models, out);
  }

  /**
   * Returns the models, having checked every checksum, reference and index. They may point into the
   * buffer.
   */
  public static Map<String, Model> read(ByteBuffer bytes) {
    return Engine.ACCESS.readBundle(bytes);
  }
}
