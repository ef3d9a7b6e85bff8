package dev.meshcache.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Image;
import dev.meshcache.Pixels;
import java.lang.ref.Reference;
import java.nio.IntBuffer;

/**
 * An image on its way to the GPU. Any thread may prepare it. It can be prepared again after its
 * upload, so libGDX restores the texture if the context is lost.
 */
abstract class Levels implements TextureData {
  static Levels of(Image image) {
    Pixels pixels = image.pixels();
    return pixels != null ? new MappedLevels(pixels) : new DecodedLevels(image);
  }

  /** Lets go of what {@link #prepare} made. */
  abstract void discard();

  /** Fills the bound texture from what was prepared. */
  abstract void upload(int target);

  /** Throws, and says how to import the image instead, unless this GPU can take it. */
  void checkGpu() {
    IntBuffer limit = BufferUtils.newIntBuffer(16);
    Gdx.gl.glGetIntegerv(GL20.GL_MAX_TEXTURE_SIZE, limit);
    if (Math.max(getWidth(), getHeight()) > limit.get(0)) {
      throw new GdxRuntimeException(
          "this GPU cannot take a texture of "
              + getWidth()
              + " by "
              + getHeight()
              + ": import with a texture target and withMaxTextureSize("
              + limit.get(0)
              + ")");
    }
  }

  @Override
  public final void consumeCustomData(int target) {
    Gdx.gl.glPixelStorei(GL20.GL_UNPACK_ALIGNMENT, 1);
    try {
      upload(target);
    } finally {
      discard();
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public final TextureDataType getType() {
    return TextureDataType.Custom;
  }

  @Override
  public final Pixmap consumePixmap() {
    throw new GdxRuntimeException("the texture of a cached model has no pixmap");
  }

  @Override
  public final boolean disposePixmap() {
    return false;
  }

  @Override
  public final Pixmap.Format getFormat() {
    return Pixmap.Format.RGBA8888;
  }

  @Override
  public final boolean useMipMaps() {
    return true;
  }

  @Override
  public final boolean isManaged() {
    return true;
  }
}
