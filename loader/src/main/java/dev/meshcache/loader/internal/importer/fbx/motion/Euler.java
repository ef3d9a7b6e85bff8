package dev.meshcache.loader.internal.importer.fbx.motion;

import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The orders in which three angles in degrees turn about fixed axes, as FBX numbers them. */
public enum Euler {
  XYZ(0, 1, 2),
  XZY(0, 2, 1),
  YZX(1, 2, 0),
  YXZ(1, 0, 2),
  ZXY(2, 0, 1),
  ZYX(2, 1, 0);

  private static final double GIMBAL_LOCK = 1e-9;

  private final int first;
  private final int second;
  private final int third;

  Euler(int first, int second, int third) {
    this.first = first;
    this.second = second;
    this.third = third;
  }

  /** The seventh order, which the format calls spheric, turns as the first does. */
  static Euler of(long number) {
    return number > 0 && number <= ZYX.ordinal() ? values()[(int) number] : XYZ;
  }

  public Quaterniond rotation(Vector3d degrees) {
    return turn(third, degrees).mul(turn(second, degrees)).mul(turn(first, degrees));
  }

  /** Finds angles for a rotation, with the middle one within a right angle of zero. */
  void angles(Quaterniond rotation, Vector3d degrees) {
    // Not a matrix, which JOML indexes through Unsafe: newer JDKs warn of that.
    Vector3d one = new Vector3d().setComponent(first, 1).rotate(rotation);
    Vector3d two = new Vector3d().setComponent(second, 1).rotate(rotation);
    Vector3d three = new Vector3d().setComponent(third, 1).rotate(rotation);
    double sign = (first + 1) % 3 == second ? 1 : -1;
    double cosine = StrictMath.hypot(one.get(first), one.get(second));
    set(degrees, second, -sign * one.get(third), cosine);
    if (cosine > GIMBAL_LOCK) {
      set(degrees, first, sign * two.get(third), three.get(third));
      set(degrees, third, sign * one.get(second), one.get(first));
    } else {
      set(degrees, first, -sign * three.get(second), two.get(second));
      degrees.setComponent(third, 0);
    }
  }

  private static void set(Vector3d degrees, int axis, double sine, double cosine) {
    degrees.setComponent(axis, Math.toDegrees(StrictMath.atan2(sine, cosine)));
  }

  private static Quaterniond turn(int axis, Vector3d degrees) {
    double half = Math.toRadians(degrees.get(axis)) / 2;
    if (half == 0) {
      return new Quaterniond();
    }
    double sine = StrictMath.sin(half);
    return new Quaterniond(
        axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0, StrictMath.cos(half));
  }
}
