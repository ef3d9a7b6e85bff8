package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Metadata;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;

/** A skin whose matrices are still an accessor, or -1. */
record SkinSpec(Metadata metadata, List<Integer> joints, int skeleton, int matrices) {
  static SkinSpec read(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    List<Integer> joints = List.of();
    int skeleton = -1;
    int matrices = -1;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "joints" -> joints = json.list(field, JsonCursor::integer);
        case "skeleton" -> skeleton = json.reference();
        case "inverseBindMatrices" -> matrices = json.reference();
        default -> metadata.read(field, json);
      }
    }
    return new SkinSpec(metadata.build(), joints, skeleton, matrices);
  }

  Skin resolve(Accessors accessors) {
    return new Skin(
        metadata,
        joints,
        skeleton,
        matrices < 0 ? null : accessors.attribute("inverseBindMatrices", matrices));
  }
}
