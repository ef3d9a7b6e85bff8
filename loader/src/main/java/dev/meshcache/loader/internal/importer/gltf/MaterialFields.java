package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a material, starting from glTF's defaults. */
final class MaterialFields {
  private final MetadataFields metadata = new MetadataFields();
  private final MetadataFields pbrMetadata = new MetadataFields();
  private float[] baseColor = {1, 1, 1, 1};
  private float[] emissive = {0, 0, 0};
  private float metallic = 1;
  private float roughness = 1;
  private float alphaCutoff = 0.5f;
  private AlphaMode alphaMode = AlphaMode.OPAQUE;
  private boolean doubleSided;
  private @Nullable TextureRef baseColorTexture;
  private @Nullable TextureRef metallicRoughnessTexture;
  private @Nullable TextureRef normalTexture;
  private @Nullable TextureRef occlusionTexture;
  private @Nullable TextureRef emissiveTexture;

  private MaterialFields() {}

  static Material read(JsonCursor json) throws IOException {
    MaterialFields fields = new MaterialFields();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      fields.read(field, json);
    }
    return fields.build();
  }

  private void read(String field, JsonCursor json) throws IOException {
    switch (field) {
      case "pbrMetallicRoughness" -> readPbr(json);
      case "normalTexture" -> normalTexture = TextureFields.readUse(json, "scale");
      case "occlusionTexture" -> occlusionTexture = TextureFields.readUse(json, "strength");
      case "emissiveTexture" -> emissiveTexture = TextureFields.readUse(json, null);
      case "emissiveFactor" -> emissive = json.numbers(3);
      case "alphaMode" -> alphaMode = json.constant(AlphaMode.values());
      case "alphaCutoff" -> alphaCutoff = json.number();
      case "doubleSided" -> doubleSided = json.bool();
      default -> metadata.read(field, json);
    }
  }

  private void readPbr(JsonCursor json) throws IOException {
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "baseColorFactor" -> baseColor = json.numbers(4);
        case "baseColorTexture" -> baseColorTexture = TextureFields.readUse(json, null);
        case "metallicFactor" -> metallic = json.number();
        case "roughnessFactor" -> roughness = json.number();
        case "metallicRoughnessTexture" ->
            metallicRoughnessTexture = TextureFields.readUse(json, null);
        default -> pbrMetadata.read(field, json);
      }
    }
  }

  private Material build() {
    return new Material(
        metadata.build(),
        List.of(baseColor[0], baseColor[1], baseColor[2], baseColor[3]),
        baseColorTexture,
        metallic,
        roughness,
        metallicRoughnessTexture,
        normalTexture,
        occlusionTexture,
        emissiveTexture,
        List.of(emissive[0], emissive[1], emissive[2]),
        alphaMode,
        alphaCutoff,
        doubleSided,
        pbrMetadata.build());
  }
}
