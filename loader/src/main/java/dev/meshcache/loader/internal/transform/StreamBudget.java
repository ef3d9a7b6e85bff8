package dev.meshcache.loader.internal.transform;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.source.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Holds one transform of one model to the limits. It pays for each new stream before making it, and
 * its result is measured with what it kept. A model that an importer already let past a limit may
 * stay as large as it was.
 */
public final class StreamBudget {
  private final ModelData input;
  private final Limits limits;
  private final String cause;
  private long inputBytes = -1;
  private long spent;

  /** A refusal gives the {@code cause}, such as "with these import options". */
  public StreamBudget(ModelData input, Limits limits, String cause) {
    this.cause = cause;
    this.input = input;
    this.limits = limits;
    spent = keptBytes(input);
  }

  void spend(long bytes) {
    spent += bytes;
    require(spent);
  }

  /** Refuses long work whose result could not be paid for. */
  void requireRoom(long bytes) {
    require(spent + bytes);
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
    requireObjects("primitives", count, StreamBudget::primitives);
  }

  /** Checks a result that may have more of any kind of object. */
  public void checkObjects(ModelData result) {
    requirePrimitives(primitives(result));
    checkObjects("meshes", result, ModelData::meshes);
    checkObjects("nodes", result, ModelData::nodes);
    checkObjects("scenes", result, ModelData::scenes);
    checkObjects("materials", result, ModelData::materials);
    checkObjects("textures", result, ModelData::textures);
    checkObjects("samplers", result, ModelData::samplers);
    checkObjects("images", result, ModelData::images);
    checkObjects("skins", result, ModelData::skins);
    checkObjects("animations", result, ModelData::animations);
    requireObjects("animation channels", channels(result), StreamBudget::channels);
    checkObjects("cameras", result, ModelData::cameras);
    checkObjects("attachments", result, ModelData::attachmentNames);
  }

  private void checkObjects(String kind, ModelData result, Function<ModelData, List<?>> objects) {
    requireObjects(kind, objects.apply(result).size(), data -> objects.apply(data).size());
  }

  private void requireObjects(String kind, long count, ToLongFunction<ModelData> counter) {
    if (count > limits.maxObjects() && count > counter.applyAsLong(input)) {
      throw new IllegalArgumentException(
          "has more than "
              + limits.maxObjects()
              + " "
              + kind
              + " "
              + cause
              + " (the limit maxObjects)");
    }
  }

  public void check(ModelData result) {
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
                + " bytes "
                + cause
                + " (the limit maxDecodedBytes)");
      }
    }
  }

  private static long primitives(ModelData data) {
    return data.meshes().stream().mapToLong(mesh -> mesh.primitives().size()).sum();
  }

  private static long channels(ModelData data) {
    return data.animations().stream().mapToLong(clip -> clip.channels().size()).sum();
  }

  /** Returns the size of what no built-in transform makes anew. */
  private static long keptBytes(ModelData data) {
    return data.images().stream().mapToLong(image -> image.bytes().remaining()).sum()
        + data.attachmentNames().stream()
            .mapToLong(name -> Objects.requireNonNull(data.attachment(name)).remaining())
            .sum();
  }

  private static long bytes(ModelData data, boolean equalIndicesOnce) {
    Set<Attribute> streams = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<IndicesKey> indices = new HashSet<>();
    long bytes = keptBytes(data) + ModelAccess.treeBytes(data);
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
