package dev.meshcache.loader.internal.report;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.loader.internal.freshness.Content;
import dev.meshcache.loader.internal.freshness.Origin;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a report keeps of one model, so that the model itself can go.
 *
 * @param references the sizes of the files that it refers to, by their hash
 * @param meshes its largest meshes
 */
public record ModelSizes(
    String key,
    long fileBytes,
    Map<ByteBuffer, Long> references,
    Contents contents,
    List<MeshSize> meshes) {
  private static final int MAX_MESHES = 8;

  /** A mesh's name, and the decoded size of its indices and attributes. */
  public record MeshSize(String name, long bytes) {}

  static ModelSizes of(String key, Model model, Contents contents) {
    Origin origin = Origin.of(model);
    Map<ByteBuffer, Long> references = new HashMap<>();
    for (int i = 0; origin != null && i < origin.referenceCount(); i++) {
      Content content = origin.content(i);
      references.put(ByteBuffer.wrap(content.sha256()), Math.max(0, content.size()));
    }
    List<MeshSize> meshes =
        model.meshes().stream()
            .map(mesh -> new MeshSize(mesh.name(), bytes(mesh)))
            .sorted(Comparator.comparingLong(MeshSize::bytes).reversed())
            .limit(MAX_MESHES)
            .toList();
    long fileBytes = origin == null ? 0 : origin.source().size();
    return new ModelSizes(key, fileBytes, references, contents, meshes);
  }

  public long sourceBytes() {
    return fileBytes + references.values().stream().mapToLong(Long::longValue).sum();
  }

  private static long bytes(Mesh mesh) {
    long bytes = 0;
    for (Primitive primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      bytes +=
          geometry.isIndexed() ? (long) geometry.indexCount() * geometry.indexType().bytes() : 0;
      bytes += geometry.attributes().stream().mapToLong(Attribute::byteSize).sum();
    }
    return bytes;
  }
}
