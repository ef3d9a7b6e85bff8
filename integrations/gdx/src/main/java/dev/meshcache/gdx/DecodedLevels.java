package dev.meshcache.gdx;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.glutils.MipMapGenerator;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Image;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An image file, which libGDX decodes and makes mipmaps of. */
final class DecodedLevels extends Levels {
  // A manager does not always say that it has dropped a load, and a pixmap is native memory.
  private static final Cleaner CLEANER = Cleaner.create();

  private record Decoded(Pixmap pixmap, Cleaner.Cleanable memory) {}

  private final Image image;
  private @Nullable Decoded decoded;
  private int width;
  private int height;

  DecodedLevels(Image image) {
    this.image = image;
  }

  @Override
  public boolean isPrepared() {
    return decoded != null;
  }

  @Override
  public void prepare() {
    discard();
    Pixmap pixmap = withColor(decode());
    decoded = new Decoded(pixmap, CLEANER.register(this, pixmap::dispose));
    width = pixmap.getWidth();
    height = pixmap.getHeight();
  }

  private Pixmap decode() {
    byte[] bytes = new byte[image.byteSize()];
    image.bytes().get(bytes);
    try {
      return new Pixmap(bytes, 0, bytes.length);
    } catch (GdxRuntimeException e) {
      throw new GdxRuntimeException(
          "libGDX cannot decode it. With a texture target, the import reads WebP and KTX2 too", e);
    }
  }

  /** libGDX takes a grey image for alpha, and OpenGL 3 has neither of its formats for grey. */
  private static Pixmap withColor(Pixmap decoded) {
    boolean alpha = decoded.getFormat() == Pixmap.Format.LuminanceAlpha;
    if (!alpha && decoded.getFormat() != Pixmap.Format.Alpha) {
      return decoded;
    }
    try {
      Pixmap colored = new Pixmap(decoded.getWidth(), decoded.getHeight(), Pixmap.Format.RGBA8888);
      ByteBuffer from = decoded.getPixels().duplicate();
      ByteBuffer to = colored.getPixels().duplicate();
      while (to.hasRemaining()) {
        byte grey = from.get();
        to.put(grey).put(grey).put(grey).put(alpha ? from.get() : -1);
      }
      return colored;
    } finally {
      decoded.dispose();
    }
  }

  @Override
  void discard() {
    if (decoded != null) {
      decoded.memory().clean();
      decoded = null;
    }
  }

  @Override
  void upload(int target) {
    MipMapGenerator.generateMipMap(target, requireNonNull(decoded).pixmap(), width, height);
  }

  @Override
  public int getWidth() {
    return width;
  }

  @Override
  public int getHeight() {
    return height;
  }
}
