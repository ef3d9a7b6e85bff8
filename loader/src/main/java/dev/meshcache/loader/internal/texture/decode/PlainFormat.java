package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Texels that are little-endian numbers of up to 8 bytes, with a bit mask for each unsigned
 * channel. As on a GPU, a colour without a mask is 0, and alpha without one is opaque.
 */
public record PlainFormat(int texelBytes, long red, long green, long blue, long alpha)
    implements StoredFormat {
  /** Names channels from the lowest bits up, each with its width; "x" is padding. */
  static PlainFormat of(String channels, int... bits) {
    long[] masks = new long[5];
    int shift = 0;
    for (int i = 0; i < channels.length(); i++) {
      int width = bits[i % bits.length];
      masks["rgbax".indexOf(channels.charAt(i))] = ((1L << width) - 1) << shift;
      shift += width;
    }
    return new PlainFormat(shift / 8, masks[0], masks[1], masks[2], masks[3]);
  }

  @Override
  public long byteSize(int width, int height) {
    return (long) texelBytes * width * height;
  }

  @Override
  public void decode(ByteBuffer level, RgbaImage image) {
    if (pixelFormat() != null) {
      Slices.append(level, image.texels());
      return;
    }
    Channel r = new Channel(red);
    Channel g = new Channel(green);
    Channel b = new Channel(blue);
    Channel a = new Channel(alpha);
    int opaque = alpha == 0 ? 0xFF000000 : 0;
    IntBuffer texels = image.ints();
    byte[] stored = new byte[texelBytes * image.width()];
    int[] row = new int[image.width()];
    for (int y = 0; y < image.height(); y++) {
      level.get(stored);
      for (int x = 0; x < row.length; x++) {
        long texel = 0;
        for (int i = texelBytes - 1; i >= 0; i--) {
          texel = texel << 8 | (stored[x * texelBytes + i] & 0xFF);
        }
        row[x] = r.of(texel) | g.of(texel) << 8 | b.of(texel) << 16 | a.of(texel) << 24 | opaque;
      }
      texels.put(row);
    }
  }

  @Override
  public @Nullable PixelFormat pixelFormat() {
    return equals(of("rgba", 8)) ? PixelFormat.RGBA8 : null;
  }

  @Override
  public String channels() {
    return green != 0 && blue == 0 && alpha == 0 ? "rg01" : Swizzle.NONE;
  }

  /** Scales one channel to 8 bits, in fixed point. */
  private static final class Channel {
    private final int shift;
    private final long max;
    private final long scale;

    Channel(long mask) {
      shift = Long.numberOfTrailingZeros(mask);
      max = mask >>> shift;
      scale = max == 0 ? 0 : (255L << 48) / max;
    }

    int of(long texel) {
      return (int) (((texel >>> shift & max) * scale + (1L << 47)) >>> 48);
    }
  }
}
