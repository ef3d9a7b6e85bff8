package dev.meshcache.loader.internal.texture.encode;

/** The formats that a texture may get. The public {@code TextureTarget} describes each. */
public enum FormatFamily {
  RGBA8,
  BC,
  BC7,
  ASTC
}
