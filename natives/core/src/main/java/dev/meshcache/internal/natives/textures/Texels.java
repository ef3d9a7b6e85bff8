package dev.meshcache.internal.natives.textures;

/**
 * A rectangle of RGBA8 in native memory, which its owner keeps allocated.
 *
 * @param stride the bytes from one row to the next
 */
public record Texels(long address, int width, int height, int stride) {
  /** Returns a rectangle within this one, cut off at the right and bottom edges. */
  public Texels part(int x, int y, int maxWidth, int maxHeight) {
    return new Texels(
        row(y) + 4L * x, Math.min(maxWidth, width - x), Math.min(maxHeight, height - y), stride);
  }

  /** Returns the address of a row. */
  public long row(int y) {
    return address + (long) y * stride;
  }
}
