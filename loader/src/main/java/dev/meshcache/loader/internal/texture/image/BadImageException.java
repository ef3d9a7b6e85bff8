package dev.meshcache.loader.internal.texture.image;

/** An image is broken or unsupported. The message is a phrase that follows the image's name. */
public final class BadImageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadImageException(String phrase) {
    super(phrase);
  }

  /** For a file that breaks the rules of its kind, such as "PNG". */
  public static BadImageException damaged(String kind, String cause) {
    return new BadImageException("is a damaged " + kind + " file: " + cause);
  }

  /** For a sound file that nothing here decodes. */
  public static BadImageException unsupported(String kind, String trait) {
    return new BadImageException(
        "is a " + kind + " file with " + trait + ", which is not supported");
  }

  /** Throws unless a file of {@code size} bytes reaches {@code end}. */
  public static void checkEnd(String kind, String part, long end, int size) {
    if (end < 0 || end > size) {
      throw new BadImageException(
          "is a %s file that is cut short: it has %d bytes, but needs %s for %s"
              .formatted(kind, size, Long.toUnsignedString(end), part));
    }
  }
}
