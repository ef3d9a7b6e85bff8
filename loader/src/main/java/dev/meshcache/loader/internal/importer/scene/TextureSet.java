package dev.meshcache.loader.internal.importer.scene;

import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.Sampler;
import dev.meshcache.Texture;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The images, samplers and textures that materials use, each once. */
public final class TextureSet {
  public static final int REPEAT = 10497;
  public static final int CLAMP_TO_EDGE = 33071;
  public static final int MIRRORED_REPEAT = 33648;

  /** What a texture without a sampler has. */
  public static final Sampler REPEATING = new Sampler(Metadata.NONE, 0, 0, REPEAT, REPEAT);

  private static final String TRANSFORM = "KHR_texture_transform";

  private final SourceFiles source;
  private final List<Image> images = new ArrayList<>();
  private final Map<String, Integer> imageOfPath = new HashMap<>();
  private final Map<Sampler, Integer> samplers = new LinkedHashMap<>();
  private final Map<Texture, Integer> textures = new LinkedHashMap<>();
  private boolean transformed;

  public TextureSet(SourceFiles source) {
    this.source = source;
  }

  /** Returns a texture's position. Its image is loaded on the first use of its path. */
  public int add(String path, Function<String, Image> load, Sampler sampler) {
    int sampling =
        sampler.equals(REPEATING) ? -1 : samplers.computeIfAbsent(sampler, s -> samplers.size());
    int image = imageOfPath.computeIfAbsent(path.strip(), added -> images.size());
    if (image == images.size()) {
      images.add(load.apply(path.strip()));
    }
    LimitChecks.count(source, textures.size(), "textures");
    return textures.computeIfAbsent(
        new Texture(Metadata.NONE, image, sampling), added -> textures.size());
  }

  /** Returns the image in a file that the model refers to. */
  public Image file(String path) {
    return external(path, FileLookup.find(source, path));
  }

  /** Returns the image of a file, with a warning and no bytes if that was not found. */
  public Image external(String path, @Nullable ByteBuffer found) {
    if (found == null) {
      source.warn("texture " + path + " was not found");
    }
    ByteBuffer bytes = found == null ? ByteBuffer.allocate(0) : found;
    String uri = path.replace('\\', '/').replaceFirst("^(\\./)++", "");
    return Image.of(Metadata.NONE, mediaType(bytes, path), uri, bytes);
  }

  /** Returns a copy of an image that lies within the model's file. */
  public Image embedded(String name, String extension, ByteBuffer file) {
    ByteBuffer bytes = source.allocate(file.remaining());
    Slices.append(file, bytes).flip();
    return Image.of(Metadata.named(name), mediaType(bytes, name + "." + extension), "", bytes);
  }

  /**
   * Returns the metadata of a texture's use, for coordinates that turn about the centre with V
   * upwards. glTF's turn about the corner, with V downwards.
   */
  public Metadata transform(float offsetU, float offsetV, float scaleU, float scaleV, float turn) {
    double cos = StrictMath.cos(turn);
    double sin = -StrictMath.sin(turn);
    float u = (float) (offsetU - scaleU * (1 - cos + sin) / 2);
    float v = (float) (scaleV * (sin + cos - 1) / 2 + 1 - scaleV - offsetV);
    boolean still = offsetU == 0 && offsetV == 0 && scaleU == 1 && scaleV == 1 && turn == 0;
    if (still || !Float.isFinite(u + v + scaleU + scaleV)) {
      return Metadata.NONE;
    }
    transformed = true;
    String json = "{\"%s\":{\"offset\":[%s,%s],\"rotation\":%s,\"scale\":[%s,%s]}}";
    return new Metadata("", json.formatted(TRANSFORM, u, v, 0f - turn, scaleU, scaleV), null);
  }

  public void finish(ModelData.Builder model) {
    model
        .images(images)
        .samplers(List.copyOf(samplers.keySet()))
        .textures(List.copyOf(textures.keySet()))
        .extensionsUsed(transformed ? List.of(TRANSFORM) : List.of());
  }

  /** Returns the type that an image's bytes show, or else its name. */
  public static String mediaType(ByteBuffer bytes, String name) {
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
