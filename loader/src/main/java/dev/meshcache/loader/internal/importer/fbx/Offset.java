package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.fbx.motion.Euler;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Where a mesh, camera or light sits within its model. The model's children do not share it. */
record Offset(Vector3d translation, Quaterniond rotation, Vector3d scale) {
  /** Returns a model's geometric transform. */
  static Offset geometric(Properties model) {
    return new Offset(
        model.vector("GeometricTranslation", 0),
        Euler.XYZ.rotation(model.vector("GeometricRotation", 0)),
        model.vector("GeometricScaling", 1));
  }

  static Offset turn(Quaterniond rotation) {
    return new Offset(new Vector3d(), rotation, new Vector3d(1));
  }

  boolean turns() {
    return rotation.x != 0 || rotation.y != 0 || rotation.z != 0;
  }

  boolean isNone() {
    return !turns() && translation.equals(0, 0, 0) && scale.equals(1, 1, 1);
  }

  Matrix4d matrix() {
    return new Matrix4d().translationRotateScale(translation, rotation, scale);
  }
}
