package dev.meshcache.jme;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.bounding.BoundingBox;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the bounds of skinned meshes where they are drawn at rest. The engine bounds and picks a
 * mesh by its vertices, which are in the bind pose.
 *
 * <p>Mostly the two poses differ by one matrix, an exporter's axes or unit. That is moved from the
 * inverse bind matrices into the vertices, so whatever reads those is right, physics too. Where the
 * joints differ among themselves no such move is exact, and a {@link RestingMesh} takes over.
 */
final class BindPose {
  /** How far apart two poses may be and count as one, as a share of the mesh's size. */
  private static final float TOLERANCE = 1e-4f;

  private BindPose() {}

  /** Takes an armature at rest, and all that it deforms. */
  static void reconcile(Armature armature, List<Geometry> geometries) {
    Matrix4f[] rest =
        Arrays.stream(armature.computeSkinningMatrices())
            .map(Matrix4f::clone)
            .toArray(Matrix4f[]::new);
    List<BitSet> joints = geometries.stream().map(g -> jointsOf(g.getMesh())).toList();
    int first = joints.stream().flatMapToInt(BitSet::stream).findFirst().orElse(0);
    boolean[] bound = new boolean[geometries.size()];
    boolean anyApart = false;
    boolean alike = isInvertible(rest[first]);
    for (int i = 0; i < bound.length; i++) {
      BoundingBox box = (BoundingBox) geometries.get(i).getModelBound();
      bound[i] = joints.get(i).stream().allMatch(j -> agree(rest[j], Matrix4f.IDENTITY, box));
      anyApart |= !bound[i];
      alike = alike && joints.get(i).stream().allMatch(j -> agree(rest[j], rest[first], box));
    }
    if (anyApart && alike) {
      rebind(armature, geometries, rest[first]);
      return;
    }
    for (int i = 0; i < bound.length; i++) {
      if (!bound[i]) {
        geometries.get(i).setMesh(new RestingMesh(geometries.get(i).getMesh(), rest));
      }
    }
  }

  private static BitSet jointsOf(Mesh mesh) {
    IndexBuffer joints =
        IndexBuffer.wrapIndexBuffer(mesh.getBuffer(VertexBuffer.Type.BoneIndex).getData());
    FloatBuffer weights = mesh.getFloatBuffer(VertexBuffer.Type.BoneWeight);
    BitSet used = new BitSet();
    for (int i = 0; i < weights.limit(); i++) {
      if (weights.get(i) > 0) {
        used.set(joints.get(i));
      }
    }
    return used;
  }

  private static boolean isInvertible(Matrix4f matrix) {
    return Float.isFinite(1 / matrix.determinant());
  }

  /** Returns whether two matrices take every point of a box to the same place. */
  private static boolean agree(Matrix4f a, Matrix4f b, BoundingBox box) {
    Vector3f min = box.getMin(null);
    Vector3f max = box.getMax(null);
    float allowed = TOLERANCE * a.mult(min).distance(a.mult(max));
    for (int i = 0; i < 8; i++) {
      Vector3f corner =
          new Vector3f(
              (i & 1) == 0 ? min.x : max.x,
              (i & 2) == 0 ? min.y : max.y,
              (i & 4) == 0 ? min.z : max.z);
      if (a.mult(corner).distance(b.mult(corner)) > allowed) {
        return false;
      }
    }
    return true;
  }

  private static void rebind(Armature armature, List<Geometry> geometries, Matrix4f toRest) {
    Matrix4f toBind = toRest.invert();
    for (Joint joint : armature.getJointList()) {
      joint.setInverseModelBindMatrix(joint.getInverseModelBindMatrix().mult(toBind));
    }
    Matrix4f shift = toRest.clone();
    shift.setTranslation(0, 0, 0);
    // Skinning turns normals by the plain matrix too, so this changes only their length.
    Matrix4f turn = shift.mult((float) (1 / Math.cbrt(Math.abs(toRest.determinant()))));
    for (Geometry geometry : geometries) {
      Mesh mesh = geometry.getMesh();
      for (VertexBuffer.Type type :
          List.of(VertexBuffer.Type.Position, VertexBuffer.Type.BindPosePosition)) {
        transform(mesh.getFloatBuffer(type), 3, toRest);
      }
      for (VertexBuffer.Type type :
          List.of(
              VertexBuffer.Type.Normal,
              VertexBuffer.Type.BindPoseNormal,
              VertexBuffer.Type.Tangent,
              VertexBuffer.Type.BindPoseTangent)) {
        if (mesh.getBuffer(type) != null) {
          transform(mesh.getFloatBuffer(type), mesh.getBuffer(type).getNumComponents(), turn);
        }
      }
      for (MorphTarget target : mesh.getMorphTargets()) {
        transform(target.getBuffer(VertexBuffer.Type.Position), 3, shift);
        transform(target.getBuffer(VertexBuffer.Type.Normal), 3, turn);
        transform(target.getBuffer(VertexBuffer.Type.Tangent), 3, turn);
      }
      geometry.updateModelBound();
    }
  }

  private static void transform(@Nullable FloatBuffer vectors, int stride, Matrix4f matrix) {
    Vector3f v = new Vector3f();
    for (int i = 0; vectors != null && i + 2 < vectors.limit(); i += stride) {
      matrix.mult(v.set(vectors.get(i), vectors.get(i + 1), vectors.get(i + 2)), v);
      vectors.put(i, v.x).put(i + 1, v.y).put(i + 2, v.z);
    }
  }
}
