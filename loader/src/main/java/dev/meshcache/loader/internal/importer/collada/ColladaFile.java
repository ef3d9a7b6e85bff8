package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Camera;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.collada.motion.Animator;
import dev.meshcache.loader.internal.importer.light.Lights;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix4d;

/** Reads a Collada file: places its nodes, and gives each what it instances. */
public final class ColladaFile {
  private final Document document;
  private final Nodes nodes;
  private final Animator animator;
  private final SceneTree tree;
  private final Materials materials;
  private final Meshes meshes;
  private final Skins skins;
  private final Lights lights;
  private final List<Camera> cameras = new ArrayList<>();
  private final Map<Element, Optional<String>> lightExtensions = new HashMap<>();

  private ColladaFile(Document document) {
    this.document = document;
    Sources sources = new Sources(document);
    nodes = new Nodes(document);
    animator = new Animator(document, sources);
    tree = new SceneTree(document, nodes, animator);
    materials = new Materials(document);
    meshes = new Meshes(document, sources, materials);
    skins = new Skins(document, nodes, tree);
    lights = new Lights(document.source);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return new ColladaFile(new Document(source, bytes)).build();
  }

  private ModelData build() {
    for (SceneTree.Placed node : tree.all) {
      addMeshes(node);
      node.element.children("instance_camera").forEach(camera -> addCamera(node, camera));
      node.element.children("instance_light").forEach(light -> addLight(node, light));
    }
    if (meshes.all.isEmpty()) {
      if (Shape.PRIMITIVES.stream()
          .flatMap(tag -> document.all(tag).stream())
          .anyMatch(primitive -> document.number(primitive, "count", 1) != 0)) {
        throw new IllegalArgumentException(
            "yields no geometry: its scene shows none of its meshes");
      }
      document.source.warn("the file has no meshes");
    }
    ModelData.Builder model =
        ModelData.builder()
            .meshes(meshes.all)
            .skins(skins.all)
            .cameras(cameras)
            .animations(animator.build());
    materials.finish(model);
    nodes.finish(model);
    return lights.addTo(model.build());
  }

  /** Plain geometries become one mesh. Any other gets a child, unless the node is free for it. */
  private void addMeshes(SceneTree.Placed node) {
    List<Meshes.Instance> plain = new ArrayList<>();
    List<Meshes.Instance> others = new ArrayList<>();
    for (Element child : node.element.children()) {
      if (child.is("instance_geometry") || child.is("instance_controller")) {
        meshes.of(child).ifPresent(each -> (isPlain(node, each.form()) ? plain : others).add(each));
      }
    }
    if (!plain.isEmpty()) {
      node.draft.mesh = meshes.number(plain);
    }
    for (Meshes.Instance instance : others) {
      Meshes.Form form = instance.form();
      SkinWeights skin = form.skin();
      Matrix4d place = skin == null ? place(node, form) : new Matrix4d();
      Nodes.Draft holder = node.draft;
      if (holder.mesh >= 0 || !isIdentity(place)) {
        holder = nodes.add(holder, holder.name, place);
      }
      holder.mesh = meshes.number(List.of(instance));
      holder.skin = skin == null ? -1 : skins.add(node, instance, skin);
      animator.morph(holder.index, form.weightSource(), form.weights());
    }
  }

  private boolean isPlain(SceneTree.Placed node, Meshes.Form form) {
    return form.skin() == null && form.weights().isEmpty() && isIdentity(place(node, form));
  }

  /** Returns where a mesh lies in its node: it may have its own unit, or be far from its origin. */
  private Matrix4d place(SceneTree.Placed node, Meshes.Form form) {
    return Space.of(document, form.geometry()).into(node.space).translate(form.built().origin());
  }

  private static boolean isIdentity(Matrix4d matrix) {
    return matrix.equals(new Matrix4d(), 1e-12);
  }

  private void addCamera(SceneTree.Placed node, Element instance) {
    Element camera = find("camera", instance);
    if (camera.exists()) {
      LimitChecks.count(document.source, cameras.size() + 1L, "cameras");
      Nodes.Draft draft = node.draft;
      (draft.camera < 0 ? draft : nodes.addBelow(draft, draft.name)).camera = cameras.size();
      cameras.add(Optics.camera(document, camera, draft.name, node.space.metres()));
    }
  }

  private void addLight(SceneTree.Placed node, Element instance) {
    Element light = find("light", instance);
    if (light.exists()) {
      Nodes.Draft draft = node.draft;
      lightExtensions
          .computeIfAbsent(
              light,
              added ->
                  Optional.ofNullable(Optics.light(document, light, node.space.metres()))
                      .map(lights::add))
          .ifPresent(
              json ->
                  (draft.extensions == null ? draft : nodes.addBelow(draft, draft.name))
                          .extensions =
                      json);
    }
  }

  private Element find(String tag, Element instance) {
    Element found = document.find(tag, instance.get("url"));
    if (!found.exists()) {
      document.warnings.once(
          tag + " " + instance.get("url") + " is not in the file, and is left out");
    }
    document.visit(found);
    return found;
  }
}
