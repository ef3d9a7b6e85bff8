package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Gives nodes their meshes and skins. Materials belong to a model, and not to its geometry. */
final class Meshes {
  private static final int USE_BYTES = 256;

  final List<MeshData> meshes = new ArrayList<>();
  final List<Skin> skins = new ArrayList<>();

  /** The nodes that show each set of blend shapes. */
  final Map<BlendShapes, List<DraftNode>> morphed = new LinkedHashMap<>();

  private final FbxDocument document;
  private final Hierarchy hierarchy;
  private final Materials materials;
  private final Losses losses;
  private final FbxGeometry.Reader reader;
  private final Map<FbxObject, FbxGeometry> geometries = new HashMap<>();
  private final Map<FbxObject, List<FbxObject>> usualSlots = new HashMap<>();
  private final Map<Use, Integer> meshOfUse = new HashMap<>();

  private record Use(FbxObject geometry, List<FbxObject> slots) {}

  Meshes(FbxDocument document, Hierarchy hierarchy, Materials materials, Losses losses) {
    this.document = document;
    this.hierarchy = hierarchy;
    this.materials = materials;
    this.losses = losses;
    Workspace workspace = new Workspace(document.source(), document.budget());
    reader =
        new FbxGeometry.Reader(
            document, hierarchy, new BindPoses(document, hierarchy), workspace, losses);
  }

  /** Takes whether the model has nothing else to hold but one geometry. */
  void attach(SceneNode node, boolean alone) {
    List<FbxObject> slots = slots(node.model);
    for (FbxObject object : node.model.parts("Geometry")) {
      if (object.kind().equals("Mesh")
          || object.kind().equals("Line")
          || object.record().has("PolygonVertexIndex")) {
        FbxGeometry geometry = geometries.computeIfAbsent(object, read -> reader.read(read, node));
        if (!geometry.built().primitives().isEmpty()) {
          show(node, alone, geometry, use(object, slots));
        }
      } else if (!object.kind().equals("Shape")) {
        losses.add("NURBS and patches are not read; export them as polygons", node.model);
      }
    }
  }

  /** A material may be in the list twice. */
  private static List<FbxObject> slots(FbxObject owner) {
    List<FbxObject> slots = new ArrayList<>();
    for (Link link : owner.inputs()) {
      if (link.other().type().equals("Material")) {
        slots.add(link.other());
      }
    }
    return slots;
  }

  /**
   * Where an instance names no material, it has the geometry's own or else the first instance's.
   */
  private Use use(FbxObject geometry, List<FbxObject> slots) {
    List<FbxObject> usual =
        usualSlots.computeIfAbsent(
            geometry, added -> slots(added).isEmpty() ? slots : slots(added));
    Use use = new Use(geometry, new ArrayList<>(slots));
    use.slots.addAll(usual.subList(Math.min(slots.size(), usual.size()), usual.size()));
    document.budget().spend(USE_BYTES * (1.0 + use.slots.size()));
    return use;
  }

  private void show(SceneNode node, boolean alone, FbxGeometry geometry, Use use) {
    Offset offset = Offset.geometric(node.model.properties());
    Vector3dc origin = geometry.built().origin();
    FbxSkin skin = geometry.skin();
    DraftNode holder = skin != null ? node.draft : holder(node, alone, offset, origin);
    if (holder.mesh >= 0) {
      holder = hierarchy.addBelow(node);
    }
    holder.mesh =
        meshOfUse.computeIfAbsent(
            use,
            added -> {
              meshes.add(mesh(geometry, use, node));
              return meshes.size() - 1;
            });
    if (skin != null) {
      document.budget().spend((double) USE_BYTES * skin.joints());
      holder.skin = skins.size();
      skins.add(skin.bind(node, offset.matrix().translate(origin)));
    }
    if (!geometry.shapes().names.isEmpty()) {
      morphed.computeIfAbsent(geometry.shapes(), added -> new ArrayList<>()).add(holder);
    }
  }

  private DraftNode holder(SceneNode node, boolean alone, Offset offset, Vector3dc origin) {
    if (origin.lengthSquared() == 0) {
      return hierarchy.holder(node, alone, offset);
    }
    if (offset.isNone() && node.draft.matrix().equals(new Matrix4d(), 0)) {
      Offset far = new Offset(new Vector3d(origin), new Quaterniond(), new Vector3d(1));
      return hierarchy.holder(node, alone, far);
    }
    // The origin is exact as floats only while nothing is added to it.
    DraftNode own = hierarchy.holder(node, alone, offset).adopt(hierarchy.add(node.draft.name));
    own.translation.set(origin);
    return own;
  }

  private MeshData mesh(FbxGeometry geometry, Use use, SceneNode first) {
    List<PrimitiveData> primitives = new ArrayList<>();
    for (PrimitiveData primitive : geometry.built().primitives()) {
      document.budget().spend(USE_BYTES);
      int slot = primitive.material();
      if (slot < 0 || slot >= use.slots.size()) {
        slot = 0;
        if (use.slots.size() > 1) {
          losses.add(
              "faces whose material is not there have their mesh's first material", use.geometry);
        }
      }
      FbxObject material = use.slots.isEmpty() ? null : use.slots.get(slot);
      primitives.add(
          new PrimitiveData(
              primitive.geometry(),
              materials.of(material, geometry.uvSets(), primitive.geometry())));
    }
    Extras extras = Extras.of(document, use.geometry);
    List<String> names = geometry.shapes().names;
    if (!names.isEmpty()) {
      extras.put(
          "targetNames",
          names.stream().map(JsonQuoting::quoted).collect(Collectors.joining(",", "[", "]")));
    }
    String name = use.geometry.name().isEmpty() ? first.model.name() : use.geometry.name();
    document.budget().spend(2.0 * name.length());
    return new MeshData(
        new Metadata(name, null, extras.json()), primitives, geometry.shapes().atRest());
  }
}
