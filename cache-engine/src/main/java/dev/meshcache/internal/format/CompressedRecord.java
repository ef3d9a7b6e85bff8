package dev.meshcache.internal.format;

import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.codec.DecodeException;
import dev.meshcache.internal.codec.Decoded;
import dev.meshcache.internal.codec.LazyStream;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;

/** A record whose bytes are decoded on demand. It never holds them, so that their bound holds. */
final class CompressedRecord extends RecordView {

  private final LazyStream stream;
  private final StoreFailure.Translator translator;

  private CompressedRecord(LazyStream stream, long contentId, StoreFailure.Translator translator) {
    super(EMPTY.data(0), 0, 0, contentId);
    this.stream = stream;
    this.translator = translator;
  }

  // Callers see only a RecordView, so the verifier does not load this class for a plain model.
  static RecordView over(LazyStream stream, long contentId, StoreFailure.Translator translator) {
    return new CompressedRecord(stream, contentId, translator);
  }

  @Override
  public ByteBuffer data(int at) {
    try {
      return stream.read(at).bytes();
    } catch (DecodeException | LinkageError e) {
      throw failure(e);
    }
  }

  @Override
  public ByteBuffer borrow(int from, int size) {
    return borrowed(from, size).bytes();
  }

  @Override
  public void giveBack(ByteBuffer borrowed) {
    stream.giveBack(borrowed);
  }

  @Override
  public int length() {
    return stream.length();
  }

  @Override
  public ByteBuffer view(int from, int size) {
    try {
      return stream.share().bytes().slice(from, size).order(ByteOrder.LITTLE_ENDIAN);
    } catch (DecodeException | LinkageError e) {
      throw failure(e);
    }
  }

  @Override
  public void copyTo(int from, int size, ByteBuffer target, int at) {
    if (size != length() || !decodeTo(target, at, Byte.BYTES, false)) {
      ByteBuffer bytes = borrow(from, size);
      try {
        Slices.copy(bytes, from, target, at, size);
      } finally {
        giveBack(bytes);
      }
    }
  }

  @Override
  public void copyTo(ShortBuffer target, int at) {
    if (!isNative(target.order()) || !decodeTo(target, at, Short.BYTES, false)) {
      Decoded decoded = borrowed(0, length());
      try {
        Slices.copy(decoded.shorts(), 0, target, at, length() / Short.BYTES);
      } finally {
        giveBack(decoded.bytes());
      }
    }
  }

  @Override
  public void copyTo(IntBuffer target, int at) {
    if (!isNative(target.order()) || !decodeTo(target, at, Integer.BYTES, false)) {
      Decoded decoded = borrowed(0, length());
      try {
        Slices.copy(decoded.ints(), 0, target, at, length() / Integer.BYTES);
      } finally {
        giveBack(decoded.bytes());
      }
    }
  }

  @Override
  public void copyTo(int first, int count, FloatBuffer target, int at) {
    int size = count * Float.BYTES;
    if (size != length()
        || !isNative(target.order())
        || !decodeTo(target, at, Float.BYTES, false)) {
      Decoded decoded = borrowed(first * Float.BYTES, size);
      try {
        Slices.copy(decoded.floats(), first, target, at, count);
      } finally {
        giveBack(decoded.bytes());
      }
    }
  }

  @Override
  public void widenTo(IntBuffer target, int at) {
    if (!isNative(target.order()) || !decodeTo(target, at, Integer.BYTES, true)) {
      super.widenTo(target, at);
    }
  }

  @Override
  public RecordView widened(StoreFailure.Translator translator) {
    try {
      return over(stream.widened(), 0, translator);
    } catch (DecodeException e) {
      throw failure(e);
    }
  }

  @Override
  public void prepareIndices(int indexBytes) {
    prepare();
  }

  @Override
  public void prepareElements(boolean floats) {
    prepare();
  }

  private static boolean isNative(ByteOrder order) {
    return order.equals(ByteOrder.LITTLE_ENDIAN);
  }

  // Small curves share a record, which is better decoded once than once for each of them.
  private Decoded borrowed(int from, int size) {
    try {
      return size == length() ? stream.borrow() : stream.read(from);
    } catch (DecodeException | LinkageError e) {
      throw failure(e);
    }
  }

  private void prepare() {
    try {
      stream.prepare();
    } catch (DecodeException | LinkageError e) {
      throw failure(e);
    }
  }

  private boolean decodeTo(Buffer target, int at, int unit, boolean widen) {
    try {
      return stream.decodeTo(target, at, unit, widen);
    } catch (DecodeException | LinkageError e) {
      throw failure(e);
    }
  }

  private RuntimeException failure(Throwable cause) {
    return translator.toException(
        cause instanceof LinkageError
            ? new StoreFailure(
                StoreFailure.Reason.MISSING_RUNTIME,
                cause instanceof UnsatisfiedLinkError
                    ? "a compressed stream cannot be decoded, as " + cause.getMessage()
                    : "decoding a stream needs Caffeine: " + cause,
                cause)
            : new StoreFailure(
                StoreFailure.Reason.DAMAGED, String.valueOf(cause.getMessage()), cause));
  }
}
