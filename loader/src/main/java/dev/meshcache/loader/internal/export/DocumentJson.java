package dev.meshcache.loader.internal.export;

import dev.meshcache.Attribute;
import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Scene;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Writes a model's JSON: the asset, scenes, nodes and cameras here, and the rest in turn. */
final class DocumentJson {
  private static final String INSTANCING = "EXT_mesh_gpu_instancing";
  private static final List<Float> IDENTITY =
      List.of(1f, 0f, 0f, 0f, 0f, 1f, 0f, 0f, 0f, 0f, 1f, 0f, 0f, 0f, 0f, 1f);

  private final Model model;
  private final JsonOut out;
  private final BinaryChunk binary;
  private final MeshJson meshes;
  private final IdentityHashMap<Skin, Integer> skins;
  private final IdentityHashMap<Camera, Integer> cameras;

  DocumentJson(Model model, JsonOut out, BinaryChunk binary) {
    this.model = model;
    this.out = out;
    this.binary = binary;
    this.meshes = new MeshJson(model, out, binary);
    this.skins = positions(model.skins());
    this.cameras = positions(model.cameras());
  }

  void write(PngConversion pngs) throws IOException {
    out.object("asset", model.asset(), this::asset);
    // A viewer shows nothing without a scene, so the one made of all roots is written too.
    boolean makeScene = model.scenes().isEmpty() && !model.nodes().isEmpty();
    List<Scene> scenes = makeScene ? List.of(model.scene()) : model.scenes();
    out.integer("scene", scenes.indexOf(model.scene()), -1);
    out.objects("scenes", scenes, this::scene);
    out.objects("nodes", model.nodes(), this::node);
    out.objects("cameras", model.cameras(), this::camera);
    meshes.write();
    new MotionJson(out, binary).write(model);
    new AppearanceJson(model, ImageFiles.of(model, out, pngs), out, binary).write();
    binary.describe(out);
    out.metadata(new Metadata("", model.extensions(), model.extras()));
    out.declareExtensions(model);
  }

  private void asset(String json) throws IOException {
    Map<String, String> kept = JsonMembers.read(json);
    Map<String, String> fields = kept == null ? new LinkedHashMap<>() : kept;
    fields.put("version", "\"2.0\"");
    fields.remove("minVersion");
    fields.putIfAbsent("generator", "\"meshcache\"");
    for (Map.Entry<String, String> field : fields.entrySet()) {
      out.raw(field.getKey(), field.getValue());
    }
  }

  private void scene(Scene scene) throws IOException {
    out.integers("nodes", scene.roots().stream().map(Node::index).toList());
    out.metadata(scene.metadata());
  }

  private void node(Node node) throws IOException {
    out.integers("children", node.children().stream().map(Node::index).toList());
    transform(node.transform());
    out.integer("camera", cameras.getOrDefault(node.camera(), -1), -1);
    Map<String, String> extensions = out.extensions(node.metadata());
    int mesh = meshes.position(node.mesh());
    if (mesh >= 0) {
      out.integer("mesh", mesh);
      out.integer("skin", skins.getOrDefault(node.skin(), -1), -1);
      out.numbers("weights", node.weights());
      StringJoiner instances = new StringJoiner(",", "{\"attributes\":{", "}}").setEmptyValue("");
      for (Attribute attribute : meshes.writable(node.instances())) {
        instances.add(
            JsonMembers.quote(attribute.name())
                + ":"
                + binary.accessor(Block.of(attribute, Block.Role.VALUES)));
      }
      if (instances.length() > 0) {
        extensions.put(INSTANCING, instances.toString());
      }
    }
    out.metadata(node.metadata(), extensions);
  }

  private void transform(Transform transform) throws IOException {
    float[] values = new float[16];
    if (transform.isMatrix()) {
      transform.copyMatrixTo(values, 0);
      part("matrix", values, 0, IDENTITY);
    } else {
      transform.copyTrsTo(values, 0);
      part("translation", values, 0, List.of(0f, 0f, 0f));
      part("rotation", values, 3, List.of(0f, 0f, 0f, 1f));
      part("scale", values, 7, List.of(1f, 1f, 1f));
    }
  }

  private void part(String field, float[] values, int from, List<Float> implied)
      throws IOException {
    List<Float> part =
        IntStream.range(from, from + implied.size()).mapToObj(i -> values[i]).toList();
    if (!part.equals(implied)) {
      out.numbers(field, part);
    }
  }

  private void camera(Camera camera) throws IOException {
    String type = camera.perspective() ? "perspective" : "orthographic";
    out.text("type", type);
    out.object(type, camera, this::projection);
    out.metadata(camera.metadata());
  }

  private void projection(Camera camera) throws IOException {
    out.number("znear", camera.znear());
    if (camera.perspective()) {
      out.number("zfar", camera.zfar(), Float.POSITIVE_INFINITY);
      out.number("yfov", camera.yfov());
      out.number("aspectRatio", camera.aspectRatio(), 0);
    } else {
      out.number("zfar", Math.min(camera.zfar(), Float.MAX_VALUE));
      out.number("xmag", camera.xmag());
      out.number("ymag", camera.ymag());
    }
    out.metadata(camera.projectionMetadata());
  }

  /** A model decodes each object once, so identity tells equal skins or cameras apart. */
  private static <T> IdentityHashMap<T, Integer> positions(List<T> items) {
    IdentityHashMap<T, Integer> positions = new IdentityHashMap<>();
    for (int i = 0; i < items.size(); i++) {
      positions.put(items.get(i), i);
    }
    return positions;
  }
}
