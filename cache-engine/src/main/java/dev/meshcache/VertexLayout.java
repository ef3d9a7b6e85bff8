package dev.meshcache;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * The attributes of an interleaved vertex, for {@link Geometry#copyVerticesTo(VertexLayout,
 * java.nio.ByteBuffer, int)}. Each starts on a multiple of 4 bytes, and the padding is zero.
 * Immutable.
 *
 * <p>Values are those of {@link Attribute#getFloat}. Normalised integers take the nearest value in
 * their range, and 0 for NaN. Other integers take a value exactly or refuse the copy, so a joint
 * index is never truncated.
 *
 * <p>What a geometry lacks, be it an attribute or some of its components, is 0. The exceptions are
 * 1: all of a {@code COLOR_n}, and the fourth component of {@code POSITION} and {@code TANGENT}.
 */
public final class VertexLayout {
  /** Has no attributes. */
  public static final VertexLayout EMPTY = new VertexLayout(new Field[0], 0);

  private static final int MAX_COMPONENTS = 16;

  /** Components {@code first} and on of an attribute, at byte {@code offset} of a vertex. */
  record Field(
      String name, ComponentType type, int components, boolean normalized, int first, int offset) {
    int words() {
      return (components * type.bytes() + Integer.BYTES - 1) / Integer.BYTES;
    }

    /** Returns whether a component that is not stored is 1, and not 0. */
    boolean defaultsToOne(int component) {
      return name.startsWith("COLOR_")
          || (component == 3 && (name.equals("POSITION") || name.equals("TANGENT")));
    }
  }

  private final Field[] fields;
  private final int stride;

  private VertexLayout(Field[] fields, int stride) {
    this.fields = fields;
    this.stride = stride;
  }

  /**
   * Returns this layout with an attribute's first components at its end.
   *
   * @param normalized whether integers stand for 0 to 1, or -1 to 1; floats ignore it
   * @throws IllegalArgumentException unless there are 1 to 16 components, or if {@code JOINTS_n} is
   *     normalised
   */
  public VertexLayout with(String name, ComponentType type, int components, boolean normalized) {
    return with(name, type, components, normalized, 0);
  }

  /**
   * Likewise, from a later component. With it a vertex can hold each joint beside its weight.
   *
   * @throws IllegalArgumentException also if the components do not lie among the first 16
   */
  public VertexLayout with(
      String name, ComponentType type, int components, boolean normalized, int firstComponent) {
    requireNonNull(name, "name");
    boolean scaled = requireNonNull(type, "type") != ComponentType.FLOAT && normalized;
    if (components < 1 || firstComponent < 0 || firstComponent > MAX_COMPONENTS - components) {
      throw new IllegalArgumentException(
          "attribute "
              + name
              + " cannot have "
              + components
              + " components from number "
              + firstComponent
              + ": an element has 1 to "
              + MAX_COMPONENTS);
    }
    if (scaled && name.startsWith("JOINTS_")) {
      throw new IllegalArgumentException(
          "attribute " + name + " holds indices, which cannot be normalised");
    }
    Field added = new Field(name, type, components, scaled, firstComponent, stride);
    Field[] longer = Arrays.copyOf(fields, fields.length + 1);
    longer[fields.length] = added;
    return new VertexLayout(longer, stride + added.words() * Integer.BYTES);
  }

  /** Returns the size of a vertex in bytes. */
  public int stride() {
    return stride;
  }

  /**
   * Returns the byte of a vertex at which an attribute starts.
   *
   * @param position 0 for the attribute that was added first
   * @throws IndexOutOfBoundsException if there is none
   */
  public int offset(int position) {
    return fields[position].offset();
  }

  Field[] fields() {
    return fields;
  }
}
