package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.IntBuffer;

/**
 * Gives fully transparent texels the colour of the visible ones nearby. A GPU filters colour
 * without regard to alpha, so whatever lies there, mostly black, would show as a fringe.
 */
final class ColorBleed {
  private static final int RGB = 0xFFFFFF;

  private ColorBleed() {}

  /**
   * A texel takes the mean of its visible neighbours, or else the colour of the next smaller level,
   * which has been treated already. Neighbours wrap round, as a repeating sampler's do. Strips do
   * not disturb each other, since no texel that is changed is one that counts.
   */
  static void apply(RgbaImage image, RgbaImage smaller) {
    Strips.forEach(
        image,
        (top, rows) -> {
          IntBuffer texels = image.ints();
          IntBuffer smallerTexels = smaller.ints();
          int width = image.width();
          int[][] around = new int[3][width + 2];
          int[] fallback = new int[smaller.width()];
          for (int y = top; y < top + rows; y++) {
            for (int i = 0; i < 3; i++) {
              texels.get(Math.floorMod(y + i - 1, image.height()) * width, around[i], 1, width);
              around[i][0] = around[i][width];
              around[i][width + 1] = around[i][1];
            }
            smallerTexels.get(Math.min(y / 2, smaller.height() - 1) * fallback.length, fallback);
            fillRow(around, fallback);
            texels.put(y * width, around[1], 1, width);
          }
        });
  }

  private static void fillRow(int[][] around, int[] fallback) {
    int[] above = around[0];
    int[] row = around[1];
    int[] below = around[2];
    for (int x = 1; x < row.length - 1; x++) {
      if (row[x] >>> 24 == 0) {
        int any =
            above[x - 1]
                | above[x]
                | above[x + 1]
                | row[x - 1]
                | row[x + 1]
                | below[x - 1]
                | below[x]
                | below[x + 1];
        row[x] =
            any >>> 24 == 0
                ? fallback[Math.min((x - 1) / 2, fallback.length - 1)] & RGB
                : mean(around, x);
      }
    }
  }

  private static int mean(int[][] around, int middle) {
    int red = 0;
    int green = 0;
    int blue = 0;
    int weight = 0;
    for (int[] row : around) {
      for (int x = middle - 1; x <= middle + 1; x++) {
        int alpha = row[x] >>> 24;
        red += alpha * (row[x] & 0xFF);
        green += alpha * (row[x] >> 8 & 0xFF);
        blue += alpha * (row[x] >> 16 & 0xFF);
        weight += alpha;
      }
    }
    return (red / weight) | (green / weight) << 8 | (blue / weight) << 16;
  }
}
