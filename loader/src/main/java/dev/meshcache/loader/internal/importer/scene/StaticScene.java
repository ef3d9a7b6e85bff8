package dev.meshcache.loader.internal.importer.scene;

import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.SceneData;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.joml.Vector3dc;

/** A model in which nothing moves. Its first node is the root. */
public final class StaticScene {
  public final MaterialSet materials = new MaterialSet();
  public final TextureSet textures;
  private final SourceFiles source;
  private final List<MeshData> meshes = new ArrayList<>();
  private final List<Draft> nodes = new ArrayList<>();

  private record Draft(String name, Transform transform, int mesh, List<Integer> children) {}

  public StaticScene(SourceFiles source) {
    this.source = source;
    this.textures = new TextureSet(source);
  }

  /** Adds a mesh, given the material for each of its numbers. Returns -1 if it is empty. */
  public int addMesh(String name, BuiltMesh mesh, IntFunction<Material> materialOf) {
    List<PrimitiveData> primitives = new ArrayList<>();
    for (PrimitiveData primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      int uvSets = geometry.attribute("TEXCOORD_0") == null ? 0 : 1;
      int id = primitive.material();
      primitives.add(new PrimitiveData(geometry, materials.use(id, uvSets, materialOf)));
    }
    if (primitives.isEmpty()) {
      return -1;
    }
    meshes.add(new MeshData(Metadata.named(name), primitives, List.of()));
    return meshes.size() - 1;
  }

  /** Adds a node, and returns its number. The root has the parent -1. */
  public int addNode(int parent, String name, Transform transform, int mesh) {
    LimitChecks.count(source, nodes.size() + 1L, "nodes");
    if (parent >= 0) {
      nodes.get(parent).children().add(nodes.size());
    }
    nodes.add(new Draft(name, transform, mesh, new ArrayList<>()));
    return nodes.size() - 1;
  }

  /** Adds a root that holds nothing but other nodes. */
  public int addRoot() {
    return addNode(-1, "", Transform.translation(0, 0, 0), -1);
  }

  /** Adds a mesh, and a node of the same name at its origin. */
  public void place(int parent, String name, BuiltMesh mesh, IntFunction<Material> materialOf) {
    Vector3dc at = mesh.origin();
    Transform origin = Transform.translation((float) at.x(), (float) at.y(), (float) at.z());
    addNode(parent, name, origin, addMesh(name, mesh, materialOf));
  }

  public ModelData finish() {
    if (meshes.isEmpty()) {
      throw new IllegalArgumentException("yields no geometry: nothing in it can be drawn");
    }
    List<NodeData> finished = new ArrayList<>();
    for (Draft node : nodes) {
      Integer[] children = node.children().toArray(new Integer[0]);
      finished.add(NodeData.of(node.name(), node.transform(), node.mesh(), children));
    }
    ModelData.Builder model = ModelData.builder().meshes(meshes).materials(materials.all());
    textures.finish(model);
    return model
        .nodes(finished)
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(0))))
        .defaultScene(0)
        .build();
  }
}
