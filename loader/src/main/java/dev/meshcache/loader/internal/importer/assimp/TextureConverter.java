package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Image;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.natives.assimp.AssimpMaterial;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.Property;
import dev.meshcache.internal.natives.assimp.AssimpMaterial.TextureType;
import dev.meshcache.internal.natives.assimp.AssimpTexture;
import dev.meshcache.loader.internal.importer.prepared.DeclaredTexture;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the images, samplers and textures that materials use. */
final class TextureConverter {
  private static final String TRANSFORM = "KHR_texture_transform";
  private static final int REPEAT = 10497;
  private static final int CLAMP_TO_EDGE = 33071;
  private static final int MIRRORED_REPEAT = 33648;

  private final SourceScene scene;
  private final List<AssimpTexture> embedded;
  private final MaterialCorrections corrections;
  private final List<Image> images = new ArrayList<>();
  private final Map<String, Integer> imageOfPath = new HashMap<>();
  private final Map<Sampler, Integer> samplers = new LinkedHashMap<>();
  private final Map<Texture, Integer> textures = new LinkedHashMap<>();
  private boolean transformed;

  TextureConverter(SourceScene scene) {
    this.scene = scene;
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

  TextureRef plain(String path) {
    return new TextureRef(Metadata.NONE, texture(path, REPEAT, REPEAT), 0, 1);
  }

  void finish(ModelData.Builder model) {
    model
        .images(images)
        .samplers(List.copyOf(samplers.keySet()))
        .textures(List.copyOf(textures.keySet()))
        .extensionsUsed(transformed ? List.of(TRANSFORM) : List.of());
  }

  private TextureRef use(AssimpMaterial material, TextureType type, String reported) {
    float[] uv = material.numbers(Property.UV_TRANSFORM, type, 0, 0, 1, 1, 0);
    DeclaredTexture file =
        Objects.requireNonNullElse(
            corrections.texture(reported),
            new DeclaredTexture(reported, uv[0], uv[1], uv[2], uv[3]));
    int texture =
        texture(
            file.path(),
            wrap(material.wrap(Property.WRAP_U, type)),
            wrap(material.wrap(Property.WRAP_V, type)));
    return new TextureRef(
        new Metadata("", transform(file, uv[4]), null),
        texture,
        Math.max(0, (int) material.number(Property.UV_SET, type, 0)),
        material.number(Property.BUMP_SCALE, type, 1));
  }

  /** Assimp turns about the centre, with V upwards; glTF about the corner, with V downwards. */
  private @Nullable String transform(DeclaredTexture file, float rotation) {
    float scaleU = file.scaleU();
    float scaleV = file.scaleV();
    if (file.offsetU() == 0 && file.offsetV() == 0 && scaleU == 1 && scaleV == 1 && rotation == 0) {
      return null;
    }
    double cos = Math.cos(rotation);
    double sin = -Math.sin(rotation);
    float u = (float) (file.offsetU() - scaleU * (1 - cos + sin) / 2);
    float v = (float) (scaleV * (sin + cos - 1) / 2 + 1 - scaleV - file.offsetV());
    if (!Float.isFinite(u + v + scaleU + scaleV)) {
      return null;
    }
    transformed = true;
    return "{\""
        + TRANSFORM
        + "\":{\"offset\":["
        + u
        + ","
        + v
        + "],\"rotation\":"
        + (0f - rotation)
        + ",\"scale\":["
        + scaleU
        + ","
        + scaleV
        + "]}}";
  }

  private int texture(String path, int wrapS, int wrapT) {
    int sampler =
        wrapS == REPEAT && wrapT == REPEAT
            ? -1
            : samplers.computeIfAbsent(
                new Sampler(Metadata.NONE, 0, 0, wrapS, wrapT), added -> samplers.size());
    int image = imageOfPath.computeIfAbsent(path.strip(), this::load);
    LimitChecks.count(scene.source, textures.size(), "textures");
    return textures.computeIfAbsent(
        new Texture(Metadata.NONE, image, sampler), added -> textures.size());
  }

  private int load(String path) {
    AssimpTexture inside = embedded(path);
    if (inside != null) {
      String name = fileName(inside.fileName());
      ByteBuffer bytes = scene.source.allocate(inside.file().remaining());
      Slices.append(inside.file(), bytes).flip();
      String type = mediaType(bytes, name + "." + inside.extension());
      images.add(Image.of(Metadata.named(name), type, "", bytes));
    } else {
      ByteBuffer bytes =
          corrections.pathsAreUris()
              ? FileLookup.findUri(scene.source, path)
              : FileLookup.find(scene.source, path);
      if (bytes == null) {
        scene.source.warn("texture " + path + " was not found");
        bytes = ByteBuffer.allocate(0);
      }
      String uri = path.replace('\\', '/').replaceFirst("^(\\./)++", "");
      images.add(Image.of(Metadata.NONE, mediaType(bytes, path), uri, bytes));
    }
    return images.size() - 1;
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
      case CLAMP -> CLAMP_TO_EDGE;
      case MIRROR -> MIRRORED_REPEAT;
      case REPEAT -> REPEAT;
    };
  }

  private static String mediaType(ByteBuffer bytes, String name) {
    if (ByteSearch.startsWith(bytes, "\u0089PNG")) {
      return "image/png";
    } else if (ByteSearch.startsWith(bytes, "\u00FF\u00D8\u00FF")) {
      return "image/jpeg";
    }
    return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "png" -> "image/png";
      case "jpg", "jpeg" -> "image/jpeg";
      case "webp" -> "image/webp";
      case "ktx2" -> "image/ktx2";
      case "bmp" -> "image/bmp";
      case "gif" -> "image/gif";
      case "tga" -> "image/x-tga";
      case "tif", "tiff" -> "image/tiff";
      case "dds" -> "image/vnd-ms.dds";
      default -> "";
    };
  }
}
