package dev.meshcache.internal.natives.lwjgl.textures;

import static org.lwjgl.system.MemoryUtil.memAddress0;
import static org.lwjgl.system.MemoryUtil.memCopy;

import dev.meshcache.internal.natives.CallMemory;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Ktx;
import dev.meshcache.internal.natives.textures.Texels;
import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** libktx through LWJGL. A texture is the address of a {@code ktxTexture2}. */
public final class LwjglKtx implements Ktx {
  private static final int VK_RGBA8 = 37;
  private static final int VK_ASTC_4X4 = 157;

  /** Runs each codec once, because they fill their global tables on first use, without a lock. */
  public LwjglKtx() throws CodecException {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      ByteBuffer rgba = stack.calloc(64);
      ByteBuffer block = stack.calloc(16);
      compress(new Texels(memAddress0(rgba), 4, 4, 16), Target.ASTC_4X4, memAddress0(block), 16);
      decodeAstc(block, VK_ASTC_4X4, 4, 4, rgba);
    }
  }

  @Override
  public void compress(Texels from, Target target, long blocks, int stride) {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      long texture = create(VK_RGBA8, from.width(), from.height());
      try {
        long rowBytes = 4L * from.width();
        copyRows(
            from.address(),
            from.stride(),
            KTX.nktxTexture_GetData(texture),
            rowBytes,
            rowBytes,
            from.height());
        ktxBasisParams params =
            ktxBasisParams
                .calloc(stack)
                .structSize(ktxBasisParams.SIZEOF)
                .codec(KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4)
                .threadCount(1)
                .uastcFlags(KTX.KTX_PACK_UASTC_LEVEL_FASTEST);
        check(KTX.nktxTexture2_CompressBasisEx(texture, params.address()));
        check(KTX.nktxTexture2_TranscodeBasis(texture, format(target), 0));
        long blockRowBytes = (from.width() + 3L) / 4 * 16;
        copyRows(
            KTX.nktxTexture_GetData(texture),
            blockRowBytes,
            blocks,
            stride,
            blockRowBytes,
            (from.height() + 3) / 4);
      } finally {
        KTX.nktxTexture2_Destroy(texture);
      }
    } catch (CodecException e) {
      throw new IllegalStateException("libktx cannot encode: " + e.getMessage(), e);
    }
  }

  @Override
  public void transcode(ByteBuffer file, Target target, ByteBuffer to) throws CodecException {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      PointerBuffer created = stack.mallocPointer(1);
      check(
          KTX.ktxTexture2_CreateFromMemory(
              file.duplicate().rewind(), KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, created));
      long texture = created.get(0);
      try {
        check(KTX.nktxTexture2_TranscodeBasis(texture, format(target), KTX.KTX_TF_HIGH_QUALITY));
        copyOut(texture, to);
      } finally {
        KTX.nktxTexture2_Destroy(texture);
      }
    }
  }

  @Override
  public void decodeAstc(ByteBuffer blocks, int vkFormat, int width, int height, ByteBuffer rgba)
      throws CodecException {
    long texture = create(vkFormat, width, height);
    try {
      checkSize(texture, blocks);
      memCopy(memAddress0(blocks), KTX.nktxTexture_GetData(texture), blocks.limit());
      check(KTX.nktxTexture2_DecodeAstc(texture));
      copyOut(texture, rgba);
    } finally {
      KTX.nktxTexture2_Destroy(texture);
    }
  }

  private static long create(int vkFormat, int width, int height) throws CodecException {
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      ktxTextureCreateInfo info =
          ktxTextureCreateInfo
              .calloc(stack)
              .vkFormat(vkFormat)
              .baseWidth(width)
              .baseHeight(height)
              .baseDepth(1)
              .numDimensions(2)
              .numLevels(1)
              .numLayers(1)
              .numFaces(1);
      PointerBuffer created = stack.mallocPointer(1);
      check(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, created));
      return created.get(0);
    }
  }

  private static void copyRows(
      long from, long fromStride, long to, long toStride, long rowBytes, int rows) {
    for (int y = 0; y < rows; y++) {
      memCopy(from + y * fromStride, to + y * toStride, rowBytes);
    }
  }

  private static void copyOut(long texture, ByteBuffer to) throws CodecException {
    checkSize(texture, to);
    memCopy(KTX.nktxTexture_GetData(texture), memAddress0(to), to.limit());
  }

  private static void checkSize(long texture, ByteBuffer image) throws CodecException {
    long size = KTX.nktxTexture_GetDataSize(texture);
    if (size != image.limit()) {
      throw new CodecException("an image of " + size + " bytes in place of " + image.limit());
    }
  }

  private static int format(Target target) {
    return switch (target) {
      case RGBA8 -> KTX.KTX_TTF_RGBA32;
      case BC1 -> KTX.KTX_TTF_BC1_RGB;
      case BC3 -> KTX.KTX_TTF_BC3_RGBA;
      case BC7 -> KTX.KTX_TTF_BC7_RGBA;
      case ASTC_4X4 -> KTX.KTX_TTF_ASTC_LDR_4x4_RGBA;
    };
  }

  private static void check(int result) throws CodecException {
    if (result == KTX.KTX_OUT_OF_MEMORY) {
      throw new OutOfMemoryError("no native memory for libktx");
    } else if (result != KTX.KTX_SUCCESS) {
      throw new CodecException(String.valueOf(KTX.ktxErrorString(result)));
    }
  }
}
