package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Attribute;
import dev.meshcache.Metadata;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.geometry.Influences;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * The bones that move one geometry. A cluster says where the mesh's node lay in its bone's space
 * when they were bound, so where that node is now does not matter.
 */
final class FbxSkin {
  private static final int MAX_JOINTS = 1 << 16;
  private static final double SAME_POSE = 1e-6;

  /**
   * @param bone null for the mesh's own node, which carries the vertices that no bone moves
   * @param repeated whether an earlier joint has this bone with another pose
   */
  private record Joint(@Nullable SceneNode bone, Matrix4d meshToBone, boolean repeated) {}

  private final FbxObject geometry;
  private final Hierarchy hierarchy;
  private final BindPoses poses;
  private final Losses losses;
  private final List<Joint> joints = new ArrayList<>();
  private final Map<SceneNode, Integer> jointOfBone = new HashMap<>();
  private final BitSet moved = new BitSet();
  private boolean blendsBones;
  private int restJoint = -1;

  FbxSkin(FbxObject geometry, Hierarchy hierarchy, BindPoses poses, Losses losses) {
    this.geometry = geometry;
    this.hierarchy = hierarchy;
    this.poses = poses;
    this.losses = losses;
  }

  /** Adds a skin's weights, given the first node that shows the mesh. False if it has no bones. */
  boolean read(FbxObject skin, SceneNode shown, Influences influences, int vertices) {
    for (FbxObject cluster : skin.parts("Deformer", "Cluster")) {
      FbxRecord record = cluster.record();
      IntBuffer indices = record.child("Indexes").ints();
      DoubleBuffer weights = record.child("Weights").doubles();
      List<FbxObject> models = cluster.parts("Model");
      SceneNode bone = models.isEmpty() ? null : hierarchy.find(models.get(0));
      if (bone == null) {
        if (indices.limit() > 0) {
          losses.add("a skin's bone is not in the scene, and moves nothing", cluster);
        }
        continue;
      }
      if (record.child("Mode").text(0).equals("Additive")) {
        losses.add("additive skin weights are blended like others", geometry);
      }
      addWeights(
          indices,
          weights,
          joint(bone, poses.meshToBone(record, bone, shown)),
          influences,
          vertices);
    }
    if (joints.isEmpty()) {
      return false;
    }
    influences.bindRest(this::restJoint);
    if (blendsBones && usesDualQuaternions(skin.record())) {
      losses.add("dual-quaternion skinning has no glTF form, and becomes linear", geometry);
    }
    return true;
  }

  int joints() {
    return joints.size();
  }

  /** Returns the skin for a node that shows the geometry, given where that lies in the node. */
  Skin bind(SceneNode shown, Matrix4d geometryToMesh) {
    List<Integer> nodes = new ArrayList<>();
    float[] matrices = new float[16 * joints.size()];
    for (Joint joint : joints) {
      new Matrix4d(joint.meshToBone).mul(geometryToMesh).get(matrices, 16 * nodes.size());
      DraftNode node = joint.bone == null ? shown.draft : joint.bone.draft;
      // A skin may name a node only once.
      nodes.add(
          joint.bone == null || joint.repeated ? node.adopt(hierarchy.add("")).index : node.index);
    }
    for (float value : matrices) {
      if (!Float.isFinite(value)) {
        throw geometry.record().problem("a bind pose holds a value that is not a finite number");
      }
    }
    return new Skin(
        Metadata.NONE, nodes, -1, Attribute.ofFloats("inverseBindMatrices", 16, matrices));
  }

  private void addWeights(
      IntBuffer indices, DoubleBuffer weights, int joint, Influences influences, int vertices) {
    boolean fits = indices.limit() == weights.limit();
    for (int i = 0; i < Math.min(indices.limit(), weights.limit()); i++) {
      int vertex = indices.get(i);
      double weight = weights.get(i);
      if (vertex < 0 || vertex >= vertices || !(weight >= -SAME_POSE)) {
        fits = false;
      } else if (weight > 0) {
        influences.add(vertex, joint, (float) weight);
        blendsBones |= moved.get(vertex);
        moved.set(vertex);
      }
    }
    if (!fits) {
      losses.add("skin weights that are negative or have no vertex are left out", geometry);
    }
  }

  private int joint(SceneNode bone, Matrix4d meshToBone) {
    Integer known = jointOfBone.putIfAbsent(bone, joints.size());
    if (known != null && joints.get(known).meshToBone.equals(meshToBone, SAME_POSE)) {
      return known;
    }
    return add(new Joint(bone, meshToBone, known != null));
  }

  private int restJoint() {
    if (restJoint < 0) {
      restJoint = add(new Joint(null, new Matrix4d(), false));
    }
    return restJoint;
  }

  private int add(Joint joint) {
    if (joints.size() == MAX_JOINTS) {
      throw new IllegalArgumentException("has a skin of more than " + MAX_JOINTS + " joints");
    }
    joints.add(joint);
    return joints.size() - 1;
  }

  private static boolean usesDualQuaternions(FbxRecord skin) {
    String type = skin.child("SkinningType").text(0);
    DoubleBuffer shares = skin.child("BlendWeights").doubles();
    boolean blended = false;
    while (type.equals("Blend") && shares.hasRemaining()) {
      blended |= shares.get() > 0;
    }
    return blended || type.equals("DualQuaternion");
  }
}
