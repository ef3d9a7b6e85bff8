package dev.meshcache.examples;

import dev.meshcache.loader.TextureTarget;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLCapabilities;

/** Which texture targets the current context can sample. */
final class GpuFormats {
  private GpuFormats() {}

  /** Throws {@link IllegalStateException}, naming the targets that would do, if this one won't. */
  static void require(TextureTarget target) {
    String missing = missing(target);
    if (missing != null) {
      throw new IllegalStateException(
          "this GPU lacks "
              + missing
              + ": use --textures "
              + Stream.of(
                      TextureTarget.BC, TextureTarget.BC7, TextureTarget.ASTC, TextureTarget.RGBA8)
                  .filter(other -> missing(other) == null)
                  .map(other -> other.name().toLowerCase(Locale.ROOT))
                  .collect(Collectors.joining(" or ")));
    }
  }

  private static @Nullable String missing(TextureTarget target) {
    GLCapabilities gpu = GL.getCapabilities();
    return switch (target) {
      case SOURCE, RGBA8 -> null;
      case BC ->
          gpu.GL_EXT_texture_compression_s3tc
              ? null
              : "BC1 and BC3 (GL_EXT_texture_compression_s3tc)";
      case BC7 ->
          gpu.OpenGL42 || gpu.GL_ARB_texture_compression_bptc
              ? null
              : "BC7 (GL_ARB_texture_compression_bptc)";
      case ASTC ->
          gpu.GL_KHR_texture_compression_astc_ldr
              ? null
              : "ASTC (GL_KHR_texture_compression_astc_ldr)";
    };
  }
}
