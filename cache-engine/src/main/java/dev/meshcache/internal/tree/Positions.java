package dev.meshcache.internal.tree;

import dev.meshcache.internal.format.AttributeItem;
import java.nio.ByteBuffer;

/** A geometry's positions, in a view that stays valid and so never has to be decoded again. */
final class Positions {
  private static final int BYTE = 0;
  private static final int UNSIGNED_BYTE = 1;
  private static final int SHORT = 2;
  private static final int UNSIGNED_SHORT = 3;
  private static final int FLOAT = 5;

  private final ByteBuffer bytes;
  private final int type;
  private final int components;
  private final int stride;
  private final boolean normalized;
  private final boolean floats;

  Positions(AttributeItem item, ByteBuffer record) {
    stride = item.stride();
    bytes =
        record.slice(item.offset(), Math.multiplyExact(item.count(), stride)).order(record.order());
    type = item.componentType();
    components = item.components();
    normalized = item.normalized();
    floats = type == FLOAT && components >= 3;
  }

  /** Returns what the attribute's {@code getFloat} does, or 0 for a component that it lacks. */
  float get(int vertex, int axis) {
    int at = vertex * stride;
    return floats ? bytes.getFloat(at + axis * Float.BYTES) : convert(at, axis);
  }

  private float convert(int at, int axis) {
    if (axis >= components) {
      return 0;
    }
    return switch (type) {
      case BYTE -> fraction(bytes.get(at + axis), Byte.MAX_VALUE);
      case UNSIGNED_BYTE -> fraction(bytes.get(at + axis) & 0xFF, 0xFF);
      case SHORT -> fraction(bytes.getShort(at + axis * Short.BYTES), Short.MAX_VALUE);
      case UNSIGNED_SHORT -> fraction(bytes.getChar(at + axis * Short.BYTES), 0xFFFF);
      case FLOAT -> bytes.getFloat(at + axis * Float.BYTES);
      default -> fraction(bytes.getInt(at + axis * Integer.BYTES) & 0xFFFFFFFFL, 0xFFFFFFFFL);
    };
  }

  private float fraction(long value, long one) {
    return normalized ? Math.max((float) value / (float) one, -1f) : (float) value;
  }
}
