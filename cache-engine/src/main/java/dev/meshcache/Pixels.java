package dev.meshcache;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.PixelsItem;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.LooseEntry;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * An image ready for the GPU: its mip levels, largest first, with rows from the top. Each level is
 * half the size of the one before, rounded down and at least 1. The last is 1 by 1, unless a DDS or
 * KTX2 file was passed on with fewer levels.
 *
 * <pre>{@code
 * int format = pixels.format().glInternalFormat(pixels.srgb());
 * for (int i = 0; i < pixels.levelCount(); i++) {
 *   glCompressedTexImage2D(
 *       GL_TEXTURE_2D, i, format, pixels.levelWidth(i), pixels.levelHeight(i), 0, pixels.level(i));
 * }
 * }</pre>
 *
 * <p>Buffers are direct and read-only, and point into the store's files. Levels that were stored
 * with {@link Compression#ALL} are decoded into {@link DecodedMemory} when first asked for. A
 * method that takes a level throws {@link IndexOutOfBoundsException} if there is no such level.
 */
public final class Pixels {
  private final Entry entry;
  private final PixelsItem item;
  private final PixelFormat format;
  // Where each level starts, and then where the last one ends.
  private final int[] offsets;

  Pixels(Entry entry) {
    this.entry = entry;
    this.item = PixelsItem.read(new Document(entry, ModelInternals.TRANSLATOR));
    this.format = PixelFormat.values()[item.format()];
    int fullChain = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width(), height()));
    if (width() < 1 || height() < 1 || levelCount() < 1 || levelCount() > fullChain) {
      throw new IllegalArgumentException("a texture cannot be " + this);
    }
    offsets = new int[levelCount() + 1];
    for (int i = 0; i < levelCount(); i++) {
      offsets[i + 1] =
          Math.addExact(
              offsets[i], Math.toIntExact(format.byteSize(levelWidth(i), levelHeight(i))));
    }
    if (offsets[levelCount()] != byteSize()) {
      throw new IllegalArgumentException(byteSize() + " bytes are not a texture of " + this);
    }
  }

  /** Returns how the texels are laid out. */
  public PixelFormat format() {
    return format;
  }

  /** Returns whether the colours are sRGB, as a base colour's are. Data and normals are linear. */
  public boolean srgb() {
    return item.srgb();
  }

  /** Returns the width of level 0, which a size limit makes less than the image's. */
  public int width() {
    return item.width();
  }

  /** Returns the height of level 0. */
  public int height() {
    return item.height();
  }

  /** Returns the number of levels, at least 1. */
  public int levelCount() {
    return item.levelCount();
  }

  /** Returns a level's width in texels. */
  public int levelWidth(int level) {
    return Math.max(1, width() >> Objects.checkIndex(level, levelCount()));
  }

  /** Returns a level's height in texels. */
  public int levelHeight(int level) {
    return Math.max(1, height() >> Objects.checkIndex(level, levelCount()));
  }

  /** Returns a new view of a level's bytes. Allocates the view, and copies nothing. */
  public ByteBuffer level(int level) {
    int size = levelBytes(level);
    return item.record().view(offsets[level], size);
  }

  /**
   * Returns a new view of all levels, one after another with nothing between them, as a staging
   * buffer or jMonkeyEngine wants them. It starts on a 64-byte boundary.
   */
  public ByteBuffer levels() {
    return item.record().view();
  }

  /**
   * Copies a level to {@code offset} in the target, whose position stays. Allocates nothing unless
   * the levels must be decoded.
   *
   * @throws IndexOutOfBoundsException if it does not fit; nothing is written then
   */
  public void copyLevelTo(int level, ByteBuffer target, int offset) {
    int size = levelBytes(level);
    item.record().copyTo(offsets[level], size, target, offset);
  }

  /** Returns the size of all levels, which is what they take on the GPU. */
  public int byteSize() {
    return item.record().length();
  }

  /**
   * Returns a 64-bit hash of the levels, their format, colour space and size, so that an engine can
   * upload equal textures once.
   */
  public long contentId() {
    long kind =
        ContentHash.combine(item.record().contentId(), item.format() * 2L + (srgb() ? 1 : 0));
    return ContentHash.combine(kind, (long) width() << Integer.SIZE | height());
  }

  @Override
  public String toString() {
    return width()
        + " by "
        + height()
        + ", "
        + format
        + (srgb() ? " sRGB, " : ", ")
        + levelCount()
        + " levels";
  }

  private int levelBytes(int level) {
    return offsets[Objects.checkIndex(level, levelCount()) + 1] - offsets[level];
  }

  Entry entry() {
    return entry;
  }

  PixelsItem item() {
    return item;
  }

  /** Returns the link to these levels, which are encoded anew if they are stored the other way. */
  Link link(boolean compressed) {
    PixelsItem wanted = item.withCompressed(compressed);
    return Link.to(
        wanted.key(),
        compressed == item.compressed() ? entry : LooseEntry.copyOf(wanted.toEntry()));
  }
}
