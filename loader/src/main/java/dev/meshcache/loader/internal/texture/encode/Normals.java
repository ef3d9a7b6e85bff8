package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.loader.internal.texture.decode.RgbaImage;
import java.nio.IntBuffer;
import java.util.function.Consumer;

/** Keeps the vectors of a normal map at unit length. A byte b stands for b / 127.5 - 1. */
final class Normals {
  private static final float HALF = 127.5f;
  private static final int ALPHA = 0xFF000000;
  private static final int STRAIGHT_UP = 0xFF8080;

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
      float x = (texel & 0xFF) - HALF;
      float y = (texel >> 8 & 0xFF) - HALF;
      float z = (texel >> 16 & 0xFF) - HALF;
      float squared = x * x + y * y + z * z;
      float scale = HALF / (float) Math.sqrt(squared);
      // Where opposite vectors have cancelled, what is left is rounding.
      int vector =
          squared < 1
              ? STRAIGHT_UP
              : toByte(x * scale) | toByte(y * scale) << 8 | toByte(z * scale) << 16;
      row[i] = (texel & ALPHA) | vector;
    }
  }

  private static void addZ(int[] row) {
    for (int i = 0; i < row.length; i++) {
      float x = (row[i] & 0xFF) - HALF;
      float y = (row[i] >> 8 & 0xFF) - HALF;
      float z = (float) Math.sqrt(Math.max(0, HALF * HALF - x * x - y * y));
      row[i] = (row[i] & 0xFF00FFFF) | toByte(z) << 16;
    }
  }

  private static int toByte(float component) {
    return (int) (component + 128);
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
