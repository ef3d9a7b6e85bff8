package dev.meshcache.internal.codec;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.natives.NativeMemory;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose bytes are made when they are needed: a compressed record, or 16-bit indices at 32
 * bits. Every method that decodes may throw {@link DecodeException}.
 */
public final class LazyStream {
  // A miss that surely belongs to a pass counts so much more than one that only comes soon.
  private static final int PASS_MISS = 16;
  private static final int MAX_MISSES = 4 * PASS_MISS;
  private static final long SOON_NS = 2_000_000_000L;
  private static final int NEAR_BYTES = 256;

  /** With no more misses of other streams between them, two belong to one pass. */
  private static final int MAX_STREAMS_IN_TURNS = 16;

  // Of all streams. Only hints too.
  private static int allMisses;
  private static volatile long decodingNs;

  private final EncodedBytes source;
  private final int elementBytes;
  private final Long key;
  private volatile @Nullable WeakReference<CachedStream> found;
  // Only a hint, so threads may race.
  private int missedAt;
  private int misses;
  private int lastMiss;
  private long missedWhen;

  private LazyStream(EncodedBytes source, int elementBytes, long contentId) {
    if ((long) source.count() * elementBytes > Scratch.MAX_BYTES) {
      throw new IllegalStateException("the stream would take more than 2 GiB");
    }
    this.source = source;
    this.elementBytes = elementBytes;
    this.key = contentId;
  }

  /** Describes a compressed record, having checked that it can be what the record table says. */
  public static LazyStream of(
      @Nullable SharedMapping mapping,
      ByteBuffer buffer,
      int offset,
      int storedBytes,
      int codec,
      int elementBytes,
      int decodedBytes,
      long contentId) {
    if (elementBytes > 0
        && decodedBytes > 0
        && decodedBytes <= Scratch.MAX_BYTES
        && decodedBytes % elementBytes == 0) {
      EncodedBytes source =
          new EncodedBytes(
              Codec.of(codec), buffer, offset, storedBytes, decodedBytes / elementBytes);
      source.liesIn(mapping);
      if (source.canHold(elementBytes)) {
        return new LazyStream(source, elementBytes, contentId);
      }
    }
    throw new DecodeException(
        "a compressed record of "
            + storedBytes
            + " bytes cannot hold "
            + Integer.toUnsignedString(decodedBytes)
            + " bytes in elements of "
            + elementBytes);
  }

  /** Returns plain 16-bit indices at 32 bits. Only for a mapping that has been handed out. */
  public static LazyStream widening(ByteBuffer buffer, int offset, int length, long contentId) {
    return widening(
        new EncodedBytes(Codec.RAW, buffer, offset, length, length / Short.BYTES), contentId);
  }

  private static LazyStream widening(EncodedBytes source, long contentId) {
    return new LazyStream(source, Integer.BYTES, ContentHash.combine(contentId, Integer.BYTES));
  }

  /** Returns these 16-bit indices at 32 bits. */
  public LazyStream widened() {
    if (!holdsIndices(Short.BYTES)) {
      throw new DecodeException("a record of 16-bit indices holds something else");
    }
    return widening(source, key);
  }

  private boolean holdsIndices(int width) {
    return source.codec().holdsIndices() && elementBytes == width;
  }

  public int length() {
    return source.count() * elementBytes;
  }

  /** Returns the shared bytes for a caller to keep, and counts that as a use of them. */
  public Decoded share() {
    CachedStream decoded = peek();
    if (decoded == null || !decoded.keep()) {
      return fetch(true);
    }
    DecodedCache.touch(this, decoded);
    return decoded;
  }

  /**
   * Returns the shared bytes for a read that starts {@code at} a byte, at the cost of a few loads
   * once they are decoded. They may be freed as soon as this thread asks for another stream.
   */
  public Decoded read(int at) {
    CachedStream decoded = peek();
    return decoded != null && decoded.enter() ? decoded : miss(at);
  }

  private CachedStream miss(int at) {
    long start = System.nanoTime();
    // By a clock that stands while misses decode, or the slowest pass would not pass for one.
    CachedStream decoded = fetch(isThrashing(at, start - decodingNs));
    countDecoding(System.nanoTime() - start);
    return decoded;
  }

  private static synchronized void countDecoding(long nanos) {
    decodingNs += nanos;
  }

  /** Decodes the stream for a reader to come. */
  public void prepare() {
    if (!isDecoded()) {
      CachedStream decoded = DecodedCache.hold(this, false);
      found = decoded.weak;
      decoded.release();
    }
  }

  /**
   * Returns the bytes for one pass by this thread, without keeping them if that can be helped. The
   * caller asks for no other stream until it has {@link #giveBack given them back}.
   */
  public Decoded borrow() {
    CachedStream decoded = peek();
    if (decoded != null && decoded.enter()) {
      return decoded;
    }
    Decoded lent = length() > Staging.MAX_BYTES ? null : Staging.lend(this);
    return lent != null ? lent : fetch(false);
  }

  @SuppressWarnings("ReferenceEquality") // The very buffer was lent.
  public void giveBack(ByteBuffer bytes) {
    CachedStream decoded = peek();
    if (decoded == null || decoded.bytes() != bytes) {
      Staging.giveBack(bytes);
    }
  }

  private CachedStream fetch(boolean toKeep) {
    CachedStream decoded = DecodedCache.hold(this, toKeep);
    // Neither fails while it is held.
    if (toKeep) {
      decoded.keep();
    } else {
      decoded.enter();
    }
    found = decoded.weak;
    decoded.release();
    return decoded;
  }

  /**
   * Streams that are read in turns and do not fit together would be decoded for every element. Such
   * a stream is lost again and again in the middle of a pass, and is then left to the collector.
   */
  private boolean isThrashing(int at, long now) {
    int miss = countMiss();
    boolean soon = now - missedWhen < SOON_NS;
    if (miss - lastMiss <= MAX_STREAMS_IN_TURNS
        || (soon && Math.abs(at - missedAt) <= NEAR_BYTES)) {
      misses += at == missedAt ? 0 : PASS_MISS;
    } else {
      misses = soon ? misses + 1 : 0;
    }
    misses = Math.min(misses, MAX_MISSES);
    lastMiss = miss;
    missedWhen = now;
    missedAt = at;
    return misses == MAX_MISSES;
  }

  private static int countMiss() {
    return ++allMisses;
  }

  /**
   * Decodes into a buffer whose elements have {@code unit} bytes and are little-endian. Returns
   * false, with nothing written, if native code cannot write there or a copy would be faster.
   *
   * @param widen whether to write 16-bit indices as 32-bit ones
   */
  public boolean decodeTo(Buffer target, int index, int unit, boolean widen) {
    int width = widen ? Integer.BYTES : elementBytes;
    long at = (long) index * unit;
    Objects.checkFromIndexSize(at, (long) source.count() * width, (long) target.limit() * unit);
    if (!target.isDirect()
        || target.isReadOnly()
        || (widen && !holdsIndices(Short.BYTES))
        || isDecoded()
        || (NativeMemory.get().address(target) + at) % Math.min(width, Integer.BYTES) != 0) {
      return false;
    }
    decode(target, at, width);
    return true;
  }

  Long key() {
    return key;
  }

  EncodedBytes source() {
    return source;
  }

  int elementBytes() {
    return elementBytes;
  }

  /** Writes the stream to the start of direct memory that has room for it. */
  void fill(ByteBuffer memory) {
    if (source.codec() == Codec.RAW) {
      source.widenTo(memory);
    } else {
      decode(memory, 0, elementBytes);
    }
  }

  private void decode(Buffer target, long at, int width) {
    if (!source.tryDecode(target, at, width)) {
      throw new DecodeException(
          "a " + source.codec() + " record of " + source.count() + " elements does not decode");
    }
  }

  private boolean isDecoded() {
    CachedStream decoded = peek();
    return decoded != null && !decoded.isRetired();
  }

  private @Nullable CachedStream peek() {
    WeakReference<CachedStream> reference = found;
    return reference == null ? null : reference.get();
  }
}
