package dev.meshcache.internal.natives.textures;

import dev.meshcache.internal.natives.NativeLibrary;
import java.nio.ByteBuffer;

/** stb_image, stb_image_resize2 and stb_dxt. Each call may throw {@link OutOfMemoryError}. */
public interface Stb {
  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static Stb get() {
    return NativeLibrary.STB.binding(Stb.class);
  }

  /**
   * Decodes a direct buffer to RGBA8, which the caller frees through {@code NativeMemory}. A file
   * of another size than the given one is refused before memory is taken.
   */
  ByteBuffer decode(ByteBuffer file, int width, int height) throws CodecException;

  /**
   * Gives each texel of {@code to} the mean of the area that it covers in {@code from}.
   *
   * @param srgb whether colour is averaged in linear light; alpha never is
   * @param weighted whether colour counts in proportion to its alpha
   */
  void shrink(Texels from, Texels to, boolean srgb, boolean weighted);

  /** Writes packed rows of BC3 blocks, or without {@code alpha} of BC1 blocks. */
  void compress(Texels from, boolean alpha, long blocks);
}
