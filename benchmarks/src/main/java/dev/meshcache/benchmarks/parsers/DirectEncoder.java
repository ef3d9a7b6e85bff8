package dev.meshcache.benchmarks.parsers;

import dev.meshcache.loader.internal.texture.encode.TextureUse;
import java.nio.ByteBuffer;
import org.lwjgl.stb.STBDXT;
import org.lwjgl.stb.STBImage;
import org.lwjgl.stb.STBImageResize;
import org.lwjgl.system.MemoryUtil;

/**
 * The plainest way from an image file to BC levels: stb_image, stb_image_resize2 with a box, and
 * stb_dxt. It corrects no normal and no alpha, keeps nothing, and passes over KTX2 and WebP.
 */
public record DirectEncoder(ByteBuffer file, TextureUse use) {
  /** Returns the bytes of blocks that it made. */
  public long run() {
    int[] width = new int[1];
    int[] height = new int[1];
    ByteBuffer image =
        file.hasRemaining()
            ? STBImage.stbi_load_from_memory(file, width, height, new int[1], 4)
            : null;
    if (image == null) {
      return 0;
    }
    try {
      return encode(
          MemoryUtil.memAddress(image),
          width[0],
          height[0],
          use.alpha() != TextureUse.Alpha.UNUSED && !isOpaque(image));
    } finally {
      STBImage.stbi_image_free(image);
    }
  }

  private static boolean isOpaque(ByteBuffer image) {
    for (int at = 3; at < image.limit(); at += 4) {
      if (image.get(at) != -1) {
        return false;
      }
    }
    return true;
  }

  private long encode(long level, int width, int height, boolean alpha) {
    long bytes = compress(level, width, height, alpha);
    if (width == 1 && height == 1) {
      return bytes;
    }
    int nextWidth = Math.max(1, width / 2);
    int nextHeight = Math.max(1, height / 2);
    long next = MemoryUtil.nmemAllocChecked(4L * nextWidth * nextHeight);
    STBImageResize.nstbir_resize(
        level,
        width,
        height,
        0,
        next,
        nextWidth,
        nextHeight,
        0,
        alpha ? STBImageResize.STBIR_RGBA : STBImageResize.STBIR_RGBA_NO_AW,
        use.content() == TextureUse.Content.COLOR
            ? STBImageResize.STBIR_TYPE_UINT8_SRGB
            : STBImageResize.STBIR_TYPE_UINT8,
        STBImageResize.STBIR_EDGE_CLAMP,
        STBImageResize.STBIR_FILTER_BOX);
    bytes += encode(next, nextWidth, nextHeight, alpha);
    MemoryUtil.nmemFree(next);
    return bytes;
  }

  private static long compress(long level, int width, int height, boolean alpha) {
    int blockBytes = alpha ? 16 : 8;
    long size = (width + 3L) / 4 * ((height + 3) / 4) * blockBytes;
    long block = MemoryUtil.nmemAllocChecked(64 + size);
    long to = block + 64;
    for (int y = 0; y < height; y += 4) {
      for (int x = 0; x < width; x += 4, to += blockBytes) {
        for (int i = 0; i < 16; i++) {
          long texel =
              (long) Math.min(y + i / 4, height - 1) * width + Math.min(x + i % 4, width - 1);
          MemoryUtil.memPutInt(block + 4L * i, MemoryUtil.memGetInt(level + 4 * texel));
        }
        STBDXT.nstb_compress_dxt_block(to, block, alpha ? 1 : 0, STBDXT.STB_DXT_NORMAL);
      }
    }
    MemoryUtil.nmemFree(block);
    return size;
  }
}
