package dev.meshcache.loader.internal.transform;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.source.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Holds one transform of one model to the limits. It pays for each new stream before making it, and
 * its result is measured with what it kept. A model that an importer already let past a limit may
 * stay as large as it was.
 */
public final class StreamBudget {
  private final ModelData input;
  private final Limits limits;
  private long inputBytes = -1;
  private long spent;

  StreamBudget(ModelData input, Limits limits) {
    this.input = input;
    this.limits = limits;
    spent = imageBytes(input);
  }

  void spend(long bytes) {
    spent += bytes;
    require(spent);
  }

  void spendOnIndices(long count, IndexType width) {
    spend(count * width.bytes());
  }

  /** Pays for copies of this many of a geometry's vertices, with their morph targets. */
  void spendOnVertices(Geometry geometry, int count) {
    for (Attribute stream : Vertices.streams(geometry)) {
      spend(count * elementBytes(stream));
    }
  }

  void requirePrimitives(long count) {
    if (count > limits.maxObjects() && count > primitives(input)) {
      throw new IllegalArgumentException(
          "has more than "
              + limits.maxObjects()
              + " primitives with these import options (the limit maxObjects)");
    }
  }

  void check(ModelData result) {
    // Telling equal indices apart reads them, so that waits until it matters.
    if (bytes(result, false) > limits.maxDecodedBytes()) {
      require(bytes(result, true));
    }
  }

  private void require(long bytes) {
    if (bytes > limits.maxDecodedBytes()) {
      inputBytes = inputBytes < 0 ? bytes(input, true) : inputBytes;
      if (bytes > inputBytes) {
        throw new IllegalArgumentException(
            "takes more than "
                + limits.maxDecodedBytes()
                + " bytes with these import options (the limit maxDecodedBytes)");
      }
    }
  }

  private static long primitives(ModelData data) {
    return data.meshes().stream().mapToLong(mesh -> mesh.primitives().size()).sum();
  }

  private static long imageBytes(ModelData data) {
    return data.images().stream().mapToLong(image -> image.bytes().remaining()).sum();
  }

  private static long bytes(ModelData data, boolean equalIndicesOnce) {
    Set<Attribute> streams = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<IndicesKey> indices = new HashSet<>();
    long bytes = imageBytes(data);
    for (MeshData mesh : data.meshes()) {
      for (PrimitiveData primitive : mesh.primitives()) {
        streams.addAll(Vertices.streams(primitive.geometry()));
        for (Geometry level : Primitives.levels(primitive.geometry())) {
          if (!equalIndicesOnce || indices.add(new IndicesKey(level))) {
            bytes += (long) level.indexCount() * level.indexType().bytes();
          }
        }
      }
    }
    long vertexBytes = streams.stream().mapToLong(each -> each.count() * elementBytes(each)).sum();
    List<Attribute> others = new ArrayList<>();
    for (Animation animation : data.animations()) {
      animation.samplers().forEach(keys -> Collections.addAll(others, keys.input(), keys.output()));
    }
    data.nodes().forEach(node -> others.addAll(node.instances()));
    data.skins().stream()
        .map(Skin::inverseBindMatrices)
        .filter(Objects::nonNull)
        .forEach(others::add);
    for (Attribute stream : others) {
      bytes += streams.add(stream) ? stream.count() * elementBytes(stream) : 0;
    }
    return bytes + vertexBytes;
  }

  /** The store pads each element to four bytes. */
  private static long elementBytes(Attribute stream) {
    return ((long) stream.components() * stream.componentType().bytes() + 3) & ~3L;
  }
}
