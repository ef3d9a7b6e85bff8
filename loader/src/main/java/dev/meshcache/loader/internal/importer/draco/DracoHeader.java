package dev.meshcache.loader.internal.importer.draco;

import dev.meshcache.loader.internal.importer.text.ByteSearch;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The start of a Draco bit stream. Counts are variable-length integers.
 *
 * <pre>
 * "DRACO" | major u8 | minor u8 | kind u8 | method u8 | flags u16 | metadata, if flagged
 * sequential:  faces | points
 * edgebreaker: traversal u8 | vertices | faces
 * </pre>
 */
final class DracoHeader {
  private static final String MAGIC = "DRACO";
  private static final int GLTF_VERSION = 0x0202;
  private static final int MESH = 1;
  private static final int EDGEBREAKER = 1;
  private static final int HAS_METADATA = 0x8000;

  private DracoHeader() {}

  /** Returns the number of triangles, or the fallback for a version that glTF does not name. */
  static long triangles(ByteBuffer data, long fallback) {
    if (!ByteSearch.startsWith(data, MAGIC)) {
      throw new IllegalArgumentException("the compressed data does not start with \"DRACO\"");
    }
    ByteBuffer in = data.duplicate().position(MAGIC.length()).order(ByteOrder.LITTLE_ENDIAN);
    try {
      int version = in.get() << 8 | in.get();
      if (in.get() != MESH) {
        throw new IllegalArgumentException(
            "the Draco data is a point cloud, but glTF allows only meshes");
      }
      int method = in.get();
      int flags = in.getChar();
      if (version != GLTF_VERSION) {
        return fallback;
      }
      if ((flags & HAS_METADATA) != 0) {
        for (long i = count(in); i > 0; i--) {
          count(in);
          skipMetadata(in);
        }
        skipMetadata(in);
      }
      if (method == EDGEBREAKER) {
        skip(in, 1);
        count(in);
      }
      return count(in);
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("the Draco data is cut short in its header", e);
    }
  }

  /** Skips entries of a name and a value, then named children of the same form. */
  private static void skipMetadata(ByteBuffer in) {
    for (long pending = 1; pending > 0; ) {
      for (long i = count(in); i > 0; i--) {
        skip(in, in.get() & 0xFF);
        skip(in, count(in));
      }
      pending += count(in) - 1;
      if (pending > 0) {
        skip(in, in.get() & 0xFF);
      }
    }
  }

  private static long count(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      int b = in.get();
      value |= (long) (b & 0x7F) << shift;
      if (b >= 0) {
        break;
      }
    }
    return value;
  }

  private static void skip(ByteBuffer in, long bytes) {
    if (bytes > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + (int) bytes);
  }
}
