package dev.meshcache.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;

/** Decoded bytes in direct memory, with a read-only view of each type so that copies need none. */
public class Decoded {
  private final ByteBuffer bytes;
  private final ShortBuffer shorts;
  private final IntBuffer ints;
  private final FloatBuffer floats;

  Decoded(ByteBuffer memory) {
    bytes = memory.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    shorts = bytes.asShortBuffer();
    ints = bytes.asIntBuffer();
    floats = bytes.asFloatBuffer();
  }

  public final ByteBuffer bytes() {
    return bytes;
  }

  public final ShortBuffer shorts() {
    return shorts;
  }

  public final IntBuffer ints() {
    return ints;
  }

  public final FloatBuffer floats() {
    return floats;
  }
}
