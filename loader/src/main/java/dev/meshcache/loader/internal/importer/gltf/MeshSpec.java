package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.internal.importer.gltf.buffer.Place;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;

/** A mesh whose primitives still refer to accessors. */
record MeshSpec(Metadata metadata, List<PrimitiveSpec> primitives, List<Float> weights) {
  static MeshSpec read(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    List<PrimitiveSpec> primitives = List.of();
    List<Float> weights = List.of();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "primitives" -> primitives = json.list(field, PrimitiveSpec::read);
        case "weights" -> weights = json.list(field, JsonCursor::number);
        default -> metadata.read(field, json);
      }
    }
    return new MeshSpec(metadata.build(), primitives, weights);
  }

  MeshData resolve(GeometryBuilder geometries) {
    return new MeshData(
        metadata,
        Place.each(
            "primitive",
            primitives,
            spec -> new PrimitiveData(spec.metadata.build(), geometries.of(spec), spec.material)),
        weights);
  }
}
