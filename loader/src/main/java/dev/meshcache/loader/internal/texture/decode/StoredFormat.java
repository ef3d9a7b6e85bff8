package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Ktx;
import dev.meshcache.loader.internal.texture.blocks.BlockDecoder;
import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How a KTX2 or DDS file holds its texels. */
public sealed interface StoredFormat
    permits PlainFormat, BasisFormat, StoredFormat.Bc, StoredFormat.Astc {
  /** Returns the size of one level, without supercompression. */
  long byteSize(int width, int height);

  /** Fills {@code image} from a direct buffer of {@link TextureFile#read}. */
  void decode(ByteBuffer level, RgbaImage image);

  /** Returns the format of ours that has the same bytes, if there is one. */
  @Nullable PixelFormat pixelFormat();

  /** Returns which decoded channel gives each real one, written as KTXswizzle is. */
  default String channels() {
    return Swizzle.NONE;
  }

  /** BC1 to BC5, and BC7. */
  record Bc(BlockFormat blocks) implements StoredFormat {
    @Override
    public long byteSize(int width, int height) {
      return blocks.byteSize(width, height);
    }

    @Override
    public void decode(ByteBuffer level, RgbaImage image) {
      BlockDecoder.decode(blocks, level, image.width(), image.height(), image.texels());
    }

    @Override
    public @Nullable PixelFormat pixelFormat() {
      return switch (blocks) {
        case BC1 -> PixelFormat.BC1;
        case BC1_ALPHA -> PixelFormat.BC1_ALPHA;
        case BC3 -> PixelFormat.BC3;
        case BC7 -> PixelFormat.BC7;
        case BC2, BC4, BC5 -> null;
      };
    }

    @Override
    public String channels() {
      return blocks == BlockFormat.BC5 ? "rg01" : Swizzle.NONE;
    }
  }

  /** ASTC of low dynamic range, in blocks of any size. */
  record Astc(int vkFormat) implements StoredFormat {
    static final int FIRST = 157;
    static final int LAST = 184;

    // Vulkan has a linear and an sRGB format for each block size.
    private static final int[] WIDTHS = {4, 5, 5, 6, 6, 8, 8, 8, 10, 10, 10, 10, 12, 12};
    private static final int[] HEIGHTS = {4, 4, 5, 5, 6, 5, 6, 8, 5, 6, 8, 10, 10, 12};

    @Override
    public long byteSize(int width, int height) {
      int size = (vkFormat - FIRST) / 2;
      return 16L * ((width - 1) / WIDTHS[size] + 1) * ((height - 1) / HEIGHTS[size] + 1);
    }

    @Override
    public void decode(ByteBuffer level, RgbaImage image) {
      try {
        Ktx.get().decodeAstc(level, vkFormat, image.width(), image.height(), image.texels());
      } catch (CodecException e) {
        throw new BadImageException("has ASTC blocks that cannot be decoded: " + e.getMessage());
      }
    }

    @Override
    public @Nullable PixelFormat pixelFormat() {
      return vkFormat - FIRST < 2 ? PixelFormat.ASTC_4X4 : null;
    }
  }
}
