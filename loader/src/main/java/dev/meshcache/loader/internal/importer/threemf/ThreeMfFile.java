package dev.meshcache.loader.internal.importer.threemf;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelData;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.curve.Trs;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.scene.StaticScene;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Reads a 3MF file, with a node for each item of its build and each component. Slicers keep each
 * object in a part of its own (the production extension), and those parts are read too.
 */
public final class ThreeMfFile {
  private static final String MAIN_PART = "3D/3dmodel.model";
  private static final String RELATIONSHIPS = "_rels/.rels";
  private static final String MODEL_TYPE =
      "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";
  private static final Map<String, Double> METRES =
      Map.of(
          "micron",
          1e-6,
          "millimeter",
          1e-3,
          "centimeter",
          1e-2,
          "inch",
          0.0254,
          "foot",
          0.3048,
          "meter",
          1.0);

  /** What a translation may lose as floats, in the file's unit; and less for a far-away mesh. */
  private static final double NOTICEABLE = 1e-3;

  private static final double NOTICEABLE_FAR_AWAY = 1e-6;

  private final SourceFiles source;
  private final Resources resources;
  private final StaticScene scene;
  private final Map<ModelObject, Placed> meshes = new HashMap<>();

  private record Placed(int mesh, Vector3dc origin) {}

  private record Visit(ModelObject.Use use, int parent) {}

  private ThreeMfFile(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    resources = new Resources(source, bytes);
    scene = new StaticScene(source);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return new ThreeMfFile(source, bytes).toModel();
  }

  private ModelData toModel() {
    String main = mainPart();
    resources.need(main);
    ModelPart root = null;
    for (String path = resources.nextPart(); path != null; path = resources.nextPart()) {
      ModelPart part = new ModelPart(resources, path);
      part.read();
      root = root == null ? part : root;
    }
    ModelObject build = requireNonNull(root).build;
    resources.instances.check(source);
    if (build.components.isEmpty()) {
      throw new IllegalArgumentException("yields no geometry: its build has no items");
    }
    if (!METRES.containsKey(root.unit)) {
      source.warn("the unit \"" + root.unit + "\" is unknown, and is taken as millimetres");
    }
    SlicerSettings.warnOfHelpers(resources);
    Matrix4d toGltf =
        new Matrix4d(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1)
            .scale(METRES.getOrDefault(root.unit, 1e-3));
    MeshBuilder builder = resources.meshes.builder();
    Deque<Visit> pending = new ArrayDeque<>();
    push(build, addNodes(-1, "", toGltf, null), pending);
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      ModelObject object = resources.object(visit.use().key());
      Placed mesh = meshes.computeIfAbsent(object, added -> build(object, builder));
      boolean apart = !object.components.isEmpty() && mesh.mesh() >= 0;
      int node = addNodes(visit.parent(), object.name, visit.use().matrix(), apart ? null : mesh);
      if (apart) {
        addNodes(node, object.name, new Matrix4d(), mesh);
      }
      push(object, node, pending);
    }
    return scene.finish();
  }

  private static void push(ModelObject holder, int node, Deque<Visit> pending) {
    for (int i = holder.components.size() - 1; i >= 0; i--) {
      pending.push(new Visit(holder.components.get(i), node));
    }
  }

  private Placed build(ModelObject object, MeshBuilder builder) {
    BuiltMesh mesh = builder.named(object.name).build(object.firstFace, object.endFace);
    int position =
        scene.addMesh(object.name, mesh, id -> resources.properties.material(id, scene.textures));
    return new Placed(position, mesh.origin());
  }

  /**
   * Adds a node and returns it. It gets a parent for the outer half of a shear, and one for the
   * bulk of a translation that floats would round.
   */
  private int addNodes(int under, String name, Matrix4d transform, @Nullable Placed mesh) {
    Matrix4d matrix = new Matrix4d(transform);
    boolean moved = mesh != null && mesh.origin().lengthSquared() > 0;
    if (mesh != null) {
      matrix.translate(mesh.origin());
    }
    Vector3f bulk = new Vector3f((float) matrix.m30(), (float) matrix.m31(), (float) matrix.m32());
    if (!bulk.isFinite()) {
      throw new IllegalArgumentException("object \"" + name + "\" lies past the range of floats");
    }
    Vector3d rest = matrix.getTranslation(new Vector3d()).sub(bulk);
    int parent = under;
    if (rest.length() > (moved ? NOTICEABLE_FAR_AWAY : NOTICEABLE)) {
      parent = scene.addNode(parent, "", Transform.translation(bulk.x, bulk.y, bulk.z), -1);
      matrix.setTranslation(rest);
    }
    List<Transform> parts = Trs.split(matrix);
    if (parts.size() > 1) {
      parent = scene.addNode(parent, "", parts.get(0), -1);
    }
    return scene.addNode(
        parent, name, parts.get(parts.size() - 1), mesh == null ? -1 : mesh.mesh());
  }

  private String mainPart() {
    XmlTags tags = resources.xml(RELATIONSHIPS);
    while (tags.next()) {
      Map<String, String> attributes = resources.attributes(tags);
      if (MODEL_TYPE.equals(attributes.get("Type"))) {
        return attributes.getOrDefault("Target", MAIN_PART);
      }
    }
    return MAIN_PART;
  }
}
