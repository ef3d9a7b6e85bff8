package dev.meshcache.internal.natives.lwjgl.textures;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress0;
import static org.lwjgl.system.MemoryUtil.memGetInt;
import static org.lwjgl.system.MemoryUtil.memGetLong;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import dev.meshcache.internal.natives.CallMemory;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Stb;
import dev.meshcache.internal.natives.textures.Texels;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import org.lwjgl.stb.STBDXT;
import org.lwjgl.stb.STBImage;
import org.lwjgl.stb.STBImageResize;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** stb through LWJGL. */
public final class LwjglStb implements Stb {
  private static final long TWO_OPAQUE_TEXELS = 0xFF000000_FF000000L;

  /** Starts the library, so that no later call fails to link. */
  public LwjglStb() {
    STBImage.stbi_failure_reason();
  }

  @Override
  public ByteBuffer decode(ByteBuffer file, int width, int height) throws CodecException {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      long x = stack.ncalloc(4, 3, 4);
      long y = x + 4;
      long channels = x + 8;
      if (STBImage.nstbi_info_from_memory(memAddress0(file), file.limit(), x, y, channels) == 0) {
        throw new CodecException("bad or unsupported header");
      }
      // The height of a BMP file is negative if its rows run from the top.
      if (memGetInt(x) != width || Math.abs(memGetInt(y)) != height) {
        throw new CodecException("ambiguous size");
      }
      long texels =
          STBImage.nstbi_load_from_memory(memAddress0(file), file.limit(), x, y, channels, 4);
      String reason = String.valueOf(STBImage.stbi_failure_reason());
      // stb_image may give up within a JPEG file, and still return the texels that it never wrote.
      // The reason is this thread's, and is not stale: each load first fails to find a PNG file.
      if (file.get(0) == (byte) 0xFF && reason.equals("Corrupt JPEG")) {
        STBImage.nstbi_image_free(texels);
        throw new CodecException("a scan ends early, or has a bad code, table or stray bytes");
      } else if (texels == NULL) {
        if (reason.equals("Out of memory")) {
          throw new OutOfMemoryError(
              "no native memory to decode " + width + " by " + height + " texels");
        }
        throw new CodecException(reason);
      }
      return MemoryUtil.memByteBuffer(texels, 4 * width * height);
    } finally {
      Reference.reachabilityFence(file);
    }
  }

  @Override
  public void shrink(Texels from, Texels to, boolean srgb, boolean weighted) {
    long result =
        STBImageResize.nstbir_resize(
            from.address(),
            from.width(),
            from.height(),
            from.stride(),
            to.address(),
            to.width(),
            to.height(),
            to.stride(),
            weighted ? STBImageResize.STBIR_RGBA : STBImageResize.STBIR_RGBA_NO_AW,
            srgb ? STBImageResize.STBIR_TYPE_UINT8_SRGB : STBImageResize.STBIR_TYPE_UINT8,
            STBImageResize.STBIR_EDGE_CLAMP,
            STBImageResize.STBIR_FILTER_BOX);
    if (result == NULL) {
      throw new OutOfMemoryError("no native memory to resize an image");
    }
  }

  @Override
  public void compress(Texels from, boolean alpha, long blocks) {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      long block = stack.nmalloc(16, 64);
      long rowBytes = (from.width() + 3L) / 4 * (alpha ? 16 : 8);
      for (int y = 0; y < from.height(); y += 4) {
        compressRow(from.part(0, y, from.width(), 4), alpha, block, blocks + y / 4 * rowBytes);
      }
    }
  }

  private static void compressRow(Texels row, boolean alpha, long block, long first) {
    int blockBytes = alpha ? 16 : 8;
    // stb_dxt finds a block of one colour only if its alpha is even too.
    long opaque = alpha ? 0 : TWO_OPAQUE_TEXELS;
    long to = first;
    for (int x = 0; x < row.width(); x += 4, to += blockBytes) {
      boolean repeated = false;
      if (x + 4 <= row.width() && row.height() == 4) {
        repeated = !copyBlock(row.address() + 4L * x, row.stride(), opaque, block) && x > 0;
      } else {
        copyEdgeBlock(row.part(x, 0, 4, 4), (int) opaque, block);
      }
      if (repeated) {
        for (int i = 0; i < blockBytes; i += 8) {
          memPutLong(to + i, memGetLong(to + i - blockBytes));
        }
      } else {
        STBDXT.nstb_compress_dxt_block(to, block, alpha ? 1 : 0, STBDXT.STB_DXT_NORMAL);
      }
    }
  }

  /** Returns whether the block has changed. */
  private static boolean copyBlock(long from, long stride, long opaque, long block) {
    long changes = 0;
    for (int y = 0; y < 4; y++) {
      long left = memGetLong(from + y * stride) | opaque;
      long right = memGetLong(from + y * stride + 8) | opaque;
      long to = block + 16L * y;
      changes |= (left ^ memGetLong(to)) | (right ^ memGetLong(to + 8));
      memPutLong(to, left);
      memPutLong(to + 8, right);
    }
    return changes != 0;
  }

  // Repeating the texels, rather than the last one, gives each about the same weight.
  private static void copyEdgeBlock(Texels from, int opaque, long block) {
    for (int i = 0; i < 16; i++) {
      long texel = from.row(i / 4 % from.height()) + 4L * (i % 4 % from.width());
      memPutInt(block + 4L * i, memGetInt(texel) | opaque);
    }
  }
}
