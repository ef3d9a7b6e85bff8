package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_CLAMP_TO_EDGE;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINEAR_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINEAR_MIPMAP_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_MIRRORED_REPEAT;
import static org.lwjgl.opengl.GL33C.GL_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_NEAREST_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_NEAREST_MIPMAP_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_REPEAT;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAG_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_S;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_T;
import static org.lwjgl.opengl.GL33C.glBindSampler;
import static org.lwjgl.opengl.GL33C.glDeleteSamplers;
import static org.lwjgl.opengl.GL33C.glGenSamplers;
import static org.lwjgl.opengl.GL33C.glSamplerParameteri;

import dev.meshcache.Sampler;

/** Filters and wrap modes, apart from the image, so that one upload serves any number of them. */
final class GpuSampler {
  private final int name = glGenSamplers();

  GpuSampler(Sampler sampler) {
    glSamplerParameteri(
        name, GL_TEXTURE_MAG_FILTER, sampler.magFilter() == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, minFilter(sampler.minFilter()));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrap(sampler.wrapS()));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrap(sampler.wrapT()));
  }

  /** Returns a number that equal samplers share. Each of OpenGL's constants fits in 16 bits. */
  static long id(Sampler sampler) {
    return (long) sampler.magFilter() << 48
        | (long) sampler.minFilter() << 32
        | (long) sampler.wrapS() << 16
        | sampler.wrapT();
  }

  void bind(int unit) {
    glBindSampler(unit, name);
  }

  void delete() {
    glDeleteSamplers(name);
  }

  private static int minFilter(int given) {
    return switch (given) {
      case GL_NEAREST,
          GL_LINEAR,
          GL_NEAREST_MIPMAP_NEAREST,
          GL_LINEAR_MIPMAP_NEAREST,
          GL_NEAREST_MIPMAP_LINEAR ->
          given;
      default -> GL_LINEAR_MIPMAP_LINEAR;
    };
  }

  private static int wrap(int given) {
    return given == GL_CLAMP_TO_EDGE || given == GL_MIRRORED_REPEAT ? given : GL_REPEAT;
  }
}
