package dev.meshcache.loader.internal.importer.threeds;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Names what a chunk of a 3DS file holds that the model will not.
 *
 * <pre>
 * track: flags u16 | 8 bytes | count u32 | key...
 * key:   frame u32 | flags u16 | an f32 for each of the low 5 flags that is set | value
 * </pre>
 */
final class Losses {
  private static final int TARGET_NODE = 0xB004;
  private static final int CAMERA_NODE = 0xB003;
  private static final int OBJECT_NODE = 0xB002;
  private static final int POSITION = 0xB020;
  private static final int ROTATION = 0xB021;
  private static final int SCALE = 0xB022;
  private static final int FIELD_OF_VIEW = 0xB023;
  private static final int MORPH = 0xB026;
  private static final int HIDE = 0xB029;
  private static final int SECOND_TEXTURE = 0xA33A;
  private static final int FIRST_MASK = 0xA33E;
  private static final int LAST_MASK = 0xA34C;
  private static final int REFLECTION = 0xA220;
  private static final int COUNT_OFFSET = 10;
  private static final int KEYS_OFFSET = 14;
  private static final int SPLINE_FLAGS = 0x1F;

  private Losses() {}

  /** Returns the loss in a chunk with this data, or null. {@code node} is the chunk around it. */
  static @Nullable String of(int id, int node, ByteBuffer data) {
    if (id == SECOND_TEXTURE || id == REFLECTION || (id >= FIRST_MASK && id <= LAST_MASK)) {
      return "second textures, masks and reflection maps are not read";
    } else if (id < POSITION || id > HIDE || data.limit() < KEYS_OFFSET) {
      return null;
    }
    int keys = data.getInt(COUNT_OFFSET);
    if (id == HIDE && keys > 0) {
      return "keys that hide objects are not read";
    } else if (id == MORPH && keys > 0) {
      return "morph keys are not read";
    } else if (id == FIELD_OF_VIEW && keys > 1) {
      return "the keys of a camera's field of view are not read";
    } else if (id > SCALE || keys < 2) {
      return null;
    } else if (node == TARGET_NODE || node == CAMERA_NODE) {
      return "a camera does not follow its target when either moves";
    }
    return node == OBJECT_NODE ? ofCurve(id, keys, data) : null;
  }

  /** Keys are joined by splines, which are straight between two plain keys or adjacent frames. */
  private static @Nullable String ofCurve(int id, int keys, ByteBuffer data) {
    int valueBytes = (id == ROTATION ? 4 : 3) * Float.BYTES;
    boolean shaped = keys > 2;
    boolean sparse = false;
    int before = 0;
    int beforeFrame = 0;
    int at = KEYS_OFFSET;
    for (int key = 0; key < keys && at + 6 <= data.limit(); key++) {
      int frame = data.getInt(at);
      int extras = Integer.bitCount(data.getChar(at + 4) & SPLINE_FLAGS);
      int value = at + 6 + extras * Float.BYTES;
      at = value + valueBytes;
      if (at > data.limit()) {
        break;
      }
      shaped |= extras > 0;
      if (key > 0 && frame - beforeFrame > 1) {
        // A rotation's key is the turn since the key before.
        if (id == ROTATION && Math.abs(data.getFloat(value)) > Math.PI + 1e-4) {
          return "a turn of over 180 degrees between two keys takes the shorter way";
        }
        sparse |=
            id == ROTATION
                ? data.getFloat(value) != 0
                : !data.slice(value, valueBytes).equals(data.slice(before, valueBytes));
      }
      before = value;
      beforeFrame = frame;
    }
    return shaped && sparse ? "splines between keys become straight lines" : null;
  }
}
