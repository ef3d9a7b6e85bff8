package dev.meshcache.benchmarks.parsers;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.Verification;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.ModelCache;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** meshcache: the first read opens the cache, and each takes all index and vertex buffers. */
final class CacheParser implements Parser {
  private final Path root;
  private final Path directory;
  private final Verification verification;
  private final boolean decodeAll;
  private final List<ByteBuffer> buffers = new ArrayList<>();
  private @Nullable ModelCache cache;

  CacheParser(Path root, Path directory, Verification verification, boolean decodeAll) {
    this.root = root;
    this.directory = directory;
    this.verification = verification;
    this.decodeAll = decodeAll;
  }

  @Override
  public Object read(String file) {
    if (cache == null) {
      cache = ModelCache.builder(directory).assetRoot(root).verification(verification).open();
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
    return model;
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
