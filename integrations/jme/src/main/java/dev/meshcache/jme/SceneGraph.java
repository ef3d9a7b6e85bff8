package dev.meshcache.jme;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.MorphControl;
import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.light.Light;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.math.Transform;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.CameraNode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.control.LightControl;
import dev.meshcache.Camera;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the spatials of a model's scene, in the shape and with the names that the engine's glTF
 * loader gives them: a node, below it a node for its mesh, and below that a geometry per primitive.
 */
final class SceneGraph {
  private final Model model;
  private final boolean template;
  private final Materials materials;
  private final Lights lights;
  private final Extras extras = new Extras();
  private final Node root;
  private final Targets targets = new Targets();
  private final List<Rig> rigs = new ArrayList<>();
  private final Map<Integer, Rig> rigOfNode = new HashMap<>();
  private final Map<Rig, List<Geometry>> deformed = new HashMap<>();
  private final Map<Integer, Node> spatials = new HashMap<>();
  private final IdentityHashMap<Primitive, Mesh> rigidMeshes = new IdentityHashMap<>();

  private SceneGraph(AssetManager assets, Model model, String name, boolean template) {
    this.model = model;
    this.template = template;
    this.materials = new Materials(assets, model, name);
    this.lights = new Lights(model, name);
    this.root = new Node(model.scene().name().isEmpty() ? name : model.scene().name());
  }

  /**
   * Returns the scene. A template is what the asset manager keeps, and hands out only clones of.
   */
  static Node of(AssetManager assets, Model model, String name, boolean template) {
    try {
      return new SceneGraph(assets, model, name, template).build();
    } catch (RuntimeException e) {
      throw new AssetLoadException(name + ": " + e.getMessage(), e);
    }
  }

  private Node build() {
    if (model.scenes().size() > 1) {
      // Only then does the engine's loader return the node that has the file's own extras.
      extras.give(model, root);
    }
    extras.give(model.scene(), root);
    model.scene().traverse(this::findRig);
    model.scene().traverse(this::add);
    for (Rig rig : rigs) {
      root.attachChild(rig.node());
      rig.finish();
      BindPose.reconcile(
          rig.node().getControl(SkinningControl.class).getArmature(),
          deformed.getOrDefault(rig, List.of()));
    }
    if (!model.animations().isEmpty()) {
      AnimComposer composer = new AnimComposer();
      Clips.of(model, targets).forEach(composer::addAnimClip);
      root.addControl(composer);
    }
    if (targets.hasMorphs()) {
      root.addControl(new MorphControl());
    }
    return root;
  }

  private void findRig(dev.meshcache.Node node) {
    Skin skin = node.skin();
    if (skin == null || node.mesh() == null) {
      return;
    }
    Rig rig = rigs.stream().filter(known -> known.serves(skin)).findFirst().orElse(null);
    if (rig == null) {
      rig = new Rig(model, skin, targets);
      rigs.add(rig);
    }
    rigOfNode.put(node.index(), rig);
  }

  private void add(dev.meshcache.Node node) {
    dev.meshcache.Mesh mesh = node.mesh();
    Rig rig = rigOfNode.get(node.index());
    List<Geometry> rigid = new ArrayList<>();
    List<Geometry> skinned = new ArrayList<>();
    for (int i = 0; mesh != null && i < mesh.primitives().size(); i++) {
      dev.meshcache.Geometry source = mesh.primitives().get(i).geometry();
      if (source.attribute("POSITION") != null) {
        Rig deforming = Weights.areIn(source) ? rig : null;
        (deforming == null ? rigid : skinned).add(geometry(node, mesh, i, deforming));
      }
    }
    if (rig != null && mesh != null && !skinned.isEmpty()) {
      // Joints alone place a skinned mesh, so it leaves its node's transform behind.
      Node holder = new Node(node.name());
      holder.attachChild(group(mesh.name(), skinned));
      extras.give(node, holder);
      rig.node().attachChild(holder);
      deformed.computeIfAbsent(rig, key -> new ArrayList<>()).addAll(skinned);
    }
    Light light = lights.of(node);
    boolean carries = light != null || node.camera() != null;
    if (rigWithJoint(node) != null) {
      // A joint is no spatial, so what it has goes to its attachments node.
      if (carries) {
        below(node).attachChild(spatial(node, light));
      } else if (node.extras() != null) {
        extras.give(node, below(node));
      }
    } else if (carries || skinned.isEmpty() || !rigid.isEmpty() || !node.children().isEmpty()) {
      Node spatial = spatial(node, light);
      spatial.setLocalTransform(Transforms.local(node));
      below(node.parent()).attachChild(spatial);
      spatials.put(node.index(), spatial);
      targets.add(node.index(), spatial);
    }
    if (mesh != null && !rigid.isEmpty()) {
      place(node, group(mesh.name(), rigid));
    }
  }

  private Node spatial(dev.meshcache.Node node, @Nullable Light light) {
    Camera camera = node.camera();
    Node spatial =
        camera == null
            ? new Node(node.name())
            : new CameraNode(node.name(), new ModelCamera(camera));
    extras.give(node, spatial);
    if (light != null) {
      // A light shines on what is below the spatial that has it.
      root.addLight(light);
      spatial.addControl(new LightControl(light));
    }
    return spatial;
  }

  private void place(dev.meshcache.Node node, Node mesh) {
    Node parent = below(node);
    if (node.instances().isEmpty()) {
      parent.attachChild(mesh);
      return;
    }
    for (Transform transform : Transforms.instances(node)) {
      Node copy = mesh.clone(false);
      copy.setLocalTransform(transform);
      parent.attachChild(copy);
      for (var child : copy.getChildren()) {
        targets.addMorphed(node.index(), (Geometry) child);
      }
    }
  }

  /** Returns the spatial that moves with a node, which for a joint is its attachments node. */
  private Node below(dev.meshcache.@Nullable Node node) {
    if (node == null) {
      return root;
    }
    Rig rig = rigWithJoint(node);
    return rig != null ? rig.attachments(node.index()) : spatials.getOrDefault(node.index(), root);
  }

  private @Nullable Rig rigWithJoint(dev.meshcache.Node node) {
    return rigs.stream().filter(rig -> rig.hasJoint(node.index())).findFirst().orElse(null);
  }

  private Geometry geometry(
      dev.meshcache.Node node, dev.meshcache.Mesh mesh, int index, @Nullable Rig rig) {
    Primitive primitive = mesh.primitives().get(index);
    // Software skinning writes to the mesh, so only rigid ones are shared.
    Mesh converted =
        rig == null
            ? rigidMeshes.computeIfAbsent(primitive, p -> Meshes.of(mesh, p))
            : Weights.addTo(Meshes.of(mesh, primitive), primitive.geometry(), rig.jointCount());
    Geometry geometry = new Geometry(mesh.name() + "_" + index, converted);
    extras.give(mesh, geometry);
    geometry.setMaterial(materials.of(primitive));
    if (geometry.getMaterial().getAdditionalRenderState().getBlendMode() == BlendMode.Alpha) {
      geometry.setQueueBucket(Bucket.Transparent);
    }
    StartWeights.give(
        geometry, node.weights().isEmpty() ? mesh.weights() : node.weights(), template);
    if (rig != null || node.instances().isEmpty()) {
      targets.addMorphed(node.index(), geometry);
    }
    return geometry;
  }

  private static Node group(String name, List<Geometry> geometries) {
    Node group = new Node(name);
    geometries.forEach(group::attachChild);
    return group;
  }
}
