package dev.meshcache.loader.internal.importer.assimp;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.Skin;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** The joints that the meshes of one node share, and each vertex's weights for them. */
final class SkinConverter {
  private static final int SET = 4;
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

  /** Returns {@code JOINTS_n} and {@code WEIGHTS_n}: heaviest first, and adding up to 1. */
  List<VertexColumn> columns(SourceMesh mesh) {
    // The influences of all vertices in one array: a weight in the high half, a joint in the low.
    int[] starts = new int[mesh.vertices + 2];
    List<Joint> bones = jointsOf(mesh.mesh);
    forEachWeight(bones, mesh.vertices, (vertex, influence) -> starts[vertex + 2]++);
    int sets = (Math.max(1, Arrays.stream(starts).max().orElse(0)) + SET - 1) / SET;
    LimitChecks.decodedBytes(
        scene.source, (long) sets * mesh.vertices * SET * (Short.BYTES + Float.BYTES));
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    long[] influences = new long[starts[starts.length - 1]];
    forEachWeight(bones, mesh.vertices, (vertex, one) -> influences[starts[vertex + 1]++] = one);

    Scratch scratch = Scratch.forJob();
    List<VertexColumn> columns = new ArrayList<>();
    ByteBuffer[] joints = new ByteBuffer[sets];
    VertexColumn[] weights = new VertexColumn[sets];
    for (int set = 0; set < sets; set++) {
      int bytes = (int) Math.min((long) mesh.vertices * SET * Float.BYTES, Integer.MAX_VALUE);
      joints[set] = scratch.allocate(bytes / 2);
      weights[set] =
          new VertexColumn(
              "WEIGHTS_" + set,
              ComponentType.FLOAT,
              SET,
              scratch.allocate(bytes),
              SET * Float.BYTES);
      columns.add(
          new VertexColumn(
              "JOINTS_" + set, ComponentType.UNSIGNED_SHORT, SET, joints[set], SET * Short.BYTES));
      columns.add(weights[set]);
    }
    for (int vertex = 0; vertex < mesh.vertices; vertex++) {
      long[] own = merged(Arrays.copyOfRange(influences, starts[vertex], starts[vertex + 1]));
      double sum = 0;
      for (long influence : own) {
        sum += weight(influence);
      }
      for (int i = 0; i < own.length; i++) {
        long influence = own[own.length - 1 - i];
        joints[i / SET].putShort((vertex * SET + i % SET) * Short.BYTES, (short) influence);
        weights[i / SET].set(vertex, i % SET, (float) (weight(influence) / sum));
      }
    }
    return columns;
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

  private interface Visitor {
    void visit(int vertex, long influence);
  }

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

  private static void forEachWeight(List<Joint> bones, int vertices, Visitor visitor) {
    for (Joint joint : bones) {
      AssimpMesh.Bone bone = joint.bone();
      for (int i = 0; i < bone.weightCount(); i++) {
        int vertex = bone.vertex(i);
        float weight = bone.weight(i);
        if (vertex >= 0 && vertex < vertices && weight > 1e-20f && weight < 1e20f) {
          visitor.visit(vertex, influence(weight, joint.index()));
        }
      }
    }
  }

  /** Returns influences lightest first, one for each joint, and at least one. */
  private long[] merged(long[] own) {
    if (own.length == 0) {
      return new long[] {influence(1, joint(REST, new Matrix4d()))};
    }
    int count = 0;
    for (long influence : own) {
      int at = 0;
      while (at < count && (int) own[at] != (int) influence) {
        at++;
      }
      own[at] =
          at == count ? influence : influence(weight(own[at]) + weight(influence), (int) influence);
      count = Math.max(count, at + 1);
    }
    Arrays.sort(own, 0, count);
    return Arrays.copyOf(own, count);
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

  private static long influence(float weight, int joint) {
    return (long) Float.floatToRawIntBits(weight) << 32 | joint;
  }

  private static float weight(long influence) {
    return Float.intBitsToFloat((int) (influence >>> 32));
  }
}
