package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * A model's place in its parent. FBX spells it in eleven parts, which always come to one
 * translation, rotation and scale:
 *
 * <pre>
 * T Roffset Rpivot Rpre R Rpost' Rpivot' Soffset Spivot S Spivot'      (' is the inverse)
 * </pre>
 */
public record LocalTransform(
    Varying<Vector3d> translation, Varying<Quaterniond> rotation, Varying<Vector3d> scale) {
  public static final String SCALING = "Lcl Scaling";
  static final String ROTATION = "Lcl Rotation";

  /** The properties that it is made of. */
  public static final Set<String> PROPERTIES =
      Set.of(
          "Lcl Translation",
          ROTATION,
          SCALING,
          "PreRotation",
          "PostRotation",
          "RotationOffset",
          "RotationPivot",
          "ScalingOffset",
          "ScalingPivot");

  public static LocalTransform of(FbxObject model, Take take) {
    Varying<Vector3d> scale = scale(model, take);
    Varying<Quaterniond> rotation = rotation(model, take);
    Varying<Vector3d> rotationPivot = take.vector(model, "RotationPivot", 0);
    Varying<Vector3d> scalingPivot = take.vector(model, "ScalingPivot", 0);

    // Where the node's origin lies from the pivot, before it is turned.
    Varying<Vector3d> arm = sum(take.vector(model, "ScalingOffset", 0), scalingPivot);
    if (!isZero(rotationPivot)) {
      arm = arm.with(rotationPivot, (a, pivot) -> new Vector3d(a).sub(pivot));
    }
    if (!isZero(scalingPivot)) {
      arm = sum(arm, scalingPivot.with(scale, (pivot, s) -> new Vector3d(pivot).mul(s).negate()));
    }
    Varying<Vector3d> offset = sum(take.vector(model, "RotationOffset", 0), rotationPivot);
    if (!isZero(arm)) {
      offset = sum(offset, arm.with(rotation, (a, q) -> new Vector3d(a).rotate(q)));
    }
    return new LocalTransform(
        sum(take.vector(model, "Lcl Translation", 0), offset), rotation, scale);
  }

  public static Varying<Vector3d> scale(FbxObject model, Take take) {
    return take.vector(model, SCALING, 1);
  }

  static Euler order(Properties model) {
    return hasRotationSpace(model) ? Euler.of(model.integer("RotationOrder", 0)) : Euler.XYZ;
  }

  private static Varying<Quaterniond> rotation(FbxObject model, Take take) {
    Varying<Quaterniond> rotation =
        take.vector(model, ROTATION, 0).map(order(model.properties())::rotation);
    if (!hasRotationSpace(model.properties())) {
      return rotation;
    }
    Varying<Vector3d> pre = take.vector(model, "PreRotation", 0);
    Varying<Vector3d> post = take.vector(model, "PostRotation", 0);
    if (!isZero(pre)) {
      rotation = rotation.with(pre.map(Euler.XYZ::rotation), (q, p) -> new Quaterniond(p).mul(q));
    }
    if (!isZero(post)) {
      Varying<Quaterniond> undo = post.map(degrees -> Euler.XYZ.rotation(degrees).conjugate());
      rotation = rotation.with(undo, (q, p) -> new Quaterniond(q).mul(p));
    }
    return rotation;
  }

  /** Without it, the order and the rotations before and after do not count. */
  private static boolean hasRotationSpace(Properties model) {
    return model.integer("RotationActive", 1) != 0
        && model.integer("RotationSpaceForLimitOnly", 0) == 0;
  }

  private static Varying<Vector3d> sum(Varying<Vector3d> one, Varying<Vector3d> other) {
    return isZero(other) ? one : one.with(other, (a, b) -> new Vector3d(a).add(b));
  }

  private static boolean isZero(Varying<Vector3d> vector) {
    return vector.isConstant() && vector.at(0).lengthSquared() == 0;
  }
}
