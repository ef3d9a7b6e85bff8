package dev.meshcache.loader;

/**
 * What an import makes of a model's images. With any but {@link #SOURCE}, each gets {@code
 * Image.pixels()} with mipmaps, and its file's bytes are not stored.
 */
public enum TextureTarget {
  /** Nothing: the PNG, JPEG or other file is stored as it is, for the engine to decode. */
  SOURCE,
  /** Four bytes a texel. Exact, and every GPU has it. */
  RGBA8,
  /** BC1, or BC3 where alpha is used: half a byte or one byte a texel. For desktop GPUs. */
  BC,
  /** BC7: one byte a texel. Closer to the source than {@link #BC}, and slower to import. */
  BC7,
  /** ASTC in blocks of 4 by 4: one byte a texel. For mobile and Apple GPUs. */
  ASTC
}
