package dev.meshcache.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Cached levels, which go to the GPU straight from the store's mapping. */
final class MappedLevels extends Levels {
  private final Pixels pixels;
  private final List<ByteBuffer> views = new ArrayList<>();

  MappedLevels(Pixels pixels) {
    this.pixels = pixels;
  }

  @Override
  public boolean isPrepared() {
    return !views.isEmpty();
  }

  /** Decodes compressed levels and reads in mapped ones, so that the upload waits for neither. */
  @Override
  public void prepare() {
    discard();
    for (int level = 0; level < pixels.levelCount(); level++) {
      ByteBuffer view = pixels.level(level);
      views.add(view instanceof MappedByteBuffer mapped ? mapped.load() : view);
    }
  }

  @Override
  void discard() {
    views.clear();
  }

  @Override
  void checkGpu() {
    super.checkGpu();
    if (!gpuHas(pixels.format())) {
      throw new GdxRuntimeException(
          "this GPU lacks the texture format "
              + pixels.format()
              + ": import with TextureTarget."
              + (gpuHas(PixelFormat.BC1) ? "BC or " : "")
              + (gpuHas(PixelFormat.BC7) ? "BC7 or " : "")
              + "RGBA8");
    }
  }

  private static boolean gpuHas(PixelFormat format) {
    return switch (format) {
      case RGBA8 -> true;
      case BC1, BC1_ALPHA, BC3 -> gpuHas("EXT_texture_compression_s3tc");
      case BC7 -> gpuHas("ARB_texture_compression_bptc") || gpuHas("EXT_texture_compression_bptc");
      case ASTC_4X4 -> gpuHas("KHR_texture_compression_astc_ldr");
    };
  }

  private static boolean gpuHas(String extension) {
    return Gdx.graphics.supportsExtension("GL_" + extension);
  }

  @Override
  void upload(int target) {
    // libGDX shades in sRGB, so the GPU must not decode it.
    int format = pixels.format().glInternalFormat(false);
    for (int level = 0; level < views.size(); level++) {
      ByteBuffer view = views.get(level);
      int width = pixels.levelWidth(level);
      int height = pixels.levelHeight(level);
      if (pixels.format().isCompressed()) {
        Gdx.gl.glCompressedTexImage2D(
            target, level, format, width, height, 0, view.remaining(), view);
      } else {
        int rgba = GL20.GL_RGBA;
        Gdx.gl.glTexImage2D(
            target, level, rgba, width, height, 0, rgba, GL20.GL_UNSIGNED_BYTE, view);
      }
    }
    int last = views.size() - 1;
    if (pixels.levelWidth(last) > 1 || pixels.levelHeight(last) > 1) {
      // A short chain would be sampled as black.
      Gdx.gl.glTexParameteri(target, GL30.GL_TEXTURE_MAX_LEVEL, last);
    }
  }

  @Override
  public int getWidth() {
    return pixels.width();
  }

  @Override
  public int getHeight() {
    return pixels.height();
  }
}
