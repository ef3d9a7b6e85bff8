package dev.meshcache.loader.internal.texture.blocks;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Turns one level of BC blocks into RGBA8. Within this package a texel is an int with red in its
 * lowest byte, and a block is 16 of them in rows.
 */
public final class BlockDecoder {
  private BlockDecoder() {}

  /**
   * Writes {@code width * height} texels. Both buffers are used from index 0, whatever their
   * position and byte order, and neither is moved.
   *
   * @throws IllegalArgumentException if a buffer's limit is too small for this size
   */
  public static void decode(
      BlockFormat format, ByteBuffer blocks, int width, int height, ByteBuffer rgba) {
    if (width < 0
        || height < 0
        || rgba.limit() / 4 < (long) width * height
        || blocks.limit() < format.byteSize(width, height)) {
      throw new IllegalArgumentException(
          "%d by %d texels do not fit %d bytes of %s and %d of RGBA8"
              .formatted(width, height, blocks.limit(), format, rgba.limit()));
    }
    ByteBuffer in = blocks.duplicate().rewind().order(ByteOrder.LITTLE_ENDIAN);
    IntBuffer out = rgba.duplicate().rewind().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    Bc7Block bc7 = new Bc7Block();
    int[] texels = new int[16];
    for (int y = 0; y < height; y += 4) {
      for (int x = 0; x < width; x += 4) {
        long first = in.getLong();
        long second = format.blockBytes() == 16 ? in.getLong() : 0;
        switch (format) {
          case BC1 -> S3tcBlock.bc1(first, S3tcBlock.OPAQUE, texels);
          case BC1_ALPHA -> S3tcBlock.bc1(first, 0, texels);
          case BC2 -> {
            S3tcBlock.fourColors(second, texels);
            S3tcBlock.explicitAlpha(first, texels);
          }
          case BC3 -> {
            S3tcBlock.fourColors(second, texels);
            S3tcBlock.channel(first, 3, texels);
          }
          case BC4, BC5 -> {
            Arrays.fill(texels, S3tcBlock.OPAQUE);
            S3tcBlock.channel(first, 0, texels);
            S3tcBlock.channel(second, 1, texels);
          }
          case BC7 -> bc7.decode(first, second, texels);
        }
        for (int row = 0; row < Math.min(4, height - y); row++) {
          out.put((y + row) * width + x, texels, 4 * row, Math.min(4, width - x));
        }
      }
    }
  }
}
