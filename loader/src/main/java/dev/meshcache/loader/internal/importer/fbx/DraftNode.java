package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Metadata;
import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.curve.Trs;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A node of the model while it can still change. */
final class DraftNode {
  final int index;
  final String name;
  final Vector3d translation = new Vector3d();
  final Quaterniond rotation = new Quaterniond();
  final Vector3d scale = new Vector3d(1);
  final List<Integer> children = new ArrayList<>(0);

  /** How long a unit of its translation is in the scene at rest. */
  double metresPerUnit;

  @Nullable String extras;
  int mesh = -1;
  int skin = -1;
  int camera = -1;
  boolean animated;
  boolean lit;
  private @Nullable String extensions;

  DraftNode(int index, String name) {
    this.index = index;
    this.name = name;
  }

  DraftNode adopt(DraftNode child) {
    children.add(child.index);
    return child;
  }

  Matrix4d matrix() {
    return new Matrix4d().translationRotateScale(translation, rotation, scale);
  }

  Transform transform() {
    double[] trs = new double[Trs.SIZE];
    Quaterniond q = new Quaterniond(rotation).normalize();
    write(translation, q.mul(q.w < 0 ? -1 : 1), scale, trs);
    for (double value : trs) {
      if (!Float.isFinite((float) value)) {
        throw new IllegalArgumentException(
            "the transform of node \"" + name + "\" holds a value that is not a finite number");
      }
    }
    return Trs.toTransform(trs);
  }

  NodeData finish() {
    Metadata metadata = new Metadata(name, extensions, extras);
    return new NodeData(metadata, transform(), mesh, skin, camera, children, List.of(), List.of());
  }

  /** Adds the members of a JSON object to its extensions. */
  void extend(String json) {
    extensions =
        extensions == null
            ? json
            : extensions.substring(0, extensions.length() - 1) + "," + json.substring(1);
  }

  static void write(Vector3d translation, Quaterniond rotation, Vector3d scale, double[] trs) {
    for (int axis = 0; axis < 3; axis++) {
      trs[Trs.TRANSLATION + axis] = translation.get(axis);
      trs[Trs.SCALE + axis] = scale.get(axis);
    }
    Trs.setRotation(rotation, trs);
  }
}
