package dev.meshcache.internal.natives.textures;

import dev.meshcache.internal.natives.NativeLibrary;
import java.nio.ByteBuffer;

/**
 * libktx, for one image at a time. Buffers are direct, and used from 0 to their limit. Each call
 * may throw {@link OutOfMemoryError}.
 */
public interface Ktx {
  /** What Basis Universal data can become. */
  enum Target {
    RGBA8,
    BC1,
    BC3,
    BC7,
    ASTC_4X4
  }

  /** Returns the binding; see {@link NativeLibrary#binding}. */
  static Ktx get() {
    return NativeLibrary.KTX.binding(Ktx.class);
  }

  /**
   * Encodes at most 16384 by 16384 texels as BC7 or ASTC, by way of UASTC.
   *
   * @param stride the bytes from one row of blocks to the next
   */
  void compress(Texels from, Target target, long blocks, int stride);

  /** Fills {@code to} from a KTX2 file that holds one ETC1S or UASTC image. */
  void transcode(ByteBuffer file, Target target, ByteBuffer to) throws CodecException;

  /** Fills {@code rgba} from ASTC blocks of low dynamic range. */
  void decodeAstc(ByteBuffer blocks, int vkFormat, int width, int height, ByteBuffer rgba)
      throws CodecException;
}
