package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.internal.natives.assimp.AssimpCamera;
import dev.meshcache.loader.internal.importer.assimp.NodeTree.DraftNode;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.DeclaredCamera;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Turns Assimp's cameras into glTF's, which look down their node's -Z with +Y up. */
final class CameraConverter {
  private static final float NEAR = 0.1f;
  private static final float DEPTH_RATIO = 1e4f;

  private CameraConverter() {}

  static List<Camera> attach(SourceScene scene, NodeTree tree) {
    List<AssimpCamera> parsed = scene.parsed.cameras();
    LimitChecks.count(scene.source, parsed.size(), "cameras");
    List<Camera> cameras = new ArrayList<>();
    for (AssimpCamera camera : parsed) {
      String reported = camera.name();
      String name = scene.realName(reported);
      DraftNode node = Objects.requireNonNullElse(tree.find(reported), tree.imported().get(0));
      DeclaredCamera declared = scene.corrections.camera(reported);
      Matrix4d belowRoot = declared.pose();
      Matrix4d pose = belowRoot == null ? pose(camera) : within(node, belowRoot);
      if (!pose.isFinite()) {
        pose.identity();
      }
      if (node.camera >= 0 || !pose.equals(new Matrix4d(), 1e-6)) {
        node = tree.add(node, name, pose);
      }
      node.camera = cameras.size();
      cameras.add(convert(scene.corrections, Metadata.named(name), camera, declared));
    }
    return cameras;
  }

  private static Matrix4d pose(AssimpCamera camera) {
    return new Matrix4d()
        .translationRotateTowards(
            vector(camera.position()), vector(camera.lookAt()).negate(), vector(camera.up()));
  }

  private static Matrix4d within(DraftNode node, Matrix4d belowRoot) {
    Matrix4d path = new Matrix4d();
    for (DraftNode each = node; each.parent != null; each = each.parent) {
      path.mulLocal(each.matrix);
    }
    return path.invert().mul(belowRoot);
  }

  private static Camera convert(
      Corrections corrections, Metadata name, AssimpCamera camera, DeclaredCamera declared) {
    float aspect = DeclaredCamera.positive(camera.aspect());
    float shape = DeclaredCamera.positive(aspect, 1);
    float near = DeclaredCamera.positive(camera.near(), NEAR);
    float far = DeclaredCamera.positive(camera.far());
    far = far > near ? far : near * DEPTH_RATIO;
    float xmag = DeclaredCamera.positive(camera.orthographicWidth());
    if (xmag > 0) {
      float ymag = DeclaredCamera.positive(xmag / shape);
      return new Camera(name, false, 0, 0, xmag, ymag, near, far, Metadata.NONE);
    }
    double across = StrictMath.tan(declared.xfov() / 2);
    double fallback = corrections.tanHalfYfov(camera.horizontalFov(), shape);
    float yfov = (float) (2 * Math.atan(DeclaredCamera.positive(across / shape, fallback, 0.5)));
    return new Camera(name, true, yfov, aspect, 0, 0, near, far, Metadata.NONE);
  }

  private static Vector3d vector(AssimpCamera.Vector vector) {
    return new Vector3d(vector.x(), vector.y(), vector.z());
  }
}
