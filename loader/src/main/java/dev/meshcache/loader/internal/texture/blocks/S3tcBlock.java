package dev.meshcache.loader.internal.texture.blocks;

/** The 64-bit parts that BC1 to BC5 are made of. */
final class S3tcBlock {
  /** Black with full alpha. */
  static final int OPAQUE = 0xFF000000;

  private S3tcBlock() {}

  /** Decodes BC1, in which the order of the endpoints chooses four colours, or three and black. */
  static void bc1(long bits, int black, int[] texels) {
    if ((bits & 0xFFFF) > (bits >>> 16 & 0xFFFF)) {
      fourColors(bits, texels);
    } else {
      select(bits, mix(bits, 1, 1), black, texels);
    }
  }

  /** Decodes the colours of BC2 and BC3, which ignore the order of the endpoints. */
  static void fourColors(long bits, int[] texels) {
    select(bits, mix(bits, 2, 1), mix(bits, 1, 2), texels);
  }

  /** Replaces alpha with four bits for each texel. */
  static void explicitAlpha(long bits, int[] texels) {
    for (int i = 0; i < 16; i++) {
      texels[i] = (texels[i] & ~OPAQUE) | ((int) (bits >>> (4 * i) & 15) * 17) << 24;
    }
  }

  /** Replaces one channel, from 0 for red to 3 for alpha, with a BC4 block. */
  static void channel(long bits, int channel, int[] texels) {
    int first = (int) bits & 255;
    int last = (int) bits >>> 8 & 255;
    int steps = first > last ? 7 : 5;
    for (int i = 0; i < 16; i++) {
      int code = (int) (bits >>> (16 + 3 * i)) & 7;
      int value;
      if (code < 2) {
        value = code == 0 ? first : last;
      } else if (code > steps) {
        value = code == 6 ? 0 : 255;
      } else {
        value = ((steps + 1 - code) * first + (code - 1) * last + steps / 2) / steps;
      }
      texels[i] = (texels[i] & ~(255 << (8 * channel))) | value << (8 * channel);
    }
  }

  private static void select(long bits, int third, int fourth, int[] texels) {
    int[] colors = {mix(bits, 1, 0), mix(bits, 0, 1), third, fourth};
    for (int i = 0; i < 16; i++) {
      texels[i] = colors[(int) (bits >>> (32 + 2 * i)) & 3];
    }
  }

  /** Returns a weighted mean of the two RGB565 endpoints. */
  private static int mix(long bits, int firstWeight, int lastWeight) {
    int first = expand((int) bits & 0xFFFF);
    int last = expand((int) bits >>> 16);
    int total = firstWeight + lastWeight;
    int texel = OPAQUE;
    for (int shift = 0; shift < 24; shift += 8) {
      int sum = (first >>> shift & 255) * firstWeight + (last >>> shift & 255) * lastWeight;
      texel |= ((sum + total / 2) / total) << shift;
    }
    return texel;
  }

  private static int expand(int rgb565) {
    int red = rgb565 >>> 11;
    int green = rgb565 >>> 5 & 63;
    int blue = rgb565 & 31;
    return (red << 3 | red >>> 2)
        | (green << 2 | green >>> 4) << 8
        | (blue << 3 | blue >>> 2) << 16;
  }
}
