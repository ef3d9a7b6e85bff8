package dev.meshcache.internal.natives;

/** Zstandard, on addresses. Equal bytes always give equal frames. */
public interface Zstandard {
  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static Zstandard get() {
    return NativeLibrary.ZSTANDARD.binding(Zstandard.class);
  }

  /** Returns the most bytes that compressing {@code size} bytes can give. */
  long bound(long size);

  /**
   * Writes one frame and returns its size.
   *
   * @throws IllegalArgumentException if it does not fit; {@link #bound} bytes are always enough
   */
  long compress(long from, long size, long to, long capacity);

  /** Returns the bytes written, or -1 if the frames are damaged or hold more than fits. */
  long decompress(long from, long size, long to, long capacity);

  /** Writes only the first {@code count} bytes of a frame. Returns false if it lacks them. */
  boolean decompressStart(long from, long size, long to, int count);
}
