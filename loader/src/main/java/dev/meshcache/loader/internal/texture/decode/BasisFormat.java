package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.natives.textures.CodecException;
import dev.meshcache.internal.natives.textures.Ktx;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Basis Universal: ETC1S or UASTC. A level is handed on as a KTX2 file of its own. libktx would
 * otherwise transcode every level and layer at once, and trust what we have not checked.
 *
 * @param hasAlpha whether a fourth channel is stored, which may hold green
 */
public record BasisFormat(boolean etc1s, boolean hasAlpha, String channels)
    implements StoredFormat {
  static final int MODEL_ETC1S = 163;
  static final int MODEL_UASTC = 166;

  private static final int ETC1S_GGG = 4;
  private static final int ETC1S_AAA = 15;
  private static final int UASTC_RGBA = 3;
  private static final int UASTC_RRRG = 5;
  private static final int UASTC_RG = 6;
  private static final int DESCRIPTOR_OFFSET = 104;

  /** Takes the channel of the descriptor's last sample. */
  static BasisFormat of(boolean etc1s, int samples, int channel) {
    if (etc1s) {
      return new BasisFormat(
          true, samples > 1, samples > 1 && channel == ETC1S_GGG ? "ra01" : Swizzle.NONE);
    }
    return switch (channel) {
      case UASTC_RRRG -> new BasisFormat(false, true, "ra01");
      case UASTC_RG -> new BasisFormat(false, false, "rg01");
      default -> new BasisFormat(false, channel == UASTC_RGBA, Swizzle.NONE);
    };
  }

  /** Returns the size of UASTC. That of ETC1S varies. */
  @Override
  public long byteSize(int width, int height) {
    return PixelFormat.ASTC_4X4.byteSize(width, height);
  }

  @Override
  public void decode(ByteBuffer level, RgbaImage image) {
    transcode(level, Ktx.Target.RGBA8, image.texels());
  }

  /** Fills {@code to} from a direct buffer of {@link TextureFile#read}. */
  public void transcode(ByteBuffer level, Ktx.Target target, ByteBuffer to) {
    try {
      Ktx.get().transcode(level, target, to);
    } catch (CodecException e) {
      throw BadImageException.damaged("KTX2", "libktx says: " + e.getMessage());
    }
  }

  @Override
  public @Nullable PixelFormat pixelFormat() {
    return null;
  }

  /** Writes a KTX2 file of one image. Its global data and its level are each given in parts. */
  NativeBytes fileOf(int width, int height, List<ByteBuffer> global, List<ByteBuffer> level) {
    int samples = etc1s && hasAlpha ? 2 : 1;
    int descriptorBytes = 28 + 16 * samples;
    int globalOffset = (DESCRIPTOR_OFFSET + descriptorBytes + 7) & ~7;
    long globalBytes = sizeOf(global);
    long levelOffset = etc1s ? globalOffset + globalBytes : (globalOffset + 15) & ~15;
    long levelBytes = sizeOf(level);
    return NativeBytes.filled(
        levelOffset + levelBytes,
        bytes -> {
          ByteBuffer out = bytes.buffer();
          out.put(0, new byte[etc1s ? globalOffset : (int) levelOffset]);
          out.put("\u00ABKTX 20\u00BB\r\n\u001A\n".getBytes(StandardCharsets.ISO_8859_1));
          // Format, type size, width, height, depth, layers, faces, levels and supercompression.
          out.putInt(0).putInt(1).putInt(width).putInt(height).putInt(0).putInt(0);
          out.putInt(1).putInt(1).putInt(etc1s ? 1 : 0);
          out.putInt(DESCRIPTOR_OFFSET).putInt(descriptorBytes).putInt(0).putInt(0);
          out.putLong(etc1s ? globalOffset : 0).putLong(globalBytes);
          out.putLong(levelOffset).putLong(levelBytes).putLong(etc1s ? 0 : levelBytes);
          writeDescriptor(descriptorBytes, samples, out);
          out.position(globalOffset);
          global.forEach(out::put);
          out.position((int) levelOffset);
          level.forEach(out::put);
        });
  }

  private void writeDescriptor(int size, int samples, ByteBuffer out) {
    out.putInt(size).putInt(0).putShort((short) 2).putShort((short) (size - 4));
    // The model, with BT.709 primaries and linear transfer; blocks of 4 by 4; bytes in each plane.
    out.putInt((etc1s ? MODEL_ETC1S : MODEL_UASTC) | 0x010100).putInt(0x0303);
    out.putLong(!etc1s ? 16 : hasAlpha ? 0x0808 : 8);
    for (int sample = 0; sample < samples; sample++) {
      int channel = sample == 1 ? ETC1S_AAA : !etc1s && hasAlpha ? UASTC_RGBA : 0;
      out.putShort((short) (64 * sample)).put((byte) (etc1s ? 63 : 127)).put((byte) channel);
      out.putInt(0).putInt(0).putInt(-1);
    }
  }

  private static long sizeOf(List<ByteBuffer> parts) {
    return parts.stream().mapToLong(ByteBuffer::remaining).sum();
  }
}
