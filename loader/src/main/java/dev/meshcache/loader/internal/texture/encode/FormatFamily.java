package dev.meshcache.loader.internal.texture.encode;

import dev.meshcache.PixelFormat;

/** The formats that a texture may get. The public {@code TextureTarget} describes each. */
public enum FormatFamily {
  RGBA8,
  BC,
  BC7,
  ASTC;

  /** Returns the format to encode in, given whether there is alpha that a material would miss. */
  public PixelFormat format(boolean hasAlpha) {
    return switch (this) {
      case RGBA8 -> PixelFormat.RGBA8;
      case BC -> hasAlpha ? PixelFormat.BC3 : PixelFormat.BC1;
      case BC7 -> PixelFormat.BC7;
      case ASTC -> PixelFormat.ASTC_4X4;
    };
  }
}
