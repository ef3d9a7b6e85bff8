package dev.meshcache.loader.internal.export;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.internal.bytes.ContentHash;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One buffer view: some of a model's bytes, and the layout that glTF wants them in. Blocks are
 * equal if their content is, so that shared data is written once.
 *
 * @param bytes the data as the model holds it
 * @param role what the data is for
 * @param type the number type
 * @param components the numbers in an element
 * @param normalized whether integers stand for fractions
 * @param count the number of elements
 * @param stride the distance between elements in {@code bytes}
 */
record Block(
    ByteBuffer bytes,
    Role role,
    ComponentType type,
    int components,
    boolean normalized,
    int count,
    int stride) {
  private static final int RESTART_INDEX = 0xFFFF;

  /** glTF allows a stride for vertices only, and wants the range of positions and times. */
  enum Role {
    VERTICES,
    POSITIONS,
    INDICES,
    TIMES,
    VALUES,
    IMAGE;

    boolean isVertices() {
      return this == VERTICES || this == POSITIONS;
    }
  }

  static Block of(Attribute attribute, Role role) {
    ComponentType type = attribute.componentType();
    return new Block(
        attribute.bytes(),
        role,
        type,
        attribute.components(),
        attribute.normalized() && type.bytes() < Float.BYTES,
        attribute.count(),
        attribute.stride());
  }

  /** glTF forbids the 16-bit index 65,535, which restarts a primitive, so that widens them all. */
  static Block ofIndices(Geometry geometry) {
    boolean wide = geometry.indexType() == IndexType.UINT32;
    for (int i = 0;
        !wide && geometry.vertexCount() > RESTART_INDEX && i < geometry.indexCount();
        i++) {
      wide = geometry.index(i) == RESTART_INDEX;
    }
    ComponentType type = wide ? ComponentType.UNSIGNED_INT : ComponentType.UNSIGNED_SHORT;
    return new Block(
        geometry.indexBytes(),
        Role.INDICES,
        type,
        1,
        false,
        geometry.indexCount(),
        geometry.indexType().bytes());
  }

  static Block ofImage(ByteBuffer bytes) {
    return new Block(bytes, Role.IMAGE, ComponentType.UNSIGNED_BYTE, 1, false, bytes.limit(), 1);
  }

  /** Returns glTF's name for an element of this many numbers, or null if it has none. */
  static @Nullable String shape(int components) {
    return switch (components) {
      case 1 -> "SCALAR";
      case 2, 3, 4 -> "VEC" + components;
      case 9 -> "MAT3";
      case 16 -> "MAT4";
      default -> null;
    };
  }

  boolean isWidened() {
    return stride < type.bytes();
  }

  /** Returns an element's size in the file, where each column of a matrix is padded to 4 bytes. */
  int elementBytes() {
    return components == 9 ? 3 * align(3 * type.bytes()) : components * type.bytes();
  }

  int fileStride() {
    return role.isVertices() ? align(elementBytes()) : elementBytes();
  }

  long fileBytes() {
    return (long) count * fileStride();
  }

  void writeTo(BufferedOutput output) throws IOException {
    if (isWidened()) {
      for (int i = 0; i < count; i++) {
        output.putInt(bytes.getChar(i * stride));
      }
    } else if (stride == fileStride() && elementBytes() == components * type.bytes()) {
      output.put(bytes, 0, count * stride);
    } else {
      int columns = components == 9 ? 3 : 1;
      int size = components * type.bytes() / columns;
      for (int i = 0; i < count; i++) {
        for (int column = 0; column < columns; column++) {
          output.put(bytes, i * stride + column * size, size);
          output.fill(fileStride() / columns - size, 0);
        }
      }
    }
  }

  /** Returns the smallest and the largest stored value of each component, skipping NaN. */
  double[][] range() {
    double[] min = new double[components];
    double[] max = new double[components];
    Arrays.fill(min, Double.POSITIVE_INFINITY);
    Arrays.fill(max, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < count; i++) {
      for (int c = 0; c < components; c++) {
        double value = value(i * stride + c * type.bytes());
        min[c] = value < min[c] ? value : min[c];
        max[c] = value > max[c] ? value : max[c];
      }
    }
    return new double[][] {min, max};
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Block that
        && role == that.role
        && type == that.type
        && components == that.components
        && normalized == that.normalized
        && stride == that.stride
        && bytes.equals(that.bytes);
  }

  /** A buffer's own hash reads one byte at a time. */
  @Override
  public int hashCode() {
    return Long.hashCode(ContentHash.of(bytes, 0, bytes.limit()));
  }

  private double value(int at) {
    return switch (type) {
      case BYTE -> bytes.get(at);
      case UNSIGNED_BYTE -> bytes.get(at) & 0xFF;
      case SHORT -> bytes.getShort(at);
      case UNSIGNED_SHORT -> bytes.getChar(at);
      case UNSIGNED_INT -> (double) Integer.toUnsignedLong(bytes.getInt(at));
      case FLOAT -> bytes.getFloat(at);
    };
  }

  private static int align(int size) {
    return (size + 3) & ~3;
  }
}
