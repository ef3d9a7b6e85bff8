package dev.meshcache.jme;

import com.jme3.asset.AssetManager;
import com.jme3.asset.TextureKey;
import com.jme3.texture.Image;
import com.jme3.texture.Texture.MagFilter;
import com.jme3.texture.Texture.MinFilter;
import com.jme3.texture.Texture.WrapAxis;
import com.jme3.texture.Texture.WrapMode;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Pixels;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import java.io.ByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a model's textures, of pixels or with the engine's decoders. Equal images of any models are
 * shared.
 */
final class Textures {
  private static final Sampler AUTOMATIC = new Sampler(Metadata.NONE, 0, 0, 0, 0);

  private final AssetManager assets;
  private final Model model;
  private final String name;
  private final Images images;

  Textures(AssetManager assets, Model model, String name) {
    this.assets = assets;
    this.model = model;
    this.name = name;
    this.images = Images.of(assets);
  }

  /** Returns a texture, or null with a warning if its image is missing or cannot be decoded. */
  @Nullable Texture2D get(int index, ColorSpace space) {
    Texture source = model.textures().get(index);
    dev.meshcache.Image cached = source.image() < 0 ? null : model.images().get(source.image());
    if (cached == null || (cached.pixels() == null && cached.byteSize() == 0)) {
      warn("texture " + index + " has no image that the engine can use");
      return null;
    }
    Pixels pixels = cached.pixels();
    Image image = images.find(cached.contentId(), space);
    if (image == null && pixels != null) {
      Image.Format format = images.gpu().format(pixels, space);
      image = images.add(cached.contentId(), new MappedImage(pixels, format, space));
    } else if (image == null) {
      try {
        image = images.add(cached.contentId(), decode(cached, space));
      } catch (RuntimeException e) {
        warn("image " + source.image() + " cannot be decoded: " + e.getMessage());
        return null;
      }
    }
    Sampler sampler = source.sampler() < 0 ? AUTOMATIC : model.samplers().get(source.sampler());
    Texture2D texture = new Texture2D(image);
    texture.setName(cached.name().isEmpty() ? cached.uri() : cached.name());
    texture.setMagFilter(sampler.magFilter() == 9728 ? MagFilter.Nearest : MagFilter.Bilinear);
    texture.setMinFilter(minFilter(sampler, image));
    texture.setWrap(WrapAxis.S, wrap(sampler.wrapS()));
    texture.setWrap(WrapAxis.T, wrap(sampler.wrapT()));
    return texture;
  }

  private Image decode(dev.meshcache.Image encoded, ColorSpace space) {
    byte[] bytes = new byte[encoded.byteSize()];
    encoded.bytes().get(bytes);
    // The engine picks its decoder by extension: the end of "image/x-tga" or of "wall.tga".
    String hint = encoded.mimeType().isEmpty() ? encoded.uri() : encoded.mimeType();
    TextureKey key = new TextureKey("image." + hint.replaceAll("(?s)^.*[/.-]", ""), false);
    Image image = assets.loadAssetFromStream(key, new ByteArrayInputStream(bytes)).getImage();
    image.setColorSpace(space);
    return image;
  }

  private void warn(String problem) {
    Log.warn(name + ": " + problem);
  }

  private static MinFilter minFilter(Sampler sampler, Image image) {
    if (image.getFormat().isCompressed() && !image.hasMipmaps()) {
      // The engine would have the driver make the missing levels, which few can for such a format.
      return sampler.magFilter() == 9728 ? MinFilter.NearestNoMipMaps : MinFilter.BilinearNoMipMaps;
    }
    return switch (sampler.minFilter()) {
      case 9728 -> MinFilter.NearestNoMipMaps;
      case 9729 -> MinFilter.BilinearNoMipMaps;
      case 9984 -> MinFilter.NearestNearestMipMap;
      case 9985 -> MinFilter.BilinearNearestMipMap;
      case 9986 -> MinFilter.NearestLinearMipMap;
      case 9987 -> MinFilter.Trilinear;
      default -> image.hasMipmaps() ? MinFilter.Trilinear : MinFilter.BilinearNoMipMaps;
    };
  }

  private static WrapMode wrap(int glConstant) {
    return switch (glConstant) {
      case 33071 -> WrapMode.EdgeClamp;
      case 33648 -> WrapMode.MirroredRepeat;
      default -> WrapMode.Repeat;
    };
  }
}
