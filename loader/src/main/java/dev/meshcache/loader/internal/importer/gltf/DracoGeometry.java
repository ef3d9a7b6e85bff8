package dev.meshcache.loader.internal.importer.gltf;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.loader.internal.importer.draco.DracoMesh;
import dev.meshcache.loader.internal.importer.gltf.buffer.AccessorSpec;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.buffer.AttributeBinding;
import dev.meshcache.loader.internal.importer.gltf.buffer.Buffers;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Decodes primitives with {@code KHR_draco_mesh_compression} into what their accessors describe.
 */
final class DracoGeometry {
  private final Accessors accessors;
  private final Buffers buffers;
  private final SourceFiles source;
  private final NativeDecoders decoders;
  private final Map<Key, Geometry> decoded = new HashMap<>();

  /** Primitives that differ only in their material share their compressed data. */
  private record Key(PrimitiveSpec.Draco draco, List<AttributeBinding> attributes, int indices) {}

  DracoGeometry(Accessors accessors, Buffers buffers, SourceFiles source, NativeDecoders decoders) {
    this.accessors = accessors;
    this.buffers = buffers;
    this.source = source;
    this.decoders = decoders;
  }

  /** Returns a builder with the primitive's indices and attributes. Draco yields triangle lists. */
  Geometry.Builder of(PrimitiveSpec spec) {
    Key key = new Key(requireNonNull(spec.draco), spec.attributes, spec.indices);
    return decoded.computeIfAbsent(key, this::decode).toBuilder();
  }

  private Geometry decode(Key key) {
    Map<String, Integer> ids = new HashMap<>();
    key.draco().attributes().forEach(binding -> ids.put(binding.name(), binding.accessor()));
    List<DracoMesh.Part> parts = new ArrayList<>();
    for (AttributeBinding binding : key.attributes()) {
      AccessorSpec spec = accessors.spec(binding.accessor());
      Integer id = ids.get(binding.name());
      if (id != null) {
        parts.add(new DracoMesh.Part(id, spec.type(), spec.components()));
      }
    }
    if (parts.isEmpty()) {
      throw new IllegalArgumentException(KnownExtensions.DRACO + " names none of the attributes");
    }
    int vertexCount = (int) accessors.spec(key.attributes().get(0).accessor()).count();
    int indexCount = key.indices() < 0 ? 0 : (int) accessors.spec(key.indices()).count();
    Geometry raw =
        decoders.decodeDraco(
            new DracoMesh(buffers.view(key.draco().view()), vertexCount, indexCount, parts),
            source);

    List<Attribute> attributes = new ArrayList<>();
    Iterator<Attribute> next = raw.attributes().iterator();
    for (AttributeBinding binding : key.attributes()) {
      attributes.add(
          ids.containsKey(binding.name())
              ? renamed(next.next(), binding)
              : accessors.attribute(binding.name(), binding.accessor()));
    }
    // Decoding can add vertices, and so outgrow the width that the file states.
    boolean narrow =
        (key.indices() < 0 || accessors.indexType(key.indices()) == IndexType.UINT16)
            && IndexType.fitting(raw.vertexCount() - 1) == IndexType.UINT16;
    IndexType type = narrow ? IndexType.UINT16 : IndexType.UINT32;
    ByteBuffer indices = source.allocate((long) raw.indexCount() * type.bytes());
    for (int i = 0; i < raw.indexCount(); i++) {
      if (narrow) {
        indices.putShort((short) raw.index(i));
      } else {
        indices.putInt(raw.index(i));
      }
    }
    return Geometry.builder().attributes(attributes).indices(type, indices.flip()).build();
  }

  private Attribute renamed(Attribute raw, AttributeBinding binding) {
    return Attribute.of(
        binding.name(),
        raw.componentType(),
        raw.components(),
        accessors.spec(binding.accessor()).normalized(),
        raw.bytes(),
        raw.count(),
        raw.stride());
  }
}
