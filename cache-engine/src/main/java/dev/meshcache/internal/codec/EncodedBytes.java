package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.NativeMemory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bytes from which a stream of {@code count} elements is decoded. */
final class EncodedBytes {
  private final Codec codec;
  private final ByteBuffer buffer;
  private final int offset;
  private final int length;
  private final int count;
  private @Nullable SharedMapping mapping;

  EncodedBytes(Codec codec, ByteBuffer buffer, int offset, int length, int count) {
    Objects.checkFromIndexSize(offset, length, buffer.limit());
    this.codec = codec;
    this.buffer = buffer;
    this.offset = offset;
    this.length = length;
    this.count = count;
  }

  /** For bytes that may be unmapped once the lease under which they are decoded has ended. */
  void liesIn(@Nullable SharedMapping mapping) {
    this.mapping = mapping;
  }

  Codec codec() {
    return codec;
  }

  int count() {
    return count;
  }

  /** Returns whether native code may be given this record: it checks contents, but not shapes. */
  boolean canHold(int elementBytes) {
    if (codec == Codec.ZSTANDARD) {
      return buffer.isDirect() && ByteCodec.canHold(length, count, elementBytes);
    }
    return buffer.isDirect()
        && (codec.holdsIndices()
            ? IndexCodec.canHold(codec, length, count, elementBytes)
            : codec != Codec.RAW && VertexCodec.canHold(length, count, elementBytes));
  }

  /**
   * Decodes to an aligned byte of a direct buffer, where the caller has checked that there is room.
   * Returns false if the record is damaged.
   */
  boolean tryDecode(Buffer target, long at, int elementBytes) {
    NativeMemory memory = NativeMemory.get();
    long from = memory.address(buffer) + offset;
    long to = memory.address(target) + at;
    try {
      if (codec == Codec.ZSTANDARD) {
        return ByteCodec.decode(from, length, to, count);
      }
      if (codec.holdsIndices()) {
        return IndexCodec.decode(codec, from, length, to, count, elementBytes);
      }
      int zeros = VertexCodec.padding(buffer, offset, length);
      return VertexCodec.decode(codec, from + zeros, length - zeros, to, count, elementBytes);
    } finally {
      Reference.reachabilityFence(buffer);
      Reference.reachabilityFence(target);
    }
  }

  /** Writes plain 16-bit indices as 32-bit ones. */
  void widenTo(ByteBuffer target) {
    for (int i = 0; i < count; ) {
      for (int end = Slices.end(i, count); i < end; i++) {
        target.putInt(i * Integer.BYTES, buffer.getChar(offset + i * Short.BYTES));
      }
    }
  }

  /** Returns a note of where this record lies that does not keep its segment mapped. */
  Trace trace() {
    return new Trace(this);
  }

  /** Encoded bytes that may be gone. */
  static final class Trace extends WeakReference<ByteBuffer> {
    private final Codec codec;
    private final int offset;
    private final int length;
    private final int count;
    private final @Nullable WeakReference<SharedMapping> mapping;

    private Trace(EncodedBytes source) {
      super(source.buffer);
      this.codec = source.codec;
      this.offset = source.offset;
      this.length = source.length;
      this.count = source.count;
      this.mapping = source.mapping == null ? null : new WeakReference<>(source.mapping);
    }

    /** Returns whether the traced record is known to equal the other byte for byte. */
    @SuppressWarnings("ReferenceEquality") // The very same place needs no comparing.
    boolean matches(EncodedBytes other) {
      ByteBuffer buffer = get();
      if (buffer == null
          || codec != other.codec
          || count != other.count
          || length != other.length) {
        return false;
      }
      if (buffer == other.buffer && offset == other.offset) {
        return true;
      }
      // Only a segment can be kept from being freed meanwhile.
      SharedMapping mapped = mapping == null ? null : mapping.get();
      try (Lease lease = new Lease()) {
        return mapped != null
            && lease.hold(mapped)
            && Slices.equal(buffer.slice(offset, length), other.buffer.slice(other.offset, length));
      }
    }
  }
}
