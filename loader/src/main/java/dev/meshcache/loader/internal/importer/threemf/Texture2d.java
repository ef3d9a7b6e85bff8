package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Metadata;
import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.function.Function;

/** An image in a 3MF file, and how it is sampled. */
final class Texture2d {
  private static final int NEAREST = 9728;
  private static final int LINEAR = 9729;
  private static final int PNG_COLOR_TYPE_OFFSET = 25;
  private static final int PNG_ALPHA_BIT = 4;

  /** The number of the material that shows it. */
  final int material;

  private final ZipArchive archive;
  private final String path;
  private final String name;
  private final Sampler sampler;
  private final boolean[] bordered;

  Texture2d(Map<String, String> attributes, int material, ZipArchive archive) {
    this.material = material;
    this.archive = archive;
    path = attributes.getOrDefault("path", "");
    name = FileLookup.unescaped(path.substring(path.lastIndexOf('/') + 1));
    String u = attributes.getOrDefault("tilestyleu", "");
    String v = attributes.getOrDefault("tilestylev", "");
    String filter = attributes.getOrDefault("filter", "");
    boolean nearest = filter.equals("nearest");
    int magnified = nearest ? NEAREST : filter.equals("linear") ? LINEAR : 0;
    sampler = new Sampler(Metadata.NONE, magnified, nearest ? NEAREST : 0, wrap(u), wrap(v));
    bordered = new boolean[] {u.equals("none"), v.equals("none")};
  }

  /** Returns whether the object's own colour should show at this coordinate. */
  boolean endsBefore(int axis, double coordinate) {
    return bordered[axis] && (coordinate < 0 || coordinate > 1);
  }

  /** Only a PNG can have alpha: as a channel, or in a chunk before its data. */
  boolean mayHaveAlpha() {
    if (!archive.has(path)) {
      return false;
    }
    ByteBuffer png = archive.read(path).duplicate().order(ByteOrder.BIG_ENDIAN);
    if (!ByteSearch.startsWith(png, "\u0089PNG") || png.limit() <= PNG_COLOR_TYPE_OFFSET) {
      return false;
    }
    int at = 8;
    for (int chunks = 0; chunks < 64 && at + 8L < png.limit(); chunks++) {
      if (ByteSearch.matches(png, at + 4, "tRNS")) {
        return true;
      }
      at = (int) Math.min(png.limit(), at + 12 + Integer.toUnsignedLong(png.getInt(at)));
    }
    return (png.get(PNG_COLOR_TYPE_OFFSET) & PNG_ALPHA_BIT) != 0;
  }

  Material toMaterial(TextureSet textures) {
    Function<String, Image> load =
        part ->
            archive.has(part)
                ? textures.embedded(name, "", archive.read(part))
                : textures.external(part, null);
    return MaterialSet.textured(textures.add(path, load, sampler));
  }

  private static int wrap(String tileStyle) {
    return switch (tileStyle) {
      case "mirror" -> TextureSet.MIRRORED_REPEAT;
      case "clamp", "none" -> TextureSet.CLAMP_TO_EDGE;
      default -> TextureSet.REPEAT;
    };
  }
}
