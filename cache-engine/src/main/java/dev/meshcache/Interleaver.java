package dev.meshcache;

import dev.meshcache.VertexLayout.Field;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.format.RecordView;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a geometry's attributes in a {@link VertexLayout}, four bytes (a word) at a time. It takes
 * one attribute after another, as a thread may borrow only one compressed stream.
 */
final class Interleaver {
  // So many vertices stay in the first-level cache while each of their words is written.
  private static final int BLOCK = 256;

  private Interleaver() {}

  /** {@code target} holds bytes or floats, which have {@code unit} bytes. */
  static void copy(Geometry geometry, VertexLayout layout, Buffer target, int offset, int unit) {
    int count = geometry.vertexCount();
    int step = layout.stride() / unit;
    Objects.checkFromIndexSize(offset, (long) count * step, target.limit());
    for (Field field : layout.fields()) {
      Attribute source = geometry.attribute(field.name());
      if (source != null && mayNotFit(source, field)) {
        requireFit(source, field);
      }
    }
    for (Field field : layout.fields()) {
      Attribute source = geometry.attribute(field.name());
      RecordView record = source == null ? RecordView.EMPTY : source.record();
      ByteBuffer data =
          source == null ? record.data(0) : record.borrow(source.from(), source.byteSize());
      try {
        for (int first = 0; first < count; first += Math.min(BLOCK, count - first)) {
          for (int word = 0; word < field.words(); word++) {
            int at = offset + first * step + (field.offset() + word * Integer.BYTES) / unit;
            write(
                source, data, field, word, first, Math.min(BLOCK, count - first), target, at, step);
          }
        }
      } finally {
        record.giveBack(data);
      }
    }
  }

  /** Writes one word of {@code count} vertices. */
  private static void write(
      @Nullable Attribute source,
      ByteBuffer data,
      Field field,
      int word,
      int first,
      int count,
      Buffer target,
      int at,
      int step) {
    int perWord = Integer.BYTES / field.type().bytes();
    int component = field.first() + word * perWord;
    int wanted = Math.min(perWord, field.components() - word * perWord);
    int stored =
        source == null ? 0 : Math.max(0, Math.min(wanted, source.components() - component));
    int bits = field.type().bytes() * Byte.SIZE;
    int absent = 0;
    for (int i = stored; i < wanted; i++) {
      absent |= field.defaultsToOne(component + i) ? one(field) << (i * bits) : 0;
    }
    if (source == null || stored == 0) {
      for (int i = 0; i < count; i++) {
        put(target, at + i * step, absent);
      }
      return;
    }
    int stride = source.stride();
    int size = source.componentType().bytes();
    int from = start(source) + first * stride + component * size;
    // The last element of a built stream may end before its word does.
    if (isSameType(source, field) && from + (count - 1) * stride <= data.limit() - Integer.BYTES) {
      int mask = -1 >>> (Integer.SIZE - stored * bits);
      for (int i = 0; i < count; i++) {
        put(target, at + i * step, (data.getInt(from + i * stride) & mask) | absent);
      }
    } else if (field.type() != ComponentType.FLOAT) {
      pack(source, data, from, stored, field, absent, count, target, at, step);
    } else if (size < Integer.BYTES) {
      widen(source, data, from, count, target, at, step);
    } else {
      for (int i = 0; i < count; i++) {
        put(target, at + i * step, Float.floatToRawIntBits(source.read(data, from + i * stride)));
      }
    }
  }

  /** Rounds {@code stored} components into each word. Plain integers are known to fit. */
  private static void pack(
      Attribute source,
      ByteBuffer data,
      int from,
      int stored,
      Field field,
      int absent,
      int count,
      Buffer target,
      int at,
      int step) {
    ComponentType type = field.type();
    int bits = type.bytes() * Byte.SIZE;
    int mask = -1 >>> (Integer.SIZE - bits);
    long high = largest(type);
    long low = field.normalized() && isSigned(type) ? -high : smallest(type);
    double one = field.normalized() ? (double) high : 1;
    boolean floats = source.componentType() == ComponentType.FLOAT;
    int size = source.componentType().bytes();
    int stride = source.stride();
    for (int i = 0; i < count; i++) {
      int word = absent;
      // With a constant bound the compiler unrolls this fully.
      for (int k = 0; k < Integer.BYTES; k++) {
        if (k < stored) {
          int place = from + i * stride + k * size;
          double value = floats ? data.getFloat(place) : value(source, data, place);
          long nearest = (long) Math.rint(value * one);
          word |= ((int) Math.max(low, Math.min(high, nearest)) & mask) << (k * bits);
        }
      }
      put(target, at + i * step, word);
    }
  }

  /** Turns bytes or shorts into floats as {@link Attribute#read} does, with its tests made once. */
  private static void widen(
      Attribute source, ByteBuffer data, int from, int count, Buffer target, int at, int step) {
    ComponentType type = source.componentType();
    boolean bytes = type.bytes() == 1;
    int stride = source.stride();
    int largest = (int) largest(type);
    int mask = isSigned(type) ? -1 : largest;
    int floor = source.normalized() ? -largest : Integer.MIN_VALUE;
    float one = source.normalized() ? (float) largest : 1;
    for (int i = 0; i < count; i++) {
      int raw = bytes ? data.get(from + i * stride) : data.getShort(from + i * stride);
      put(
          target,
          at + i * step,
          Float.floatToRawIntBits((float) Math.max(raw & mask, floor) / one));
    }
  }

  private static void put(Buffer target, int at, int word) {
    if (target instanceof ByteBuffer bytes) {
      bytes.putInt(
          at, bytes.order().equals(ByteOrder.LITTLE_ENDIAN) ? word : Integer.reverseBytes(word));
    } else {
      ((FloatBuffer) target).put(at, Float.intBitsToFloat(word));
    }
  }

  /** Returns 1 as a component, in the low bits of a word. */
  private static int one(Field field) {
    if (field.type() == ComponentType.FLOAT) {
      return Float.floatToRawIntBits(1);
    }
    return field.normalized() ? (int) largest(field.type()) : 1;
  }

  /** A float would round 32-bit integers. */
  private static double value(Attribute source, ByteBuffer data, int at) {
    return source.componentType() == ComponentType.UNSIGNED_INT && !source.normalized()
        ? (double) Integer.toUnsignedLong(data.getInt(at))
        : source.read(data, at);
  }

  private static boolean mayNotFit(Attribute source, Field field) {
    ComponentType from = source.componentType();
    ComponentType to = field.type();
    return to != ComponentType.FLOAT
        && !field.normalized()
        && (from == ComponentType.FLOAT
            || source.normalized()
            || smallest(from) < smallest(to)
            || largest(from) > largest(to));
  }

  private static void requireFit(Attribute source, Field field) {
    int end = Math.min(source.components(), field.first() + field.components());
    int size = source.componentType().bytes();
    double smallest = (double) smallest(field.type());
    double largest = (double) largest(field.type());
    ByteBuffer data = source.record().borrow(source.from(), source.byteSize());
    try {
      for (int vertex = 0; vertex < source.count(); ) {
        for (int last = Slices.end(vertex, source.count()); vertex < last; vertex++) {
          for (int component = field.first(); component < end; component++) {
            double value =
                value(source, data, start(source) + vertex * source.stride() + component * size);
            if (value < smallest || value > largest || value != Math.rint(value)) {
              throw new IllegalArgumentException(
                  "attribute "
                      + field.name()
                      + " is "
                      + value
                      + " at vertex "
                      + vertex
                      + ", which does not fit "
                      + field.type());
            }
          }
        }
      }
    } finally {
      source.record().giveBack(data);
    }
  }

  private static int start(Attribute source) {
    return source.record().start() + source.from();
  }

  private static boolean isSameType(Attribute source, Field field) {
    return source.componentType() == field.type()
        && (source.normalized() == field.normalized() || field.type() == ComponentType.FLOAT);
  }

  private static boolean isSigned(ComponentType type) {
    return type == ComponentType.BYTE || type == ComponentType.SHORT;
  }

  private static long smallest(ComponentType type) {
    return isSigned(type) ? -largest(type) - 1 : 0;
  }

  private static long largest(ComponentType type) {
    return (1L << (type.bytes() * Byte.SIZE - (isSigned(type) ? 1 : 0))) - 1;
  }
}
