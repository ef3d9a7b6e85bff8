package dev.meshcache.loader.internal.texture.encode;

/**
 * What a material reads from an image, which decides how it is filtered and encoded.
 *
 * @param cutoff with {@link Alpha#MASK}, the least alpha from 0 to 255 that is visible; otherwise 0
 */
public record TextureUse(Content content, Alpha alpha, int cutoff) {
  /** What red, green and blue hold. */
  public enum Content {
    /** Colour in sRGB. */
    COLOR,
    /** Numbers, such as roughness. */
    DATA,
    /** A unit vector. */
    NORMAL
  }

  /** What alpha holds. */
  public enum Alpha {
    /** Nothing that the material reads. */
    UNUSED,
    /** A number that has nothing to do with the other channels. */
    DATA,
    /** Opacity. */
    BLEND,
    /** Opacity that is compared with a cutoff. */
    MASK
  }

  public TextureUse(Content content, Alpha alpha) {
    this(content, alpha, 0);
  }
}
