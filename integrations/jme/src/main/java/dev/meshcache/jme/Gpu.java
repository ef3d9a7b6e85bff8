package dev.meshcache.jme;

import com.jme3.asset.AssetLoadException;
import com.jme3.renderer.Caps;
import com.jme3.renderer.Limits;
import com.jme3.renderer.Renderer;
import com.jme3.texture.Image.Format;
import com.jme3.texture.image.ColorSpace;
import dev.meshcache.Pixels;
import dev.meshcache.loader.TextureTarget;
import java.util.Set;

/** What a renderer can sample, copied so that loading threads need not ask it. */
record Gpu(boolean bc, boolean bc7, int maxTextureSize, boolean gammaCorrection) {
  /** Stands for a renderer that was not given. The engine checks formats again at the upload. */
  static final Gpu UNKNOWN = new Gpu(true, true, Integer.MAX_VALUE, true);

  static Gpu of(Renderer renderer) {
    Set<Caps> caps = renderer.getCaps();
    return new Gpu(
        caps.contains(Caps.TextureCompressionS3TC),
        caps.contains(Caps.TextureCompressionBPTC) || caps.contains(Caps.OpenGL42),
        renderer.getLimits().getOrDefault(Limits.TextureSize, Integer.MAX_VALUE),
        renderer.isLinearizeSrgbImages());
  }

  boolean supports(TextureTarget target) {
    // A switch would share its table with the one below, which must work without the loader.
    return target != TextureTarget.ASTC
        && (target != TextureTarget.BC || bc)
        && (target != TextureTarget.BC7 || bc7);
  }

  /** Returns the engine's format for the pixels, or throws and says how to import them instead. */
  Format format(Pixels pixels, ColorSpace space) {
    if (Math.max(pixels.width(), pixels.height()) > maxTextureSize) {
      throw new AssetLoadException(
          "this GPU cannot take a texture of "
              + pixels.width()
              + " by "
              + pixels.height()
              + ": import with withMaxTextureSize("
              + maxTextureSize
              + ")");
    }
    return switch (pixels.format()) {
      case RGBA8 -> Format.RGBA8;
      case BC1 -> require(bc, Format.DXT1, pixels);
      case BC1_ALPHA -> require(bc, Format.DXT1A, pixels);
      case BC3 -> require(bc, Format.DXT5, pixels);
      // For BC7 alone, the engine ignores the image's colour space and its own gamma setting.
      case BC7 ->
          require(
              bc7,
              space == ColorSpace.sRGB && gammaCorrection
                  ? Format.BC7_UNORM_SRGB
                  : Format.BC7_UNORM,
              pixels);
      default -> throw lacking("jMonkeyEngine", pixels);
    };
  }

  private Format require(boolean present, Format format, Pixels pixels) {
    if (!present) {
      throw lacking("this GPU", pixels);
    }
    return format;
  }

  private AssetLoadException lacking(String who, Pixels pixels) {
    return new AssetLoadException(
        who
            + " lacks the texture format "
            + pixels.format()
            + ": import with TextureTarget."
            + (bc ? "BC or " : "")
            + (bc7 ? "BC7 or " : "")
            + "RGBA8");
  }
}
