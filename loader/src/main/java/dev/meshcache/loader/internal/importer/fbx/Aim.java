package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Turns cameras and lights, which in glTF point down -Z, the way that their models point. */
final class Aim {
  private static final double HALF = Math.sqrt(0.5);

  /** The cosine of about a tenth of a degree. */
  private static final double SAME_WAY = 1 - 1e-6;

  private Aim() {}

  /** An FBX camera looks down +X. */
  static Quaterniond ofCamera() {
    return new Quaterniond(0, -HALF, 0, HALF);
  }

  /** An FBX light shines down -Y. */
  static Quaterniond ofLight() {
    return new Quaterniond(-HALF, 0, 0, HALF);
  }

  /** Returns the node that a model keeps looking at, or null. */
  static @Nullable SceneNode target(SceneNode node, Hierarchy hierarchy) {
    for (Link link : node.model.inputs()) {
      if (link.property().equals("LookAtProperty")) {
        return hierarchy.find(link.other());
      }
    }
    return null;
  }

  /** Returns the turn within a model that points at a target at rest, upright in the scene. */
  static Quaterniond at(SceneNode target, SceneNode node, Quaterniond usual) {
    Matrix4d toLocal = new Matrix4d(node.world).invertAffine();
    Vector3d back =
        toLocal.transformPosition(target.world.getTranslation(new Vector3d())).negate().normalize();
    if (!(back.dot(new Vector3d(0, 0, 1).rotate(usual)) < SAME_WAY)) {
      return usual;
    }
    Vector3d right = toLocal.transformDirection(new Vector3d(0, 1, 0)).cross(back);
    if (right.lengthSquared() == 0) {
      toLocal.transformDirection(right.set(1, 0, 0));
    }
    Vector3d up = new Vector3d(back).cross(right.normalize());
    Quaterniond turn = new Quaterniond().setFromNormalized(new Matrix3d(right, up, back));
    return turn.isFinite() ? turn : usual;
  }
}
