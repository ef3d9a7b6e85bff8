package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives nodes the parts that draw their meshes. */
final class Parts implements Consumer<dev.meshcache.Node> {
  /** A part of a mesh, and the joints that its vertices count, as positions in a skin. */
  private record Drawn(MeshPart part, List<Integer> joints) {}

  private final SceneGraph graph;
  private final Materials materials;
  private final Uploads uploads;
  private final Array<MeshPart> meshParts;
  private final Ids meshIds;
  private final Ids partIds = new Ids("part", List.of());
  private final Map<MeshKey, List<Drawn>> known = new HashMap<>();

  Parts(
      Model model,
      SceneGraph graph,
      Materials materials,
      Uploads uploads,
      Array<MeshPart> meshParts) {
    this.graph = graph;
    this.materials = materials;
    this.uploads = uploads;
    this.meshParts = meshParts;
    this.meshIds = new Ids("mesh", model.meshes());
  }

  @Override
  public void accept(dev.meshcache.Node source) {
    Mesh mesh = source.mesh();
    if (mesh == null) {
      return;
    }
    Node node = graph.require(source.index());
    List<Node> holders = source.instances().isEmpty() ? List.of(node) : graph.addInstances(source);
    List<Float> weights = source.weights().isEmpty() ? mesh.weights() : source.weights();
    for (Primitive primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      if (geometry.attribute("POSITION") == null || geometry.vertexCount() == 0) {
        continue;
      }
      Materials.Look look = materials.of(primitive);
      Skin skin = Influences.areIn(geometry) ? source.skin() : null;
      // Joints alone place a skinned mesh, so its instances would coincide.
      for (Node holder : skin == null ? holders : List.of(node)) {
        boolean mirrored = placement(holder, skin, geometry).det3x3() < 0;
        MeshKey key = MeshKey.of(geometry, look, weights, skin != null, mirrored);
        for (Drawn drawn : split(key, geometry, mesh)) {
          NodePart part = new NodePart(drawn.part(), look.material());
          if (skin != null) {
            bind(part, skin, drawn.joints());
          }
          holder.parts.add(part);
        }
      }
    }
  }

  private Matrix4 placement(Node holder, @Nullable Skin skin, Geometry geometry) {
    if (skin == null) {
      return holder.globalTransform;
    }
    int joint = Influences.mainJointOfFirstVertex(geometry);
    return new Matrix4(jointNode(skin, joint).globalTransform).mul(inverseBind(skin, joint));
  }

  private List<Drawn> split(MeshKey key, Geometry geometry, Mesh mesh) {
    List<Drawn> all = known.get(key);
    if (all != null) {
      return all;
    }
    all = new ArrayList<>();
    known.put(key, all);
    List<Chunk> chunks = uploads.chunks(key, geometry);
    for (int i = 0; i < chunks.size(); i++) {
      for (Chunk.Range range : chunks.get(i).ranges()) {
        MeshPart part = new MeshPart(range.part());
        part.id = partIds.fresh(meshIds.of(mesh.index()));
        uploads.giveMesh(part, key, i);
        meshParts.add(part);
        all.add(new Drawn(part, range.joints()));
      }
    }
    return all;
  }

  private void bind(NodePart part, Skin skin, List<Integer> joints) {
    // Filled by hand: put would merge two joints of one node, and versions of libGDX differ in how
    // a map gets the typed arrays that its nodes read.
    ArrayMap<Node, Matrix4> bones = new ArrayMap<>(0);
    Node[] nodes = new Node[joints.size()];
    Matrix4[] inverseBinds = new Matrix4[nodes.length];
    part.bones = new Matrix4[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = jointNode(skin, joints.get(i));
      inverseBinds[i] = inverseBind(skin, joints.get(i));
      part.bones[i] = new Matrix4();
    }
    bones.keys = nodes;
    bones.values = inverseBinds;
    bones.size = nodes.length;
    part.invBoneBindTransforms = bones;
  }

  private Node jointNode(Skin skin, int joint) {
    if (joint < 0 || joint >= skin.joints().size()) {
      throw new GdxRuntimeException(
          "a vertex follows joint " + joint + ", but its skin has " + skin.joints().size());
    }
    return graph.require(skin.joints().get(joint));
  }

  private static Matrix4 inverseBind(Skin skin, int joint) {
    Matrix4 matrix = new Matrix4();
    Attribute stored = skin.inverseBindMatrices();
    for (int i = 0; stored != null && i < matrix.val.length; i++) {
      matrix.val[i] = stored.getFloat(joint, i);
    }
    return matrix;
  }
}
