package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.buffer.AttributeBinding;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node whose instances still refer to accessors. */
final class NodeSpec {
  private static final float[] NO_TRANSLATION = {0, 0, 0};
  private static final float[] NO_ROTATION = {0, 0, 0, 1};
  private static final float[] NO_SCALE = {1, 1, 1};
  private static final float[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  private final MetadataFields metadata = new MetadataFields();
  private float[] translation = NO_TRANSLATION;
  private float[] rotation = NO_ROTATION;
  private float[] scale = NO_SCALE;
  private float @Nullable [] matrix;
  private int mesh = -1;
  private int skin = -1;
  private int camera = -1;
  private List<Integer> children = List.of();
  private List<Float> weights = List.of();
  private List<AttributeBinding> instances = List.of();

  private NodeSpec() {}

  static NodeSpec read(JsonCursor json) throws IOException {
    NodeSpec node = new NodeSpec();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "translation" -> node.translation = json.numbers(3);
        case "rotation" -> node.rotation = json.numbers(4);
        case "scale" -> node.scale = json.numbers(3);
        case "matrix" -> node.matrix = json.numbers(16);
        case "mesh" -> node.mesh = json.reference();
        case "skin" -> node.skin = json.reference();
        case "camera" -> node.camera = json.reference();
        case "children" -> node.children = json.list(field, JsonCursor::integer);
        case "weights" -> node.weights = json.list(field, JsonCursor::number);
        case "extensions" ->
            node.metadata.readExtensions(
                json, KnownExtensions.INSTANCING, in -> node.instances = readInstances(in));
        default -> node.metadata.read(field, json);
      }
    }
    return node;
  }

  NodeData resolve(Accessors accessors) {
    return new NodeData(
        metadata.build(),
        transform(),
        mesh,
        skin,
        camera,
        children,
        weights,
        accessors.attributes(instances));
  }

  private Transform transform() {
    Transform parts = Transform.of(translation, rotation, scale);
    // Some exporters write an identity matrix beside the parts that they mean.
    if (matrix == null || (Arrays.equals(matrix, IDENTITY) && !parts.equals(Transform.IDENTITY))) {
      return parts;
    }
    return Transform.ofMatrix(matrix);
  }

  private static List<AttributeBinding> readInstances(JsonCursor json) throws IOException {
    List<AttributeBinding> instances = List.of();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      if (field.equals("attributes")) {
        instances = AttributeBinding.readAll(json);
      } else {
        json.skip();
      }
    }
    return instances;
  }
}
