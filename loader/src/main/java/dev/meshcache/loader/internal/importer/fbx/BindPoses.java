package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import java.nio.DoubleBuffer;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Where meshes and bones lay when they were bound, for a cluster that does not say so itself. */
final class BindPoses {
  private final FbxDocument document;
  private final Hierarchy hierarchy;
  private @Nullable Map<Long, FbxRecord> byId;

  BindPoses(FbxDocument document, Hierarchy hierarchy) {
    this.document = document;
    this.hierarchy = hierarchy;
  }

  /** Returns where a mesh's node lay in the space of a cluster's bone. */
  Matrix4d meshToBone(FbxRecord cluster, SceneNode bone, SceneNode shown) {
    Matrix4d stated = matrix(cluster.child("Transform"));
    if (stated != null) {
      return stated;
    }
    Matrix4d link = matrix(cluster.child("TransformLink"));
    Matrix4d found = (link == null ? world(bone) : inScene(link)).invertAffine();
    return found.mulAffine(world(shown)).isFinite() ? found : new Matrix4d();
  }

  /** A node that is in no bind pose was bound as the scene stands. */
  private Matrix4d world(SceneNode node) {
    FbxRecord posed = byId().get(node.model.record().integer(0, 0));
    Matrix4d matrix = posed == null ? null : matrix(posed.child("Matrix"));
    return matrix == null ? new Matrix4d(node.world) : inScene(matrix);
  }

  private Matrix4d inScene(Matrix4d inFile) {
    return inFile.mulLocal(hierarchy.nodes.get(0).world);
  }

  private Map<Long, FbxRecord> byId() {
    if (byId == null) {
      byId = new HashMap<>();
      for (FbxObject pose : document.objects("Pose")) {
        for (FbxRecord posed : pose.record().children()) {
          if (pose.kind().equals("BindPose") && posed.has("Node")) {
            byId.putIfAbsent(posed.child("Node").integer(0, 0), posed);
          }
        }
      }
    }
    return byId;
  }

  private static @Nullable Matrix4d matrix(FbxRecord record) {
    DoubleBuffer numbers = record.doubles();
    if (numbers.limit() < 16) {
      return null;
    }
    double[] m = new double[16];
    numbers.get(0, m);
    Matrix4d matrix =
        new Matrix4d(
            m[0], m[1], m[2], 0, m[4], m[5], m[6], 0, m[8], m[9], m[10], 0, m[12], m[13], m[14], 1);
    return matrix.equals(new Matrix4d().scaling(0), 0) ? null : matrix;
  }
}
