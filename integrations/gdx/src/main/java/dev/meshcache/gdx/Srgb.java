package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.Color;

/** glTF's colours are linear, but libGDX shows what it is given, and reads textures undecoded. */
final class Srgb {
  private Srgb() {}

  static float encode(float linear) {
    if (linear >= 1) {
      return 1;
    }
    return linear <= 0.0031308f
        ? 12.92f * Math.max(linear, 0)
        : (float) (1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
  }

  static Color color(float red, float green, float blue) {
    return new Color(encode(red), encode(green), encode(blue), 1);
  }
}
