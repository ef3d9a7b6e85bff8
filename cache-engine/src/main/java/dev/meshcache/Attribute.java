package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.RecordView;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named stream of equal elements: one per vertex, keyframe, joint or instance.
 *
 * <p>In a {@link Model} the stride is the element's size rounded up to 4 bytes, and the padding is
 * zero. An attribute made by the factories here keeps the buffer and stride that it was given.
 *
 * <p>If the stream is {@link Compression compressed}, the views and {@link #getFloat} decode it
 * into {@link DecodedMemory} first, and the {@code copyTo} methods decode it into their target.
 */
public final class Attribute {
  private static final int MAX_COMPONENTS = 16;

  private final String name;
  private final ComponentType componentType;
  private final int components;
  private final boolean normalized;
  private final int count;
  private final int stride;
  private final RecordView record;
  private final int from;
  private final int byteSize;
  private @Nullable Bounds bounds;

  Attribute(
      String name,
      ComponentType componentType,
      int components,
      boolean normalized,
      int count,
      int stride,
      RecordView record,
      int from) {
    this.name = requireNonNull(name, "name");
    this.componentType = componentType;
    this.components = components;
    this.normalized = normalized;
    this.count = count;
    this.stride = stride;
    this.record = record;
    this.from = from;
    if (components < 1 || components > MAX_COMPONENTS) {
      throw invalid("has " + components + " components, not 1 to " + MAX_COMPONENTS);
    }
    if (count < 0 || from < 0 || stride < elementBytes()) {
      throw invalid(
          "has " + count + " elements of " + elementBytes() + " bytes at stride " + stride);
    }
    long end = count == 0 ? from : from + (long) (count - 1) * stride + elementBytes();
    if (end > record.length()) {
      throw invalid("ends at byte " + end + ", but its buffer holds " + record.length());
    }
    if ((long) count * AttributeItem.strideOf(elementBytes()) > Scratch.MAX_BYTES) {
      throw invalid("would take more than 2 GiB, the limit of one stream");
    }
    this.byteSize = (int) Math.min((long) count * stride, record.length() - from);
  }

  /**
   * Returns a float attribute with a copy of these values.
   *
   * @throws IllegalArgumentException if they are not a whole number of elements
   */
  public static Attribute ofFloats(String name, int components, float[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, Float.BYTES));
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
    return of(name, ComponentType.FLOAT, components, false, bytes);
  }

  /**
   * Returns an attribute over the remaining bytes of a buffer: little-endian elements with no
   * padding. They are not copied, and must not change afterwards.
   *
   * @throws IllegalArgumentException if they are not a whole number of elements
   */
  public static Attribute of(
      String name, ComponentType type, int components, boolean normalized, ByteBuffer packed) {
    int stride = Math.max(1, components) * type.bytes();
    if (packed.remaining() % stride != 0) {
      throw new IllegalArgumentException(
          "attribute "
              + name
              + " has "
              + packed.remaining()
              + " bytes, which is not a whole number of "
              + stride
              + "-byte elements");
    }
    return of(name, type, components, normalized, packed, packed.remaining() / stride, stride);
  }

  /**
   * Returns an attribute over {@code count} little-endian elements that start at the buffer's
   * position, {@code stride} bytes apart. They are not copied, and must not change afterwards.
   *
   * @throws IllegalArgumentException if the buffer is too short or the stride too small
   */
  public static Attribute of(
      String name,
      ComponentType type,
      int components,
      boolean normalized,
      ByteBuffer bytes,
      int count,
      int stride) {
    return new Attribute(
        name, type, components, normalized, count, stride, RecordView.of(bytes), 0);
  }

  /** Returns the name, such as {@code POSITION} or {@code TEXCOORD_0}. */
  public String name() {
    return name;
  }

  /** Returns the number type of the components. */
  public ComponentType componentType() {
    return componentType;
  }

  /** Returns the number of components in an element: 3 for a position, 16 for a matrix. */
  public int components() {
    return components;
  }

  /** Returns whether integers stand for the range 0 to 1, or -1 to 1 if they are signed. */
  public boolean normalized() {
    return normalized;
  }

  /** Returns the number of elements. */
  public int count() {
    return count;
  }

  /** Returns the distance in bytes from one element to the next. */
  public int stride() {
    return stride;
  }

  /** Returns the size of {@link #bytes()}. */
  public int byteSize() {
    return byteSize;
  }

  /** Returns a new view of the elements. Allocates the view, and copies nothing. */
  public ByteBuffer bytes() {
    return record.view(from, byteSize);
  }

  /**
   * Returns a new view of float elements. Allocates the view, and copies nothing.
   *
   * @throws IllegalStateException if the components are not tightly packed floats; {@link
   *     #getFloat} and {@link #copyTo(FloatBuffer, int)} convert any type
   */
  public FloatBuffer floats() {
    if (componentType != ComponentType.FLOAT || stride != elementBytes()) {
      throw new IllegalStateException(
          "attribute "
              + name
              + " holds "
              + componentType
              + " at stride "
              + stride
              + ", not packed floats; use getFloat or copyTo");
    }
    return bytes().asFloatBuffer();
  }

  /**
   * Returns one component as a float, with normalisation undone.
   *
   * @throws IndexOutOfBoundsException if there is no such element or component
   */
  public float getFloat(int vertex, int component) {
    Objects.checkIndex(vertex, count);
    Objects.checkIndex(component, components);
    int at = from + vertex * stride + component * componentType.bytes();
    return read(record.data(at), record.start() + at);
  }

  float read(ByteBuffer data, int at) {
    if (componentType == ComponentType.FLOAT) {
      return data.getFloat(at);
    }
    return switch (componentType) {
      case BYTE -> scale(data.get(at), 127f);
      case UNSIGNED_BYTE -> scale(data.get(at) & 0xFF, 255f);
      case SHORT -> scale(data.getShort(at), 32767f);
      case UNSIGNED_SHORT -> scale(data.getChar(at), 65535f);
      default -> scale((float) Integer.toUnsignedLong(data.getInt(at)), 0x1p32f);
    };
  }

  private float scale(float value, float largest) {
    return normalized ? Math.max(value / largest, -1f) : value;
  }

  /**
   * Copies {@link #byteSize()} bytes to {@code offset} in the target, whose position stays.
   *
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   */
  public void copyTo(ByteBuffer target, int offset) {
    record.copyTo(from, byteSize, target, offset);
  }

  /**
   * Writes every component as {@link #getFloat} gives it, tightly packed, from {@code offset} in
   * the target, whose position stays.
   *
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   */
  public void copyTo(FloatBuffer target, int offset) {
    Objects.checkFromIndexSize(offset, (long) count * components, target.limit());
    if (componentType == ComponentType.FLOAT
        && stride == elementBytes()
        && from % Float.BYTES == 0) {
      record.copyTo(from / Float.BYTES, count * components, target, offset);
      return;
    }
    ByteBuffer data = record.borrow(from, byteSize);
    try {
      for (int first = 0, end; first < count; first = end) {
        end = Slices.end(first, count);
        convert(data, first, end, target, offset + first * components);
      }
    } finally {
      record.giveBack(data);
    }
  }

  private void convert(ByteBuffer data, int first, int end, FloatBuffer target, int offset) {
    int size = componentType.bytes();
    int next = offset;
    int at = record.start() + from + first * stride;
    for (int vertex = first; vertex < end; vertex++, at += stride) {
      for (int component = 0; component < components; component++) {
        target.put(next++, read(data, at + component * size));
      }
    }
  }

  @Override
  public String toString() {
    return name
        + ": "
        + count
        + " x "
        + components
        + " "
        + componentType
        + (normalized ? " normalized" : "");
  }

  RecordView record() {
    return record;
  }

  /** Returns where the first element lies in the record. */
  int from() {
    return from;
  }

  /** Returns the box around the elements, found once however many geometries share them. */
  Bounds bounds() {
    Bounds known = bounds;
    if (known == null) {
      known = Bounds.of(this);
      bounds = known;
    }
    return known;
  }

  int elementBytes() {
    return components * componentType.bytes();
  }

  /** Returns the elements as they are stored, copying only if they are laid out otherwise. */
  RecordView padded(Scratch scratch) {
    int size = elementBytes();
    int padded = AttributeItem.strideOf(size);
    if (stride == padded && padded == size) {
      return from == 0 && byteSize == record.length() ? record : RecordView.of(bytes());
    }
    ByteBuffer target = scratch.allocate(count * padded);
    ByteBuffer data = record.data(0);
    for (int first = 0, end; first < count; first = end) {
      end = Slices.end(first, count);
      pad(data, first, end, target, padded);
    }
    return RecordView.of(target);
  }

  private void pad(ByteBuffer data, int first, int end, ByteBuffer target, int padded) {
    int size = elementBytes();
    for (int vertex = first; vertex < end; vertex++) {
      int source = record.start() + from + vertex * stride;
      int at = vertex * padded;
      int done = 0;
      for (; done + Integer.BYTES <= size; done += Integer.BYTES) {
        target.putInt(at + done, data.getInt(source + done));
      }
      for (; done < size; done++) {
        target.put(at + done, data.get(source + done));
      }
    }
  }

  static @Nullable Attribute find(List<Attribute> attributes, String name) {
    for (int i = 0; i < attributes.size(); i++) {
      if (attributes.get(i).name.equals(name)) {
        return attributes.get(i);
      }
    }
    return null;
  }

  private IllegalArgumentException invalid(String problem) {
    return new IllegalArgumentException("attribute " + name + " " + problem);
  }
}
