package dev.meshcache.loader.internal.texture.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntBinaryOperator;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxAstcParams;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Makes a KTX2 file with libktx's own writer. What is not set is 0. */
public final class Ktx2File {
  public static final int RGBA8 = 37;

  private final ktxTexture2 texture;

  public Ktx2File(int vkFormat, int width, int height, int levels, int layers, int faces) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ktxTextureCreateInfo info =
          ktxTextureCreateInfo
              .calloc(stack)
              .vkFormat(vkFormat)
              .baseWidth(width)
              .baseHeight(height)
              .baseDepth(1)
              .numDimensions(2)
              .numLevels(levels)
              .numLayers(layers)
              .numFaces(faces)
              .isArray(layers > 1);
      PointerBuffer created = stack.mallocPointer(1);
      check(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, created));
      texture = ktxTexture2.create(created.get(0));
      MemoryUtil.memSet(KTX.nktxTexture_GetData(texture.address()), 0, texture.dataSize());
    }
  }

  public static Ktx2File of(int width, int height, IntBinaryOperator texel) {
    return new Ktx2File(RGBA8, width, height, 1, 1, 1)
        .set(0, ImageFiles.bytes(ImageFiles.texels(width, height, texel)));
  }

  /** Sets the first image of a level. */
  public Ktx2File set(int level, byte... image) {
    ByteBuffer copy = ByteBuffer.allocateDirect(image.length).put(0, image);
    check(
        KTX.ktxTexture_SetImageFromMemory(ktxTexture.create(texture.address()), level, 0, 0, copy));
    return this;
  }

  public Ktx2File metadata(String key, String value) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      check(
          KTX.ktxHashList_AddKVPair(
              texture.address() + ktxTexture2.KVDATAHEAD, key, stack.ASCII(value)));
    }
    return this;
  }

  /** Applies any of "etc1s", "uastc", "astc6x5", "zstd" and "zlib", in the order given. */
  public ByteBuffer write(String steps) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      for (String step : steps.split(" ", -1)) {
        check(apply(step, stack));
      }
      PointerBuffer address = stack.mallocPointer(1);
      PointerBuffer size = stack.mallocPointer(1);
      check(KTX.ktxTexture2_WriteToMemory(texture, address, size));
      ByteBuffer written = address.getByteBuffer(0, (int) size.get(0));
      ByteBuffer file = ByteBuffer.allocate(written.limit()).put(0, written, 0, written.limit());
      KTX.ktxTexture2_Destroy(texture);
      return file.order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  private int apply(String step, MemoryStack stack) {
    ktxBasisParams basis =
        ktxBasisParams.calloc(stack).structSize(ktxBasisParams.SIZEOF).qualityLevel(255);
    ktxAstcParams astc =
        ktxAstcParams.calloc(stack).structSize(ktxAstcParams.SIZEOF).threadCount(1);
    return switch (step) {
      case "etc1s" ->
          KTX.ktxTexture2_CompressBasisEx(texture, basis.codec(KTX.KTX_BASIS_CODEC_ETC1S));
      case "uastc" ->
          KTX.ktxTexture2_CompressBasisEx(texture, basis.codec(KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4));
      case "astc6x5" ->
          KTX.ktxTexture2_CompressAstcEx(
              texture, astc.blockDimension(KTX.KTX_PACK_ASTC_BLOCK_DIMENSION_6x5));
      case "zstd" -> KTX.ktxTexture2_DeflateZstd(texture, 3);
      case "zlib" -> KTX.ktxTexture2_DeflateZLIB(texture, 3);
      case "" -> 0;
      default -> throw new IllegalArgumentException(step);
    };
  }

  private static void check(int result) {
    assertThat(result).as("libktx's result").isZero();
  }
}
