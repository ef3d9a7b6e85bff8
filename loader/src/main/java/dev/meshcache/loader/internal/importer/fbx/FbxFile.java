package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.SceneData;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.fbx.motion.Take;
import dev.meshcache.loader.internal.importer.fbx.motion.TakeReader;
import dev.meshcache.loader.internal.importer.light.Light;
import dev.meshcache.loader.internal.importer.light.Lights;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** Makes a model of an FBX file, from its own records. */
public final class FbxFile {
  private static final String VISIBILITY = "KHR_node_visibility";
  private static final int ATTRIBUTE_BYTES = 512;

  private final FbxDocument document;
  private final Losses losses = new Losses();
  private final Hierarchy hierarchy;
  private final Textures textures;
  private final Materials materials;
  private final Meshes meshes;
  private final List<Camera> cameras = new ArrayList<>();
  private final Lights lights;

  /** The nodes that are hidden, or below one that is. */
  private final Set<SceneNode> hidden = new HashSet<>();

  private FbxFile(FbxDocument document) {
    this.document = document;
    hierarchy = new Hierarchy(document, losses);
    textures = new Textures(document, losses);
    materials = new Materials(document, textures);
    meshes = new Meshes(document, hierarchy, materials, losses);
    lights = new Lights(document.source());
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return new FbxFile(new FbxDocument(source, bytes)).convert();
  }

  private ModelData convert() {
    Map<FbxObject, Take> takes = TakeReader.read(document);
    Clips clips = new Clips(document, hierarchy, takes, losses);
    // What a node may hold itself depends on whether it moves.
    clips.addTransforms(new Transforms(document, hierarchy, takes.values()));
    for (SceneNode node : hierarchy.nodes) {
      furnish(node, clips);
    }
    clips.addWeights(meshes.morphed);
    for (FbxObject constraint : document.objects("Constraint")) {
      // A character only names its bones, until it is switched on.
      boolean character = constraint.kind().equals("Character");
      if (constraint.properties().integer("Active", character ? 0 : 1) != 0) {
        losses.add("constraints are not applied; bake them into keys when exporting", constraint);
      }
    }
    for (FbxObject layer : document.objects("AnimationLayer")) {
      if (layer.outputs().isEmpty() && !layer.parts("AnimationCurveNode").isEmpty()) {
        losses.add("layers of keys that belong to no take are left out", layer);
      }
    }
    if (meshes.meshes.isEmpty()) {
      requireNoPolygons();
      document.source().warn("the file has no meshes");
    }
    ModelData.Builder model =
        ModelData.builder()
            .nodes(hierarchy.finish())
            .scenes(List.of(new SceneData(Metadata.NONE, List.of(0))))
            .defaultScene(0)
            .meshes(meshes.meshes)
            .skins(meshes.skins)
            .materials(materials.materials)
            .cameras(cameras)
            .animations(clips.finish());
    textures.set.finish(model);
    List<String> extensions = new ArrayList<>();
    extensions.addAll(textures.transformed ? List.of(Textures.TRANSFORM) : List.of());
    extensions.addAll(!hidden.isEmpty() ? List.of(VISIBILITY) : List.of());
    losses.report(document.source());
    return lights.addTo(model.extensionsUsed(extensions).build());
  }

  /** Gives a node all that its model holds. */
  private void furnish(SceneNode node, Clips clips) {
    List<FbxObject> attributes = node.model.parts("NodeAttribute");
    boolean alone = attributes.size() + node.model.parts("Geometry").size() == 1;
    SceneNode target = Aim.target(node, hierarchy);
    boolean aimed = false;
    Extras extras = Extras.of(document, node.model);
    for (FbxObject attribute : attributes) {
      document.budget().spend(ATTRIBUTE_BYTES + 4.0 * node.model.name().length());
      switch (attribute.kind()) {
        case "Camera" -> addCamera(node, attribute, aim(node, target, Aim.ofCamera()));
        case "Light" -> addLight(node, attribute, alone, aim(node, target, Aim.ofLight()));
        case "LodGroup" -> losses.add("all levels of a LOD group are shown at once", node.model);
        default -> {}
      }
      aimed |= attribute.kind().equals("Camera") || attribute.kind().equals("Light");
      if (!attribute.kind().equals("Camera")) {
        extras.add(attribute);
      }
    }
    meshes.attach(node, alone);
    node.draft.extras = extras.json();
    if (target != null && (!aimed || clips.moves(node) || clips.moves(target))) {
      losses.add("nodes do not keep facing their targets", node.model);
    }
    hide(node, clips);
  }

  private void hide(SceneNode node, Clips clips) {
    Properties stated = node.model.properties();
    if (stated.number("Visibility", 1) == 0 && !clips.blinks(node.model)) {
      node.draft.extend("{\"" + VISIBILITY + "\":{\"visible\":false}}");
      hidden.add(node);
    } else if (hidden.contains(node.parent)) {
      hidden.add(node);
      if (stated.integer("Visibility Inheritance", 1) == 0
          && !node.model.parts("Geometry").isEmpty()) {
        losses.add("meshes that should show below a hidden node are hidden with it", node.model);
      }
    }
  }

  private static Quaterniond aim(SceneNode node, @Nullable SceneNode target, Quaterniond usual) {
    return target == null ? usual : Aim.at(target, node, usual);
  }

  private void addCamera(SceneNode node, FbxObject camera, Quaterniond turn) {
    DraftNode holder = hierarchy.addBelow(node);
    holder.rotation.set(turn);
    holder.camera = cameras.size();
    Metadata metadata = new Metadata(node.model.name(), null, Extras.of(document, camera).json());
    double metres = hierarchy.nodes.get(0).draft.scale.y;
    cameras.add(Cameras.convert(metadata, camera.properties(), metres, document.isFromBlender()));
  }

  private void addLight(SceneNode node, FbxObject attribute, boolean alone, Quaterniond turn) {
    Light light = FbxLights.convert(node.model, attribute.properties(), losses);
    DraftNode holder =
        light.type() == Light.Type.POINT
            ? node.draft
            : hierarchy.holder(node, alone, Offset.turn(turn));
    holder = holder.lit ? hierarchy.addBelow(node) : holder;
    holder.lit = true;
    holder.extend(lights.add(light));
  }

  private void requireNoPolygons() {
    for (FbxObject geometry : document.objects("Geometry")) {
      if (geometry.record().child("PolygonVertexIndex").ints().limit() > 0) {
        throw new IllegalArgumentException("yields no geometry: no node shows any of its meshes");
      }
    }
  }
}
