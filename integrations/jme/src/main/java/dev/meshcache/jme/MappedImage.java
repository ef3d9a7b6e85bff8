package dev.meshcache.jme;

import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import dev.meshcache.Pixels;

/**
 * An image that the engine uploads straight from the mapping. Saved {@code .j3o} files name this
 * class, so it keeps its name.
 */
final class MappedImage extends Image {
  /** For the engine's importers. */
  MappedImage() {}

  MappedImage(Pixels pixels, Format format, ColorSpace space) {
    super(format, pixels.width(), pixels.height(), pixels.levels(), levelSizes(pixels), space);
  }

  /** The engine would free the buffer, and so unmap a whole segment under every model in it. */
  @Override
  protected void deleteNativeBuffers() {}

  private static int[] levelSizes(Pixels pixels) {
    int[] sizes = new int[pixels.levelCount()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = (int) pixels.format().byteSize(pixels.levelWidth(i), pixels.levelHeight(i));
    }
    return sizes;
  }
}
