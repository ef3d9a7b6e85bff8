package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.loader.internal.importer.gltf.buffer.FileSignature;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a file, found by its content and not by its name.
 *
 * <pre>
 * GLB:   "glTF" | version u32 | file length u32 | chunk...
 * chunk: length u32 | type u32 | data
 * </pre>
 *
 * @param json the JSON, in any encoding
 * @param binary the binary chunk of a GLB, or null
 * @param isVersion1 whether this is the binary form of glTF 1.0, whose parts are not looked for
 */
record GltfContainer(ByteBuffer json, @Nullable ByteBuffer binary, boolean isVersion1) {
  private static final int MAGIC = 0x46546C67;
  private static final int JSON = 0x4E4F534A;
  private static final int BIN = 0x004E4942;
  private static final int HEADER_BYTES = 12;
  private static final int CHUNK_HEADER_BYTES = 8;

  static GltfContainer open(ByteBuffer file) {
    if (file.limit() < Integer.BYTES || file.getInt(0) != MAGIC) {
      String mistake = FileSignature.mistake(file);
      if (mistake != null) {
        throw new IllegalArgumentException(mistake);
      }
      return new GltfContainer(file, null, false);
    }
    if (file.limit() < HEADER_BYTES) {
      throw cutShort("the GLB header", HEADER_BYTES, file.limit());
    }
    int version = file.getInt(4);
    if (version == 1) {
      return new GltfContainer(file, null, true);
    }
    if (version != 2) {
      throw new IllegalArgumentException(
          "is GLB version " + Integer.toUnsignedString(version) + ", not 2");
    }
    long length = Integer.toUnsignedLong(file.getInt(8));
    if (length > file.limit()) {
      throw cutShort("the GLB", length, file.limit());
    }
    return chunks(file, length);
  }

  private static GltfContainer chunks(ByteBuffer file, long length) {
    ByteBuffer json = null;
    ByteBuffer binary = null;
    // Some writers leave the headers out of the length, so a chunk may run on to the file's end.
    for (int at = HEADER_BYTES;
        at + CHUNK_HEADER_BYTES <= length && (json == null || binary == null); ) {
      int start = at + CHUNK_HEADER_BYTES;
      long end = start + Integer.toUnsignedLong(file.getInt(at));
      if (end > file.limit()) {
        throw cutShort("the chunk at byte " + at, end, file.limit());
      }
      int type = file.getInt(at + Integer.BYTES);
      ByteBuffer data = file.slice(start, (int) end - start).order(ByteOrder.LITTLE_ENDIAN);
      if (type == JSON && json == null) {
        json = data;
      } else if (type == BIN && binary == null) {
        binary = data;
      }
      at = (int) end;
    }
    if (json == null) {
      throw new IllegalArgumentException("the GLB has no JSON chunk");
    }
    return new GltfContainer(json, binary, false);
  }

  private static IllegalArgumentException cutShort(String part, long end, int size) {
    return new IllegalArgumentException(
        "is cut short: " + part + " ends at byte " + end + ", but the file holds " + size);
  }
}
