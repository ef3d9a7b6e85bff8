package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_MAX_TEXTURE_SIZE;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAX_LEVEL;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glCompressedTexImage2D;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.stb.STBImage.stbi_image_free;
import static org.lwjgl.stb.STBImage.stbi_load_from_memory;

import dev.meshcache.Image;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** An image on the GPU, with its mipmaps. One that is missing or cannot be decoded is empty. */
final class GpuTexture {
  private final int name = glGenTextures();
  private long byteSize;

  /** {@code srgb} says how to read a source file. Pixels know that themselves. */
  GpuTexture(Image image, boolean srgb) {
    bind();
    Pixels pixels = image.pixels();
    if (pixels != null) {
      upload(pixels);
    } else if (image.byteSize() > 0) {
      decode(image, srgb);
    }
  }

  /** Returns the size of all levels: 0 if the texture is empty. */
  long byteSize() {
    return byteSize;
  }

  void bind() {
    glBindTexture(GL_TEXTURE_2D, name);
  }

  void delete() {
    glDeleteTextures(name);
  }

  private void upload(Pixels pixels) {
    for (int level = 0; level < pixels.levelCount(); level++) {
      // The driver reads the mapped file itself: nothing is decoded or copied on the way.
      uploadLevel(
          pixels.format(),
          pixels.srgb(),
          level,
          pixels.levelWidth(level),
          pixels.levelHeight(level),
          pixels.level(level));
    }
    // A KTX2 or DDS file's own chain may end early, which would leave the texture incomplete.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, pixels.levelCount() - 1);
  }

  private void decode(Image image, boolean srgb) {
    int[] width = {0};
    int[] height = {0};
    ByteBuffer decoded;
    try {
      decoded = stbi_load_from_memory(image.bytes(), width, height, new int[1], 4);
    } finally {
      Reference.reachabilityFence(image);
    }
    if (decoded == null) {
      System.err.println(
          "stb_image cannot decode an image of the type "
              + image.mimeType().replaceAll("\\p{C}", "?")
              + "; try --textures");
      return;
    }
    try {
      uploadLevel(PixelFormat.RGBA8, srgb, 0, width[0], height[0], decoded);
    } finally {
      stbi_image_free(decoded);
    }
    glGenerateMipmap(GL_TEXTURE_2D);
    for (int level = 1; (width[0] | height[0]) >> level > 0; level++) {
      byteSize +=
          PixelFormat.RGBA8.byteSize(
              Math.max(1, width[0] >> level), Math.max(1, height[0] >> level));
    }
  }

  private void uploadLevel(
      PixelFormat format, boolean srgb, int level, int width, int height, ByteBuffer texels) {
    int most = glGetInteger(GL_MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > most) {
      throw new IllegalStateException(
          "this GPU cannot take a texture of %d by %d: use --textures with --max-texture-size %d"
              .formatted(width, height, most));
    }
    int internal = format.glInternalFormat(srgb);
    try {
      if (format.isCompressed()) {
        glCompressedTexImage2D(GL_TEXTURE_2D, level, internal, width, height, 0, texels);
      } else {
        glTexImage2D(
            GL_TEXTURE_2D, level, internal, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
      }
    } finally {
      // LWJGL passes on only the address, which is good while the buffer is reachable.
      Reference.reachabilityFence(texels);
    }
    byteSize += texels.remaining();
  }
}
