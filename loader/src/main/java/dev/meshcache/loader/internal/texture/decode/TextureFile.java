package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.loader.internal.texture.image.NativeBytes;
import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The levels of the first image in a KTX2 or DDS file. It reads the file's buffer when asked.
 *
 * @param orientation as KTXorientation: the directions in which a row, and then the rows, run
 * @param warnings phrases that follow the image's name
 */
public record TextureFile(
    StoredFormat format,
    int width,
    int height,
    int levelCount,
    IntFunction<NativeBytes> reader,
    String swizzle,
    String orientation,
    List<String> warnings) {
  static final String RIGHT_AND_DOWN = "rd";
  static final String PREMULTIPLIED =
      "has premultiplied alpha, which glTF does not allow; it is used as it is";

  /** Returns the number of levels from this size down to 1 by 1. */
  public static int fullChain(int width, int height) {
    return 32 - Integer.numberOfLeadingZeros(Math.max(width, height));
  }

  /** Returns the length of one side at a level, as OpenGL has it. */
  public static int side(int base, int level) {
    return Math.max(1, base >> level);
  }

  /** Returns the warning for a file of several images, or none. */
  static List<String> shapeWarning(long layers, boolean cube, long depth) {
    String shape;
    if (layers > 1) {
      shape = "an array of " + layers + " layers";
    } else if (cube) {
      shape = "a cube map of 6 faces";
    } else if (depth > 1) {
      shape = "a volume of " + depth + " slices";
    } else {
      return List.of();
    }
    return List.of("is " + shape + ", which glTF does not allow; the first is used");
  }

  /** Returns a level in its own format, for the caller to close. */
  public NativeBytes read(int level) {
    return reader.apply(level);
  }

  /** Returns a level with its rows from the top, and each channel in its place. */
  public RgbaImage decode(int level) {
    try (NativeBytes stored = read(level)) {
      return RgbaImage.filled(
          side(width, level),
          side(height, level),
          image -> {
            format.decode(stored.buffer(), image);
            if (!channels().equals(Swizzle.NONE)) {
              Swizzle.apply(channels(), image);
            }
            if (orientation.startsWith("l")) {
              image.flipLeftToRight();
            }
            if (orientation.startsWith("u", 1)) {
              image.flipTopToBottom();
            }
          });
    }
  }

  /** Returns whether a GPU would show the stored levels as {@link #decode} does. */
  public boolean isUsableAsStored() {
    return channels().equals(Swizzle.NONE)
        && !orientation.startsWith("l")
        && !orientation.startsWith("u", 1);
  }

  /** Returns whether red and green are stored without blue, as in some normal maps. */
  public boolean lacksBlue() {
    return Character.isLetter(channels().charAt(1)) && Character.isDigit(channels().charAt(2));
  }

  private String channels() {
    return Swizzle.combine(format.channels(), swizzle);
  }
}
