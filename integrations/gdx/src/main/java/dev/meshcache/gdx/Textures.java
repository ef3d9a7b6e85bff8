package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.Texture.TextureWrap;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Sampler;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Makes the texture attributes of a model. Each has its own sampler, as the texture is shared. */
final class Textures {
  private static final Sampler AUTOMATIC = new Sampler(Metadata.NONE, 0, 0, 0, 0);

  private final String name;
  private final Model model;
  private final Uploads uploads;
  private final BitSet undecodable = new BitSet();

  Textures(String name, Model model, Uploads uploads) {
    this.name = name;
    this.model = model;
    this.uploads = uploads;
  }

  /** Returns null if the image was left out or is missing, or with a warning if it is broken. */
  @Nullable TextureAttribute attribute(long type, int index) {
    dev.meshcache.Texture source = model.textures().get(index);
    if (source.image() < 0 || undecodable.get(source.image())) {
      return null;
    }
    Image image = model.images().get(source.image());
    if (image.pixels() == null && image.byteSize() == 0) {
      return null;
    }
    TextureAttribute attribute = new TextureAttribute(type);
    TextureDescriptor<Texture> descriptor = attribute.textureDescription;
    try {
      uploads.giveTexture(descriptor, image);
    } catch (GdxRuntimeException e) {
      undecodable.set(source.image());
      Log.warn(name + ": image " + source.image() + " is left out: " + e.getMessage());
      return null;
    }
    Sampler sampler = source.sampler() < 0 ? AUTOMATIC : model.samplers().get(source.sampler());
    descriptor.minFilter = filter(sampler.minFilter(), TextureFilter.MipMapLinearLinear);
    descriptor.magFilter = filter(sampler.magFilter(), TextureFilter.Linear);
    if (descriptor.magFilter.isMipMap()) {
      descriptor.magFilter = TextureFilter.Linear;
    }
    descriptor.uWrap = wrap(sampler.wrapS());
    descriptor.vWrap = wrap(sampler.wrapT());
    return attribute;
  }

  private static TextureFilter filter(int glConstant, TextureFilter absent) {
    for (TextureFilter filter : TextureFilter.values()) {
      if (filter.getGLEnum() == glConstant) {
        return filter;
      }
    }
    return absent;
  }

  private static TextureWrap wrap(int glConstant) {
    for (TextureWrap wrap : TextureWrap.values()) {
      if (wrap.getGLEnum() == glConstant) {
        return wrap;
      }
    }
    return TextureWrap.Repeat;
  }
}
