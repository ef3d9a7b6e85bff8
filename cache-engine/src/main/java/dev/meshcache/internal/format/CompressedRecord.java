package dev.meshcache.internal.format;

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
  private enum Use {
    KEEP,
    READ,
    PASS
  }

  private final LazyStream stream;
  private final StoreFailure.Translator translator;

  private CompressedRecord(LazyStream stream, long contentId, StoreFailure.Translator translator) {
    super(EMPTY.data(), 0, 0, contentId);
    this.stream = stream;
    this.translator = translator;
  }

  // Callers see only a RecordView, so the verifier does not load this class for a plain model.
  static RecordView over(LazyStream stream, long contentId, StoreFailure.Translator translator) {
    return new CompressedRecord(stream, contentId, translator);
  }

  @Override
  public ByteBuffer data() {
    return decoded(Use.READ).bytes();
  }

  @Override
  public ByteBuffer borrow(int size) {
    return decodedFor(size).bytes();
  }

  @Override
  public int length() {
    return stream.length();
  }

  @Override
  public ByteBuffer view(int from, int size) {
    return decoded(Use.KEEP).bytes().slice(from, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void copyTo(int from, int size, ByteBuffer target, int at) {
    if (size != length() || !decodeTo(target, at, Byte.BYTES, false)) {
      target.put(at, borrow(size), from, size);
    }
  }

  @Override
  public void copyTo(ShortBuffer target, int at) {
    if (!isNative(target.order()) || !decodeTo(target, at, Short.BYTES, false)) {
      target.put(at, decoded(Use.PASS).shorts(), 0, length() / Short.BYTES);
    }
  }

  @Override
  public void copyTo(IntBuffer target, int at) {
    if (!isNative(target.order()) || !decodeTo(target, at, Integer.BYTES, false)) {
      target.put(at, decoded(Use.PASS).ints(), 0, length() / Integer.BYTES);
    }
  }

  @Override
  public void copyTo(int first, int count, FloatBuffer target, int at) {
    int size = count * Float.BYTES;
    if (size != length()
        || !isNative(target.order())
        || !decodeTo(target, at, Float.BYTES, false)) {
      target.put(at, decodedFor(size).floats(), first, count);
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
    decoded(Use.READ);
  }

  @Override
  public void prepareElements(boolean floats) {
    decoded(Use.READ);
  }

  private static boolean isNative(ByteOrder order) {
    return order.equals(ByteOrder.LITTLE_ENDIAN);
  }

  // Small curves share a record, which is better decoded once than once for each of them.
  private Decoded decodedFor(int size) {
    return decoded(size == length() ? Use.PASS : Use.READ);
  }

  private Decoded decoded(Use use) {
    try {
      return use == Use.READ ? stream.read() : use == Use.KEEP ? stream.share() : stream.borrow();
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
