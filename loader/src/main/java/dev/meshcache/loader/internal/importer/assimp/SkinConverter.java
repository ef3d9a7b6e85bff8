package dev.meshcache.loader.internal.importer.assimp;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.Metadata;
import dev.meshcache.Skin;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.geometry.Influences;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** The joints that the meshes of one node share, and each vertex's weights for them. */
final class SkinConverter {
  private static final int MAX_JOINTS = 1 << 16;
  private static final float SAME_POSE = 1e-4f;

  /** Stands for the mesh's own node, which carries the vertices that no bone moves. */
  private static final int REST = -1;

  private final SourceScene scene;
  private final NodeTree tree;
  private final Map<Integer, Integer> jointOfNode = new LinkedHashMap<>();
  private final List<Matrix4d> inverseBinds = new ArrayList<>();

  SkinConverter(SourceScene scene, NodeTree tree) {
    this.scene = scene;
    this.tree = tree;
  }

  /** Adds a mesh's bones, unless one of them is a joint already and has another bind pose. */
  boolean adopt(AssimpMesh mesh) {
    Map<Integer, Matrix4d> poses = new LinkedHashMap<>();
    for (AssimpMesh.Bone bone : mesh.bones()) {
      DraftNode node = tree.find(bone.name());
      if (node != null) {
        Matrix4d pose = AffineMatrices.of(bone.inverseBind());
        Integer joint = jointOfNode.get(node.index);
        if (joint != null && !inverseBinds.get(joint).equals(pose, SAME_POSE)) {
          return false;
        }
        poses.putIfAbsent(node.index, pose.isFinite() ? pose : new Matrix4d());
      }
    }
    poses.forEach(this::joint);
    return true;
  }

  Influences influences(AssimpMesh mesh, Workspace workspace) {
    Influences influences = new Influences(workspace, mesh.vertexCount());
    for (Joint joint : jointsOf(mesh)) {
      for (int i = 0; i < joint.bone().weightCount(); i++) {
        influences.add(joint.bone().vertex(i), joint.index(), joint.bone().weight(i));
      }
    }
    influences.bindRest(() -> joint(REST, new Matrix4d()));
    return influences;
  }

  /** Returns the skin for one node that shows the meshes. */
  Skin skin(DraftNode node) {
    List<Integer> joints = new ArrayList<>();
    for (int index : jointOfNode.keySet()) {
      joints.add(index == REST ? tree.add(node, "", new Matrix4d()).index : index);
    }
    float[] matrices = new float[16 * joints.size()];
    for (int i = 0; i < joints.size(); i++) {
      inverseBinds.get(i).get(matrices, 16 * i);
    }
    return new Skin(
        Metadata.NONE, joints, -1, Attribute.ofFloats("inverseBindMatrices", 16, matrices));
  }

  private record Joint(int index, AssimpMesh.Bone bone) {}

  private List<Joint> jointsOf(AssimpMesh mesh) {
    List<Joint> joints = new ArrayList<>();
    for (AssimpMesh.Bone bone : mesh.bones()) {
      String name = bone.name();
      DraftNode node = tree.find(name);
      if (node == null) {
        scene.source.warn("bone \"" + name + "\" is not in the scene, and moves nothing");
      } else if (bone.weightCount() > 0) {
        joints.add(new Joint(requireNonNull(jointOfNode.get(node.index)), bone));
      }
    }
    return joints;
  }

  private int joint(int node, Matrix4d inverseBind) {
    if (jointOfNode.putIfAbsent(node, inverseBinds.size()) == null) {
      inverseBinds.add(inverseBind);
    }
    if (inverseBinds.size() > MAX_JOINTS) {
      throw new IllegalArgumentException("has a skin of more than " + MAX_JOINTS + " joints");
    }
    return requireNonNull(jointOfNode.get(node));
  }
}
