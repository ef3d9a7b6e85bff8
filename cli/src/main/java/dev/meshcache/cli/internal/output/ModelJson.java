package dev.meshcache.cli.internal.output;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Lod;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.MorphTarget;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Scene;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.json.JsonObject;
import java.util.List;
import java.util.Objects;

/** A model's structure as JSON. Nodes refer to each other by position, so no depth is too great. */
public final class ModelJson {
  private ModelJson() {}

  public static JsonObject of(String key, Model model) {
    return new JsonObject()
        .put("key", key)
        .put("scenes", model.scenes().stream().map(ModelJson::scene).toList())
        .put("nodes", model.nodes().stream().map(ModelJson::node).toList())
        .put("meshes", model.meshes().stream().map(ModelJson::mesh).toList())
        .put("materials", model.materials().size())
        .put("images", model.images().size())
        .put("skins", model.skins().size())
        .put("animations", model.animations().size())
        .put(
            "attachments",
            model.attachmentNames().stream()
                .map(name -> new JsonObject().put("name", name).put("bytes", bytes(model, name)))
                .toList())
        .put("treeBytes", treeBytes(model))
        .put("warnings", model.warnings());
  }

  /** Returns the size of a model's ray trees: 0 if it has none. */
  public static long treeBytes(Model model) {
    return ModelAccess.records(model).stream()
        .filter(record -> record.kind().equals(RecordInfo.TREE))
        .mapToLong(RecordInfo::storedBytes)
        .sum();
  }

  /** Returns the decoded size of an attachment. */
  public static int bytes(Model model, String attachment) {
    return Objects.requireNonNull(model.attachment(attachment)).remaining();
  }

  /** Returns the decoded size of a geometry's streams, without decoding them. */
  public static long bytes(Geometry geometry) {
    long bytes = indexBytes(geometry) + bytes(geometry.attributes());
    for (MorphTarget target : geometry.morphTargets()) {
      bytes += bytes(target.attributes());
    }
    for (Lod lod : geometry.lods()) {
      bytes += indexBytes(lod.geometry());
    }
    return bytes;
  }

  private static long bytes(List<Attribute> streams) {
    return streams.stream().mapToLong(Attribute::byteSize).sum();
  }

  private static long indexBytes(Geometry geometry) {
    return geometry.isIndexed() ? (long) geometry.indexCount() * geometry.indexType().bytes() : 0;
  }

  private static JsonObject scene(Scene scene) {
    return new JsonObject().put("name", scene.name()).put("roots", positions(scene.roots()));
  }

  private static JsonObject node(Node node) {
    Mesh mesh = node.mesh();
    return new JsonObject()
        .put("name", node.name())
        .put("mesh", mesh == null ? null : mesh.index())
        .put("children", positions(node.children()));
  }

  private static List<Integer> positions(List<Node> nodes) {
    return nodes.stream().map(Node::index).toList();
  }

  private static JsonObject mesh(Mesh mesh) {
    return new JsonObject()
        .put("name", mesh.name())
        .put("primitives", mesh.primitives().stream().map(ModelJson::primitive).toList());
  }

  private static JsonObject primitive(Primitive primitive) {
    Geometry geometry = primitive.geometry();
    return new JsonObject()
        .put("mode", geometry.mode().name())
        .put("vertexCount", geometry.vertexCount())
        .put("indexed", geometry.isIndexed())
        .put("indexCount", geometry.indexCount())
        .put("indexType", geometry.indexType().name())
        .put("indexBytes", indexBytes(geometry))
        .put("bytes", bytes(geometry))
        .put("material", primitive.materialIndex() < 0 ? null : primitive.materialIndex())
        .put("morphTargets", geometry.morphTargets().size())
        .put("attributes", geometry.attributes().stream().map(ModelJson::attribute).toList())
        .put("lods", geometry.lods().stream().map(ModelJson::lod).toList());
  }

  private static JsonObject attribute(Attribute stream) {
    return new JsonObject()
        .put("name", stream.name())
        .put("componentType", stream.componentType().name())
        .put("components", stream.components())
        .put("normalized", stream.normalized())
        .put("bytes", stream.byteSize());
  }

  private static JsonObject lod(Lod lod) {
    return new JsonObject()
        .put("indexCount", lod.geometry().indexCount())
        .put("error", lod.error());
  }
}
