package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Camera;
import dev.meshcache.Material;
import dev.meshcache.Sampler;
import dev.meshcache.SceneData;
import dev.meshcache.Texture;
import dev.meshcache.loader.internal.importer.gltf.buffer.AccessorSpec;
import dev.meshcache.loader.internal.importer.gltf.buffer.BufferSpec;
import dev.meshcache.loader.internal.importer.gltf.buffer.ViewSpec;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's JSON, read once. Objects that point at binary data are still only specifications. */
final class GltfDocument {
  final MetadataFields metadata = new MetadataFields();
  String asset = "";
  int scene = -1;
  List<String> extensionsUsed = List.of();
  List<String> extensionsRequired = List.of();
  List<BufferSpec> buffers = List.of();
  List<ViewSpec> views = List.of();
  List<AccessorSpec> accessors = List.of();
  List<MeshSpec> meshes = List.of();
  List<NodeSpec> nodes = List.of();
  List<SkinSpec> skins = List.of();
  List<AnimationSpec> animations = List.of();
  List<ImageSpec> images = List.of();
  List<SceneData> scenes = List.of();
  List<Material> materials = List.of();
  List<Texture> textures = List.of();
  List<Sampler> samplers = List.of();
  List<Camera> cameras = List.of();

  private String version = "";
  private String minVersion = "2.0";
  private @Nullable IllegalArgumentException version1Shape;

  private GltfDocument() {}

  /** Returns the document, or null if it is glTF 1.0. */
  static @Nullable GltfDocument read(JsonCursor json) throws IOException {
    GltfDocument document = new GltfDocument();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      document.read(field, json);
    }
    json.expectEnd();
    return document.isVersion2() ? document : null;
  }

  private void read(String field, JsonCursor json) throws IOException {
    switch (field) {
      case "asset" -> readAsset(json);
      case "scene" ->
          scene = json.isString() ? skipVersion1(json, "a number", -1) : json.reference();
      case "extensionsUsed" -> extensionsUsed = json.list(field, JsonCursor::string);
      case "extensionsRequired" -> extensionsRequired = json.list(field, JsonCursor::string);
      case "buffers" -> buffers = list(field, json, BufferSpec::read);
      case "bufferViews" -> views = list(field, json, ViewSpec::read);
      case "accessors" -> accessors = list(field, json, AccessorSpec::read);
      case "meshes" -> meshes = list(field, json, MeshSpec::read);
      case "nodes" -> nodes = list(field, json, NodeSpec::read);
      case "skins" -> skins = list(field, json, SkinSpec::read);
      case "animations" -> animations = list(field, json, AnimationSpec::read);
      case "images" -> images = list(field, json, ImageSpec::read);
      case "scenes" -> scenes = list(field, json, GltfDocument::readScene);
      case "materials" -> materials = list(field, json, MaterialFields::read);
      case "textures" -> textures = list(field, json, TextureFields::readTexture);
      case "samplers" -> samplers = list(field, json, TextureFields::readSampler);
      case "cameras" -> cameras = list(field, json, CameraFields::read);
      default -> metadata.read(field, json);
    }
  }

  private <T> List<T> list(String field, JsonCursor json, JsonCursor.Reader<T> item)
      throws IOException {
    return json.isObject() ? skipVersion1(json, "an array", List.of()) : json.list(field, item);
  }

  /** glTF 1.0 refers to objects by name. That is a fault only if the version turns out to be 2. */
  private <T> T skipVersion1(JsonCursor json, String wanted, T nothing) throws IOException {
    if (version1Shape == null) {
      version1Shape = json.wrong(wanted);
    }
    json.skip();
    return nothing;
  }

  private void readAsset(JsonCursor json) throws IOException {
    if (!json.isObject()) {
      throw json.wrong("an object");
    }
    asset = json.raw();
    try (JsonCursor fields = json.over(asset)) {
      for (String field = fields.firstField(); field != null; field = fields.nextField()) {
        switch (field) {
          case "version" -> version = fields.label();
          case "minVersion" -> minVersion = fields.label();
          default -> fields.skip();
        }
      }
    }
  }

  private boolean isVersion2() {
    if (version.equals("1")
        || version.startsWith("1.")
        || (version.isEmpty() && version1Shape != null)) {
      return false;
    } else if (version.isEmpty()) {
      throw new IllegalArgumentException("is not glTF: its JSON has no asset.version");
    } else if (!version.equals("2") && !version.startsWith("2.")) {
      throw new IllegalArgumentException("is glTF version " + version + ", not 2.0");
    } else if (!minVersion.equals("2") && !minVersion.startsWith("2.0")) {
      throw new IllegalArgumentException("needs a reader of glTF " + minVersion + ", not 2.0");
    } else if (version1Shape != null) {
      throw version1Shape;
    }
    return true;
  }

  private static SceneData readScene(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    List<Integer> roots = List.of();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      if (field.equals("nodes")) {
        roots = json.list("root nodes", JsonCursor::integer);
      } else {
        metadata.read(field, json);
      }
    }
    return new SceneData(metadata.build(), roots);
  }
}
