package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.nio.IntBuffer;

/** Four characters of "rgba01", which say where red, green, blue and alpha come from. */
final class Swizzle {
  static final String NONE = "rgba";

  private static final String SOURCES = "rgba01";

  private Swizzle() {}

  static boolean isValid(String swizzle) {
    return swizzle.length() == 4 && swizzle.chars().allMatch(c -> SOURCES.indexOf(c) >= 0);
  }

  /** Returns the one swizzle that does {@code first} and then {@code second}. */
  static String combine(String first, String second) {
    StringBuilder both = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      both.append((first + "01").charAt(SOURCES.indexOf(second.charAt(i))));
    }
    return both.toString();
  }

  static void apply(String swizzle, RgbaImage image) {
    int[] shifts = swizzle.chars().map(c -> 8 * SOURCES.indexOf(c)).toArray();
    IntBuffer texels = image.ints();
    for (int i = 0; i < texels.limit(); i++) {
      // A byte for each of the six sources.
      long sources = 0xFF00_00000000L | Integer.toUnsignedLong(texels.get(i));
      int texel = 0;
      for (int channel = 0; channel < 4; channel++) {
        texel |= ((int) (sources >>> shifts[channel]) & 0xFF) << (8 * channel);
      }
      texels.put(i, texel);
    }
  }
}
