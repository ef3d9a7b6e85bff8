package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.importer.gltf.buffer.AccessorSpec;
import dev.meshcache.loader.internal.importer.gltf.buffer.AttributeBinding;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A primitive that still refers to accessors. */
final class PrimitiveSpec {
  /**
   * A primitive's Draco compression.
   *
   * @param view the buffer view of the compressed mesh
   * @param attributes for each name, Draco's unique id in place of an accessor
   */
  record Draco(int view, List<AttributeBinding> attributes) {}

  final MetadataFields metadata = new MetadataFields();
  PrimitiveMode mode = PrimitiveMode.TRIANGLES;
  List<AttributeBinding> attributes = List.of();
  List<List<AttributeBinding>> targets = List.of();
  int indices = -1;
  int material = -1;
  @Nullable Draco draco;

  private PrimitiveSpec() {}

  static PrimitiveSpec read(JsonCursor json) throws IOException {
    PrimitiveSpec spec = new PrimitiveSpec();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "attributes" -> spec.attributes = AttributeBinding.readAll(json);
        case "targets" -> spec.targets = json.list("morph targets", AttributeBinding::readAll);
        case "indices" -> spec.indices = json.reference();
        case "material" -> spec.material = json.reference();
        case "mode" -> spec.mode = readMode(json);
        case "extensions" ->
            spec.metadata.readExtensions(
                json, KnownExtensions.DRACO, in -> spec.draco = readDraco(in));
        default -> spec.metadata.read(field, json);
      }
    }
    if (spec.attributes.isEmpty()) {
      throw json.invalid("has no attributes");
    }
    return spec;
  }

  /** Returns whether there are no positions, or only an accessor's implied zeros. */
  boolean lacksPositions(List<AccessorSpec> accessors) {
    for (AttributeBinding binding : attributes) {
      if (binding.name().equals("POSITION") && binding.accessor() < accessors.size()) {
        AccessorSpec positions = accessors.get(binding.accessor());
        return draco == null && positions.view() < 0 && positions.sparse() == null;
      }
    }
    return true;
  }

  private static PrimitiveMode readMode(JsonCursor json) throws IOException {
    int mode = json.integer();
    if (mode > PrimitiveMode.TRIANGLE_FAN.glConstant()) {
      throw json.wrong("from 0 to 6");
    }
    return PrimitiveMode.fromGl(mode);
  }

  private static Draco readDraco(JsonCursor json) throws IOException {
    int view = -1;
    List<AttributeBinding> attributes = List.of();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "bufferView" -> view = json.integer();
        case "attributes" -> attributes = AttributeBinding.readAll(json);
        default -> json.skip();
      }
    }
    return new Draco(view, attributes);
  }
}
