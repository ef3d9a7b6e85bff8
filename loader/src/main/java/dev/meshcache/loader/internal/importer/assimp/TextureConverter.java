package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Image;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Sampler;
import dev.meshcache.internal.natives.assimp.AssimpMaterial;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.Property;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.TextureType;
import dev.meshcache.internal.natives.assimp.AssimpTexture;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the images, samplers and textures that materials use. */
final class TextureConverter {
  private final SourceScene scene;
  private final List<AssimpTexture> embedded;
  private final MaterialCorrections corrections;
  private final TextureSet textures;

  TextureConverter(SourceScene scene) {
    this.scene = scene;
    this.textures = new TextureSet(scene.source);
    this.embedded = scene.parsed.textures();
    this.corrections = scene.corrections.materials();
  }

  /** Returns a material's texture of the first of these types that it has, or null. */
  @Nullable TextureRef find(AssimpMaterial material, TextureType... types) {
    for (TextureType type : types) {
      String path = material.text(Property.TEXTURE_PATH, type);
      if (!path.isBlank()) {
        return use(material, type, path);
      }
    }
    return null;
  }

  void finish(ModelData.Builder model) {
    textures.finish(model);
  }

  private TextureRef use(AssimpMaterial material, TextureType type, String path) {
    float[] uv = material.numbers(Property.UV_TRANSFORM, type, 0, 0, 1, 1, 0);
    int wrapS = wrap(material.wrap(Property.WRAP_U, type));
    int wrapT = wrap(material.wrap(Property.WRAP_V, type));
    return new TextureRef(
        textures.transform(uv[0], uv[1], uv[2], uv[3], uv[4]),
        textures.add(path, this::load, new Sampler(Metadata.NONE, 0, 0, wrapS, wrapT)),
        Math.max(0, (int) material.number(Property.UV_SET, type, 0)),
        material.number(Property.BUMP_SCALE, type, 1));
  }

  private Image load(String path) {
    AssimpTexture inside = embedded(path);
    if (inside != null) {
      return textures.embedded(fileName(inside.fileName()), inside.extension(), inside.file());
    }
    return corrections.pathsAreUris()
        ? textures.external(path, FileLookup.findUri(scene.source, path))
        : textures.file(path);
  }

  private @Nullable AssimpTexture embedded(String path) {
    AssimpTexture sameName = null;
    for (int i = 0; i < embedded.size(); i++) {
      AssimpTexture texture = embedded.get(i);
      // None of our formats holds raw pixels.
      if (texture.file().hasRemaining()) {
        String name = texture.fileName();
        if (path.equals("*" + i) || path.equals(name)) {
          return texture;
        }
        if (sameName == null && fileName(name).equals(fileName(path))) {
          sameName = texture;
        }
      }
    }
    return sameName;
  }

  private static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  private static int wrap(AssimpMaterial.Wrap mode) {
    return switch (mode) {
      case CLAMP -> TextureSet.CLAMP_TO_EDGE;
      case MIRROR -> TextureSet.MIRRORED_REPEAT;
      case REPEAT -> TextureSet.REPEAT;
    };
  }
}
