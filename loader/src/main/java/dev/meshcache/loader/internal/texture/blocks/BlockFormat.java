package dev.meshcache.loader.internal.texture.blocks;

/** The formats that {@link BlockDecoder} reads. All are unsigned, in blocks of 4 by 4 texels. */
public enum BlockFormat {
  BC1(8),
  BC1_ALPHA(8),
  BC2(16),
  BC3(16),
  /** Red alone. As on a GPU, green and blue are 0. */
  BC4(8),
  /** Red and green. As on a GPU, blue is 0. */
  BC5(16),
  BC7(16);

  private final int blockBytes;

  BlockFormat(int blockBytes) {
    this.blockBytes = blockBytes;
  }

  public int blockBytes() {
    return blockBytes;
  }

  /** Returns the size of one level of this many texels. */
  public long byteSize(int width, int height) {
    return ((width + 3L) / 4) * ((height + 3L) / 4) * blockBytes;
  }
}
