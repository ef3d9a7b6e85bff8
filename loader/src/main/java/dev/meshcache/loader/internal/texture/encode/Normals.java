package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/** Keeps the vectors of a normal map at unit length. A byte b stands for b / 127.5 - 1. */
final class Normals {
  private static final float HALF = 127.5f;
  private static final int ALPHA = 0xFF000000;
  private static final int STRAIGHT_UP = 0xFF8080;

  private static final int FRACTION_BITS = 16;
  // Twice a component is odd, so the sum of three such squares is 8 i + 3. This is 127.5 over its
  // root.
  private static final int[] SCALES = new int[3 * 255 * 255 / 8 + 1];

  static {
    Arrays.setAll(SCALES, i -> (int) (HALF * (1 << FRACTION_BITS) / Math.sqrt(8 * i + 3)));
  }

  private Normals() {}

  static void normalize(RgbaImage image) {
    forEachRow(image, Normals::normalize);
  }

  /** Computes blue from red and green. */
  static void addZ(RgbaImage image) {
    forEachRow(image, Normals::addZ);
  }

  private static void normalize(int[] row) {
    for (int i = 0; i < row.length; i++) {
      int texel = row[i];
      int x = 2 * (texel & 0xFF) - 255;
      int y = 2 * (texel >> 8 & 0xFF) - 255;
      int z = 2 * (texel >> 16 & 0xFF) - 255;
      int length = (x * x + y * y + z * z) >> 3;
      int scale = SCALES[length];
      int unit =
          (((x * scale) >> FRACTION_BITS) + 128)
              | (((y * scale) >> FRACTION_BITS) + 128) << 8
              | (((z * scale) >> FRACTION_BITS) + 128) << 16;
      // Where opposite vectors have cancelled, what is left is rounding.
      int vector = length == 0 ? STRAIGHT_UP : unit;
      row[i] = (texel & ALPHA) | vector;
    }
  }

  private static void addZ(int[] row) {
    for (int i = 0; i < row.length; i++) {
      float x = (row[i] & 0xFF) - HALF;
      float y = (row[i] >> 8 & 0xFF) - HALF;
      float z = (float) Math.sqrt(Math.max(0, HALF * HALF - x * x - y * y));
      row[i] = (row[i] & 0xFF00FFFF) | (int) (z + 128) << 16;
    }
  }

  private static void forEachRow(RgbaImage image, Consumer<int[]> change) {
    Strips.forEach(
        image,
        (top, rows) -> {
          IntBuffer texels = image.ints();
          int[] row = new int[image.width()];
          for (int y = top; y < top + rows; y++) {
            texels.get(y * row.length, row);
            change.accept(row);
            texels.put(y * row.length, row);
          }
        });
  }
}
