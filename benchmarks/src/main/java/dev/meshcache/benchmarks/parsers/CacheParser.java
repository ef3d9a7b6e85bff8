package dev.meshcache.benchmarks.parsers;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Pixels;
import dev.meshcache.Primitive;
import dev.meshcache.Verification;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * meshcache: the first read opens the cache, and each takes all index and vertex buffers, and with
 * a texture target every level.
 */
final class CacheParser implements Parser {
  private final Path root;
  private final Path directory;
  private final Verification verification;
  private final boolean decodeAll;
  private final @Nullable String target;
  private final List<ByteBuffer> buffers = new ArrayList<>();
  private @Nullable ModelCache cache;

  CacheParser(
      Path root,
      Path directory,
      Verification verification,
      boolean decodeAll,
      @Nullable String target) {
    this.target = target;
    this.root = root;
    this.directory = directory;
    this.verification = verification;
    this.decodeAll = decodeAll;
  }

  @Override
  public Object read(String file) {
    if (cache == null) {
      ImportOptions options =
          target == null
              ? ImportOptions.DEFAULT
              : ImportOptions.DEFAULT.withTextures(TextureTarget.valueOf(target));
      cache =
          ModelCache.builder(directory)
              .assetRoot(root)
              .importOptions(options)
              .verification(verification)
              .open();
    }
    Model model = cache.loadModel(root.resolve(file));
    if (decodeAll) {
      ModelAccess.decodeAll(model);
    }
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        buffers.add(primitive.geometry().indexBytes());
        for (Attribute attribute : primitive.geometry().attributes()) {
          buffers.add(attribute.bytes());
        }
      }
    }
    if (target != null) {
      takeLevels(model);
    }
    return model;
  }

  private void takeLevels(Model model) {
    for (Image image : model.images()) {
      Pixels pixels = image.pixels();
      for (int level = 0; pixels != null && level < pixels.levelCount(); level++) {
        buffers.add(pixels.level(level));
      }
    }
  }

  @Override
  public void collect(Object model, Triangles triangles) {
    for (Mesh mesh : ((Model) model).meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        Geometry geometry = primitive.geometry();
        Attribute positions = geometry.attribute("POSITION");
        if (positions != null) {
          triangles.add(
              geometry.mode().glConstant(),
              geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount(),
              corner -> geometry.isIndexed() ? geometry.index(corner) : corner,
              at -> positions.getFloat(at / 3, at % 3));
        }
      }
    }
  }

  @Override
  public void release() {
    buffers.clear();
    if (cache != null) {
      cache.close();
      cache = null;
    }
  }
}
