package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.GeometryHeader;
import dev.meshcache.internal.format.RecordView;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Vertices and the indices that join them.
 *
 * <p>{@link #indexType()} says how wide the indices are. Asking for them at the other width throws:
 * nothing truncates, and nothing copies unannounced.
 *
 * <p>If the indices are {@link Compression compressed}, the views and {@link #index} decode them
 * into {@link DecodedMemory} first, and the {@code copyIndicesTo} methods decode them into their
 * target. The type and the counts never need decoding.
 */
public final class Geometry {
  /** Everything but the indices, which a restored geometry decodes only when it is asked for. */
  record Vertices(
      List<Attribute> attributes, List<MorphTarget> morphTargets, List<Lod> lods, Bounds bounds) {}

  private final int flags;
  private final PrimitiveMode mode;
  private final int vertexCount;
  private final int indexCount;
  private final RecordView indices;
  private final @Nullable Document document;
  private final int position;
  private @Nullable Vertices vertices;
  private volatile @Nullable RecordView widened;
  // 0 until it is known. Racing threads compute the same value.
  private volatile long contentId;
  // Likewise. Passed on by toBuilder, so that geometries which share indices read them once.
  private int verticesNeeded;

  private Geometry(
      int flags, PrimitiveMode mode, int vertexCount, RecordView indices, Vertices vertices) {
    this.flags = flags;
    this.mode = mode;
    this.vertexCount = vertexCount;
    this.indices = indices;
    this.indexCount = indices.length() / indexType().bytes();
    this.vertices = vertices;
    this.document = null;
    this.position = 0;
  }

  /** Restores the geometry at this position in a document. */
  Geometry(Document document, int position) {
    GeometryHeader header = GeometryHeader.read(document, position);
    this.flags = header.flags();
    this.mode = PrimitiveMode.fromGl(header.mode());
    this.vertexCount = header.vertexCount();
    this.indexCount = header.indexCount();
    this.indices = header.indices();
    this.document = document;
    this.position = position;
  }

  /** Returns a builder of an empty triangle list. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts as a copy of this geometry and shares its buffers. */
  public Builder toBuilder() {
    Builder builder =
        builder().mode(mode).attributes(attributes()).morphTargets(morphTargets()).lods(lods());
    builder.indexType = indexType();
    builder.indices = isIndexed() ? indices : null;
    builder.verticesNeeded = verticesNeeded;
    return builder;
  }

  /** Returns how the vertices are joined. */
  public PrimitiveMode mode() {
    return mode;
  }

  /** Returns the number of elements in each attribute. */
  public int vertexCount() {
    return vertexCount;
  }

  /** Returns the number of indices: 0 if there are none. */
  public int indexCount() {
    return indexCount;
  }

  /** Returns whether there are indices. Without them, vertices are drawn in order. */
  public boolean isIndexed() {
    return (flags & GeometryHeader.INDEXED) != 0;
  }

  /** Returns the stored width of the indices, by one flag test: UINT16 if there are none. */
  public IndexType indexType() {
    return (flags & GeometryHeader.WIDE_INDICES) != 0 ? IndexType.UINT32 : IndexType.UINT16;
  }

  /**
   * Returns one index, unsigned at either width.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= i < indexCount()}
   */
  public int index(int i) {
    return index(indices.data(Objects.checkIndex(i, indexCount)), i);
  }

  private int index(ByteBuffer data, int i) {
    return indexType() == IndexType.UINT32
        ? data.getInt(indices.start() + i * Integer.BYTES)
        : data.getChar(indices.start() + i * Short.BYTES);
  }

  /** Returns a new view of the indices at their stored width. Allocates the view. */
  public ByteBuffer indexBytes() {
    return indices.view();
  }

  /**
   * Returns a new view of 16-bit indices, which are unsigned. Allocates the view.
   *
   * @throws IllegalStateException if the indices are 32 bits wide
   */
  public ShortBuffer indices16() {
    requireType(IndexType.UINT16);
    return indexBytes().asShortBuffer();
  }

  /**
   * Returns a new view of 32-bit indices. Allocates the view.
   *
   * @throws IllegalStateException if the indices are 16 bits wide
   */
  public IntBuffer indices32() {
    requireType(IndexType.UINT32);
    return indexBytes().asIntBuffer();
  }

  /**
   * Returns a new view of the indices at 32 bits, whatever their stored width: empty if there are
   * none. For 32-bit indices this is {@link #indices32()}. 16-bit ones are widened on the first
   * request, which is not for a frame thread, into {@link DecodedMemory}, where all geometries with
   * equal indices share them.
   */
  public IntBuffer widenedIndices() {
    if (indexType() == IndexType.UINT32 || indexCount == 0) {
      return indexBytes().asIntBuffer();
    }
    RecordView known = widened;
    if (known == null) {
      known = indices.widened(ModelInternals.TRANSLATOR);
      widened = known;
    }
    return known.view().asIntBuffer();
  }

  /**
   * Copies the indices, little-endian at their stored width, to byte {@code offset} of the target,
   * whose position stays.
   *
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   */
  public void copyIndicesTo(ByteBuffer target, int offset) {
    indices.copyTo(0, indices.length(), target, offset);
  }

  /**
   * Copies 16-bit indices to element {@code offset} of the target, whose position stays.
   *
   * @throws IllegalStateException if the indices are 32 bits wide
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   */
  public void copyIndicesTo(ShortBuffer target, int offset) {
    requireType(IndexType.UINT16);
    indices.copyTo(target, offset);
  }

  /**
   * Copies indices of either width to element {@code offset} of the target, whose position stays.
   *
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   */
  public void copyIndicesTo(IntBuffer target, int offset) {
    if (indexType() == IndexType.UINT32) {
      indices.copyTo(target, offset);
    } else {
      indices.widenTo(target, offset);
    }
  }

  /**
   * Writes all vertices as the layout says, little-endian, from byte {@code offset} of the target,
   * whose position stays. They take {@code vertexCount() * layout.stride()} bytes. Allocates
   * nothing once the attributes have been asked for.
   *
   * @throws IndexOutOfBoundsException if they do not fit; nothing is written then
   * @throws IllegalArgumentException if the layout has integers that are not normalised, and a
   *     value is not one of them; nothing is written then
   */
  public void copyVerticesTo(VertexLayout layout, ByteBuffer target, int offset) {
    Interleaver.copy(this, layout, target, offset, 1);
  }

  /**
   * As {@link #copyVerticesTo(VertexLayout, ByteBuffer, int)}, from element {@code offset} of the
   * target. Every four bytes of a vertex become the bits of one float, as libGDX packs a colour.
   */
  public void copyVerticesTo(VertexLayout layout, FloatBuffer target, int offset) {
    Interleaver.copy(this, layout, target, offset, Float.BYTES);
  }

  /** Returns the attributes in source order. */
  public List<Attribute> attributes() {
    return vertices().attributes();
  }

  /** Returns the attribute with this name, or null. */
  public @Nullable Attribute attribute(String name) {
    return Attribute.find(attributes(), name);
  }

  /** Returns the morph targets in source order. */
  public List<MorphTarget> morphTargets() {
    return vertices().morphTargets();
  }

  /** Returns the coarser levels of detail, finest first: none unless they were generated. */
  public List<Lod> lods() {
    return vertices().lods();
  }

  /** Returns the box around the positions. */
  public Bounds bounds() {
    return vertices().bounds();
  }

  /**
   * Returns a 64-bit hash of the mode, indices, attributes and morph targets, so that an engine can
   * upload equal geometry once. A model stores it; a built geometry reads its data on the first
   * call.
   */
  public long contentId() {
    if (document != null) {
      return GeometryHeader.readContentId(document, position);
    }
    if (contentId == 0) {
      ScratchJob scratch = ScratchJob.open();
      try (scratch) {
        contentId = ModelEncoder.contentId(this);
      }
    }
    return contentId;
  }

  @Override
  public String toString() {
    return mode + ", " + vertexCount + " vertices, " + indexCount + " " + indexType() + " indices";
  }

  GeometryHeader header() {
    return new GeometryHeader(flags, mode.glConstant(), vertexCount, indexCount, indices);
  }

  int position() {
    return position;
  }

  /** Returns one more than the largest index, capped at a count that no stream can reach. */
  int verticesNeeded() {
    int needed = verticesNeeded;
    if (needed == 0 && indexCount > 0) {
      ByteBuffer data = indices.data(0);
      long largest = 0;
      for (int i = 0; i < indexCount; ) {
        for (int end = Slices.end(i, indexCount); i < end; i++) {
          largest = Math.max(largest, Integer.toUnsignedLong(index(data, i)));
        }
      }
      needed = (int) Math.min(largest + 1, Integer.MAX_VALUE);
      verticesNeeded = needed;
    }
    return needed;
  }

  RecordView indexRecord() {
    return indices;
  }

  private Vertices vertices() {
    Vertices known = vertices;
    if (known == null) {
      known = ModelDecoder.vertices(requireNonNull(document), position);
      vertices = known;
    }
    return known;
  }

  private void requireType(IndexType wanted) {
    if (indexType() != wanted) {
      throw new IllegalStateException(
          "the indices are " + indexType() + ", not " + wanted + "; switch on indexType()");
    }
  }

  /** Collects the parts of a geometry. For one thread at a time. */
  public static final class Builder {
    private final List<Attribute> attributes = new ArrayList<>();
    private PrimitiveMode mode = PrimitiveMode.TRIANGLES;
    private IndexType indexType = IndexType.UINT16;
    private @Nullable RecordView indices;
    private int verticesNeeded;
    private List<MorphTarget> morphTargets = List.of();
    private List<Lod> lods = List.of();

    private Builder() {}

    /** Sets how the vertices are joined. */
    public Builder mode(PrimitiveMode mode) {
      this.mode = requireNonNull(mode, "mode");
      return this;
    }

    /** Adds the {@code POSITION} attribute from a copy of x, y, z triples. */
    public Builder positions(float... xyz) {
      return attribute(Attribute.ofFloats("POSITION", 3, xyz));
    }

    /** Adds an attribute. */
    public Builder attribute(Attribute attribute) {
      attributes.add(requireNonNull(attribute, "attribute"));
      return this;
    }

    /** Replaces all attributes. */
    public Builder attributes(List<Attribute> all) {
      attributes.clear();
      attributes.addAll(all);
      return this;
    }

    /** Sets a copy of the indices, at the width that {@link IndexType#fitting} chooses. */
    public Builder indices(int... values) {
      int largest = 0;
      for (int value : values) {
        largest = Math.max(largest, value < 0 ? Integer.MAX_VALUE : value);
      }
      return indices(IndexType.fitting(largest), values);
    }

    /**
     * Sets a copy of the indices, at this width.
     *
     * @throws IllegalArgumentException if one does not fit
     */
    public Builder indices(IndexType type, int... values) {
      ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, type.bytes()));
      bytes.order(ByteOrder.LITTLE_ENDIAN);
      for (int i = 0; i < values.length; i++) {
        if (values[i] < 0 || (type == IndexType.UINT16 && values[i] > 0xFFFF)) {
          throw new IllegalArgumentException(
              "index " + i + " is " + values[i] + ", which does not fit " + type);
        }
        if (type == IndexType.UINT16) {
          bytes.putShort((short) values[i]);
        } else {
          bytes.putInt(values[i]);
        }
      }
      return indices(type, bytes.flip());
    }

    /**
     * Sets the indices to the buffer's remaining bytes, read as little-endian. They are not copied,
     * and must not change afterwards.
     *
     * @throws IllegalArgumentException if they are not a whole number of indices
     */
    public Builder indices(IndexType type, ByteBuffer bytes) {
      if (bytes.remaining() % type.bytes() != 0) {
        throw new IllegalArgumentException(
            bytes.remaining() + " bytes are not a whole number of " + type + " indices");
      }
      indexType = type;
      indices = RecordView.of(bytes);
      verticesNeeded = 0;
      return this;
    }

    /** Sets the morph targets. */
    public Builder morphTargets(List<MorphTarget> targets) {
      morphTargets = List.copyOf(targets);
      return this;
    }

    /** Sets the coarser levels of detail, finest first. */
    public Builder lods(List<Lod> levels) {
      lods = List.copyOf(levels);
      return this;
    }

    /**
     * Returns the geometry. Reads every index and position once.
     *
     * @throws IllegalArgumentException if an index is past the last vertex, attributes differ in
     *     count or share a name, or a level of detail has another vertex count or levels of its own
     */
    public Geometry build() {
      int vertexCount = attributes.isEmpty() ? 0 : attributes.get(0).count();
      int width = indexType == IndexType.UINT32 ? GeometryHeader.WIDE_INDICES : 0;
      int flags = indices == null ? 0 : GeometryHeader.INDEXED | width;
      Attribute positions = Attribute.find(attributes, "POSITION");
      Bounds bounds = positions == null ? Bounds.of(null) : positions.bounds();
      Geometry geometry =
          new Geometry(
              flags,
              mode,
              vertexCount,
              indices == null ? RecordView.EMPTY : indices,
              new Vertices(List.copyOf(attributes), morphTargets, lods, bounds));
      geometry.verticesNeeded = verticesNeeded;
      Validation.check(geometry);
      return geometry;
    }
  }
}
