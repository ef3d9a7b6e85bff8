package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.ComponentType;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An accessor. Its view is -1 if its elements are zeros or come from an extension. */
public record AccessorSpec(
    int view,
    long offset,
    ComponentType type,
    Shape shape,
    boolean normalized,
    long count,
    @Nullable Sparse sparse) {
  private static final Shape[] SHAPES = Shape.values();

  /** What an element is: glTF's {@code type}. */
  enum Shape {
    SCALAR(1, 1),
    VEC2(2, 1),
    VEC3(3, 1),
    VEC4(4, 1),
    MAT2(2, 2),
    MAT3(3, 3),
    MAT4(4, 4);

    final int rows;
    final int columns;

    Shape(int rows, int columns) {
      this.rows = rows;
      this.columns = columns;
    }
  }

  /** The indices or the values of a sparse accessor. Only the indices have a type of their own. */
  public record Part(int view, long offset, ComponentType type) {
    static Part read(JsonCursor json) throws IOException {
      int view = -1;
      long offset = 0;
      ComponentType type = ComponentType.FLOAT;
      for (String field = json.firstField(); field != null; field = json.nextField()) {
        switch (field) {
          case "bufferView" -> view = json.integer();
          case "byteOffset" -> offset = json.size();
          case "componentType" -> type = readType(json);
          default -> json.skip();
        }
      }
      return new Part(view, offset, type);
    }
  }

  /** Elements that replace those of the view. */
  record Sparse(int count, Part indices, Part values) {
    static Sparse read(JsonCursor json) throws IOException {
      int count = 0;
      Part indices = null;
      Part values = null;
      for (String field = json.firstField(); field != null; field = json.nextField()) {
        switch (field) {
          case "count" -> count = json.integer();
          case "indices" -> indices = Part.read(json);
          case "values" -> values = Part.read(json);
          default -> json.skip();
        }
      }
      if (indices == null || values == null || !isIndexType(indices.type())) {
        throw json.invalid("needs values, and indices of an unsigned integer type");
      }
      return new Sparse(count, indices, values);
    }
  }

  public static AccessorSpec read(JsonCursor json) throws IOException {
    int view = -1;
    long offset = 0;
    ComponentType type = null;
    Shape shape = null;
    boolean normalized = false;
    long count = -1;
    Sparse sparse = null;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "bufferView" -> view = json.reference();
        case "byteOffset" -> offset = json.size();
        case "componentType" -> type = readType(json);
        case "type" -> shape = json.constant(SHAPES);
        case "normalized" -> normalized = json.bool();
        case "count" -> count = json.size();
        case "sparse" -> sparse = Sparse.read(json);
        default -> json.skip();
      }
    }
    if (type == null || shape == null || count < 0) {
      throw json.invalid(
          "has no " + (type == null ? "componentType" : shape == null ? "type" : "count"));
    }
    return new AccessorSpec(
        view, offset, type, shape, normalized && type != ComponentType.FLOAT, count, sparse);
  }

  static boolean isIndexType(ComponentType type) {
    return type == ComponentType.UNSIGNED_BYTE
        || type == ComponentType.UNSIGNED_SHORT
        || type == ComponentType.UNSIGNED_INT;
  }

  public int components() {
    return shape.rows * shape.columns;
  }

  int elementBytes() {
    return components() * type.bytes();
  }

  /** Returns an element's size in the file, where the columns of a matrix are padded to 4 bytes. */
  int storedBytes() {
    return shape.columns == 1
        ? elementBytes()
        : shape.columns * ((shape.rows * type.bytes() + 3) & ~3);
  }

  /** Returns the size of the stream in a model. Scalars may be indices, which are not padded. */
  long streamBytes() {
    return count * (shape == Shape.SCALAR ? Math.max(2, type.bytes()) : (elementBytes() + 3) & ~3);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AccessorSpec that
        && view == that.view
        && offset == that.offset
        && type == that.type
        && shape == that.shape
        && normalized == that.normalized
        && count == that.count
        && Objects.equals(sparse, that.sparse);
  }

  @Override
  public int hashCode() {
    return Objects.hash(view, offset, type, shape, normalized, count, sparse);
  }

  private static ComponentType readType(JsonCursor json) throws IOException {
    int constant = json.integer();
    if (constant < 5120 || constant > 5126 || constant == 5124) {
      throw json.wrong("5120, 5121, 5122, 5123, 5125 or 5126");
    }
    return ComponentType.fromGl(constant);
  }
}
