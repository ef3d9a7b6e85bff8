package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.codec.LazyStream;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The record that a stream or image points into, or the caller's bytes that will become one. These
 * bytes are plain; {@link CompressedRecord} stands in where they are not.
 *
 * <p>The copying methods leave the target's position alone, and write nothing unless all fits.
 */
public class RecordView {
  public static final RecordView EMPTY = of(ByteBuffer.allocateDirect(0));

  private final ByteBuffer base;
  private final int offset;
  private final int length;
  // 0 until it is known. Racing threads compute the same value.
  private volatile long contentId;
  // The view that bulk copies read from, kept so that they allocate nothing.
  private volatile @Nullable Buffer typed;

  /** {@code base} is read-only and little-endian, and is only ever read at absolute positions. */
  RecordView(ByteBuffer base, int offset, int length, long contentId) {
    Objects.checkFromIndexSize(offset, length, base.capacity());
    this.base = base;
    this.offset = offset;
    this.length = length;
    this.contentId = contentId;
  }

  /** Wraps the remaining bytes of a caller's buffer without copying them. */
  public static RecordView of(ByteBuffer bytes) {
    ByteBuffer view = bytes.slice().asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    return new RecordView(view, 0, view.capacity(), 0);
  }

  /**
   * Returns the shared buffer in which the bytes begin at {@link #start()}, for a read that starts
   * {@code at} one of them. It may be freed as soon as this thread reads another record.
   */
  public ByteBuffer data(int at) {
    return base;
  }

  /** Like {@link #data}, for one pass over these bytes. The caller must {@link #giveBack} it. */
  public ByteBuffer borrow(int from, int size) {
    return base;
  }

  public void giveBack(ByteBuffer borrowed) {}

  public final int start() {
    return offset;
  }

  public int length() {
    return length;
  }

  public final ByteBuffer view() {
    return view(0, length());
  }

  public ByteBuffer view(int from, int size) {
    return base.slice(offset + from, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  public void copyTo(int from, int size, ByteBuffer target, int at) {
    Slices.copy(base, offset + from, target, at, size);
  }

  public void copyTo(ShortBuffer target, int at) {
    Slices.copy(shorts(), 0, target, at, length / Short.BYTES);
  }

  public void copyTo(IntBuffer target, int at) {
    Slices.copy(ints(), 0, target, at, length / Integer.BYTES);
  }

  /** Copies {@code count} floats, starting with float number {@code first}. */
  public void copyTo(int first, int count, FloatBuffer target, int at) {
    Slices.copy(floats(), first, target, at, count);
  }

  /** Copies unsigned 16-bit values as 32-bit ones. */
  public void widenTo(IntBuffer target, int at) {
    int count = length() / Short.BYTES;
    Objects.checkFromIndexSize(at, count, target.limit());
    ByteBuffer data = borrow(0, length());
    try {
      for (int i = 0; i < count; ) {
        for (int end = Slices.end(i, count); i < end; i++) {
          target.put(at + i, data.getChar(offset + i * Short.BYTES));
        }
      }
    } finally {
      giveBack(data);
    }
  }

  /** Returns these unsigned 16-bit values as 32-bit ones, which are made when they are read. */
  public RecordView widened(StoreFailure.Translator translator) {
    return CompressedRecord.over(
        LazyStream.widening(base, offset, length, contentId()), 0, translator);
  }

  /** Does now whatever the first read or copy of indices of this width would allocate for. */
  public void prepareIndices(int indexBytes) {
    if (indexBytes == Short.BYTES) {
      shorts();
    } else {
      ints();
    }
  }

  /** Likewise for elements, which are floats or not. */
  public void prepareElements(boolean floats) {
    if (floats) {
      floats();
    }
  }

  public final long contentId() {
    long id = contentId;
    if (id == 0) {
      id = ContentHash.of(data(0), offset, length());
      contentId = id;
    }
    return id;
  }

  private ShortBuffer shorts() {
    return typed instanceof ShortBuffer known ? known : keep(view().asShortBuffer());
  }

  private IntBuffer ints() {
    return typed instanceof IntBuffer known ? known : keep(view().asIntBuffer());
  }

  private FloatBuffer floats() {
    return typed instanceof FloatBuffer known ? known : keep(view().asFloatBuffer());
  }

  private <T extends Buffer> T keep(T view) {
    typed = view;
    return view;
  }
}
