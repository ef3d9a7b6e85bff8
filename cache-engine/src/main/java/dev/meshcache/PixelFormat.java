package dev.meshcache;

/**
 * How texels are laid out for the GPU. A level is rows of blocks from the top, without padding; a
 * size that is no multiple of the block's is rounded up. Later releases may add constants.
 */
public enum PixelFormat {
  // The position of each constant is its number in a store.

  /** Red, green, blue and alpha, a byte each. */
  RGBA8(1, 4, 0x8058, 0x8C43, 37, 43),
  /** BC1, also called DXT1, without alpha. */
  BC1(4, 8, 0x83F0, 0x8C4C, 131, 132),
  /** BC1 with one bit of alpha. It is only passed on from a DDS or KTX2 file. */
  BC1_ALPHA(4, 8, 0x83F1, 0x8C4D, 133, 134),
  /** BC3, also called DXT5. */
  BC3(4, 16, 0x83F3, 0x8C4F, 137, 138),
  /** BC7, also called BPTC. */
  BC7(4, 16, 0x8E8C, 0x8E8D, 145, 146),
  /** ASTC of low dynamic range, in blocks of 4 by 4. */
  ASTC_4X4(4, 16, 0x93B0, 0x93D0, 157, 158);

  private final int blockSide;
  private final int blockBytes;
  private final int gl;
  private final int glSrgb;
  private final int vk;
  private final int vkSrgb;

  PixelFormat(int blockSide, int blockBytes, int gl, int glSrgb, int vk, int vkSrgb) {
    this.blockSide = blockSide;
    this.blockBytes = blockBytes;
    this.gl = gl;
    this.glSrgb = glSrgb;
    this.vk = vk;
    this.vkSrgb = vkSrgb;
  }

  /** Returns OpenGL's internal format, such as {@code GL_SRGB8_ALPHA8}. */
  public int glInternalFormat(boolean srgb) {
    return srgb ? glSrgb : gl;
  }

  /** Returns Vulkan's {@code VkFormat}. */
  public int vkFormat(boolean srgb) {
    return srgb ? vkSrgb : vk;
  }

  /** Returns whether a block holds several texels, and so needs {@code glCompressedTexImage2D}. */
  public boolean isCompressed() {
    return blockSide > 1;
  }

  /** Returns the width of a block in texels. */
  public int blockWidth() {
    return blockSide;
  }

  /** Returns the height of a block in texels. */
  public int blockHeight() {
    return blockSide;
  }

  /** Returns the size of a block. */
  public int blockBytes() {
    return blockBytes;
  }

  /** Returns the size of one level of this many texels. */
  public long byteSize(int width, int height) {
    long across = (width + blockSide - 1L) / blockSide;
    long down = (height + blockSide - 1L) / blockSide;
    return across * down * blockBytes;
  }
}
