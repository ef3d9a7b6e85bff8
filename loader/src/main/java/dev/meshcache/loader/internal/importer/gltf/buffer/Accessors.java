package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.IndexType;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns accessors into attributes and indices, as views of the file wherever the layout allows.
 * However often the file refers to some data, it becomes one object, which the store reads once.
 */
public final class Accessors {
  /** Below this, finding an equal accessor costs more than it can save. */
  private static final int ALIAS_BYTES = 1024;

  /** Elements with no padding inside them. */
  private record Elements(ByteBuffer bytes, int stride) {}

  private final List<AccessorSpec> specs;
  private final Buffers buffers;
  private final DecodedBytesBudget budget;
  private final SourceFiles source;
  private final int[] canonical;
  private final @Nullable Elements[] elements;
  private final @Nullable Attribute[] firstUse;
  private final Map<Map.Entry<Integer, String>, Attribute> otherUses = new HashMap<>();

  /** Checks the size that the accessors claim, before anything is allocated for them. */
  public Accessors(
      List<AccessorSpec> specs, Buffers buffers, DecodedBytesBudget budget, SourceFiles source) {
    this.specs = specs;
    this.buffers = buffers;
    this.budget = budget;
    this.source = source;
    this.canonical = new int[specs.size()];
    this.elements = new Elements[specs.size()];
    this.firstUse = new Attribute[specs.size()];
    Map<AccessorSpec, Integer> distinct = new HashMap<>();
    for (int i = 0; i < specs.size(); i++) {
      AccessorSpec spec = specs.get(i);
      long bytes = spec.streamBytes();
      if (bytes > Scratch.MAX_BYTES) {
        throw new IllegalArgumentException(
            "accessor "
                + i
                + " claims "
                + spec.count()
                + " elements, which would take "
                + bytes
                + " bytes, past the limit of 2 GiB for one stream");
      }
      Integer twin = bytes < ALIAS_BYTES ? null : distinct.putIfAbsent(spec, i);
      canonical[i] = twin == null ? i : twin;
      budget.spend(twin == null ? bytes : 0);
    }
  }

  public AccessorSpec spec(int index) {
    return Place.get("accessor", specs, index);
  }

  /** Returns the position of the first accessor that is known to have the same elements. */
  public int canonical(int index) {
    spec(index);
    return canonical[index];
  }

  public Attribute attribute(String name, int accessor) {
    int index = canonical(accessor);
    Attribute first = firstUse[index];
    if (first == null) {
      first = newAttribute(name, index);
      firstUse[index] = first;
    }
    if (first.name().equals(name)) {
      return first;
    }
    return otherUses.computeIfAbsent(
        Map.entry(index, name),
        unused -> {
          budget.spend(specs.get(index).streamBytes());
          return newAttribute(name, index);
        });
  }

  public List<Attribute> attributes(List<AttributeBinding> bindings) {
    List<Attribute> attributes = new ArrayList<>(bindings.size());
    for (AttributeBinding binding : bindings) {
      attributes.add(attribute(binding.name(), binding.accessor()));
    }
    return attributes;
  }

  /** Returns the width of an accessor's indices in a model, where 8 bits are widened. */
  public IndexType indexType(int index) {
    AccessorSpec spec = spec(index);
    if (spec.shape() != AccessorSpec.Shape.SCALAR || !AccessorSpec.isIndexType(spec.type())) {
      throw new IllegalArgumentException(
          "accessor "
              + index
              + " holds "
              + spec.type()
              + " "
              + spec.shape()
              + ", but indices must be unsigned integers");
    }
    return spec.type() == ComponentType.UNSIGNED_INT ? IndexType.UINT32 : IndexType.UINT16;
  }

  /** Returns an accessor's indices, packed at their {@link #indexType}. */
  public ByteBuffer indices(int index) {
    int width = indexType(index).bytes();
    AccessorSpec spec = spec(index);
    Elements stored = elements(index);
    if (spec.type().bytes() == width && stored.stride() == width) {
      return stored.bytes();
    }
    ByteBuffer packed = source.allocate(spec.count() * width);
    int count = (int) spec.count();
    for (int i = 0; i < count; ) {
      for (int end = Slices.end(i, count); i < end; i++) {
        int value = unsigned(stored.bytes(), i * stored.stride(), spec.type());
        if (width == Short.BYTES) {
          packed.putShort(i * width, (short) value);
        } else {
          packed.putInt(i * width, value);
        }
      }
    }
    return packed;
  }

  private Attribute newAttribute(String name, int index) {
    AccessorSpec spec = specs.get(index);
    Elements stored = elements(index);
    return Attribute.of(
        name,
        spec.type(),
        spec.components(),
        spec.normalized(),
        stored.bytes(),
        (int) spec.count(),
        stored.stride());
  }

  private Elements elements(int index) {
    Elements known = elements[index];
    if (known == null) {
      try {
        known = read(specs.get(index));
      } catch (IllegalArgumentException invalid) {
        throw Place.in("accessor " + index, invalid);
      }
      elements[index] = known;
    }
    return known;
  }

  private Elements read(AccessorSpec spec) {
    int count = (int) spec.count();
    Elements stored = null;
    if (spec.view() >= 0) {
      int stride = buffers.spec(spec.view()).stride();
      if (stride != 0 && stride < spec.storedBytes()) {
        throw new IllegalArgumentException(
            "has elements of "
                + spec.storedBytes()
                + " bytes, but its buffer view's stride is "
                + stride);
      }
      stride = stride == 0 ? spec.storedBytes() : stride;
      stored =
          new Elements(
              range(spec.view(), spec.offset(), count, stride, spec.storedBytes()), stride);
      if (spec.sparse() == null && spec.storedBytes() == spec.elementBytes()) {
        return stored;
      }
    }
    ByteBuffer packed = source.allocate(spec.count() * spec.elementBytes());
    if (stored != null && stored.stride() == spec.elementBytes()) {
      Slices.copy(stored.bytes(), 0, packed, 0, packed.limit());
    } else if (stored != null) {
      for (int i = 0; i < count; i++) {
        copy(spec, stored.bytes(), i * stored.stride(), packed, i);
      }
    }
    AccessorSpec.Sparse sparse = spec.sparse();
    if (sparse != null) {
      substitute(spec, sparse, packed);
    }
    return new Elements(packed, spec.elementBytes());
  }

  private void substitute(AccessorSpec spec, AccessorSpec.Sparse sparse, ByteBuffer packed) {
    if (sparse.count() > spec.count()) {
      throw new IllegalArgumentException(
          "has " + sparse.count() + " sparse values for " + spec.count() + " elements");
    }
    ComponentType indexType = sparse.indices().type();
    int width = indexType.bytes();
    int size = spec.storedBytes();
    ByteBuffer indices =
        range(sparse.indices().view(), sparse.indices().offset(), sparse.count(), width, width);
    ByteBuffer values =
        range(sparse.values().view(), sparse.values().offset(), sparse.count(), size, size);
    for (int i = 0; i < sparse.count(); i++) {
      long element = Integer.toUnsignedLong(unsigned(indices, i * width, indexType));
      if (element >= spec.count()) {
        throw new IllegalArgumentException(
            "sparse index "
                + i
                + " is "
                + element
                + ", but there are "
                + spec.count()
                + " elements");
      }
      copy(spec, values, i * size, packed, (int) element);
    }
  }

  /** Returns the bytes of some elements. The last one need not be followed by a whole stride. */
  private ByteBuffer range(int view, long offset, int count, int stride, int size) {
    ByteBuffer bytes = buffers.view(view);
    long length = count == 0 ? 0 : (count - 1L) * stride + size;
    if (offset + length > bytes.limit()) {
      throw new IllegalArgumentException(
          "ends at byte " + (offset + length) + ", but its buffer view holds " + bytes.limit());
    }
    return length == bytes.limit()
        ? bytes
        : bytes.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void copy(
      AccessorSpec spec, ByteBuffer from, int at, ByteBuffer packed, int element) {
    int columns = spec.shape().columns;
    int size = spec.elementBytes() / columns;
    int padded = spec.storedBytes() / columns;
    for (int column = 0; column < columns; column++) {
      packed.put((element * columns + column) * size, from, at + column * padded, size);
    }
  }

  private static int unsigned(ByteBuffer bytes, int at, ComponentType type) {
    return switch (type) {
      case UNSIGNED_BYTE -> bytes.get(at) & 0xFF;
      case UNSIGNED_SHORT -> bytes.getChar(at);
      default -> bytes.getInt(at);
    };
  }
}
