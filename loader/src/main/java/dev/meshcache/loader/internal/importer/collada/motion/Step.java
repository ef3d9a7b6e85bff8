package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.curve.Trs;
import java.util.Map;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** One of the elements that, one after another, make up a node's transform. */
final class Step {
  /** The position of a rotation's angle, after its axis. */
  static final int ANGLE = 3;

  private static final double[] IDENTITY = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  private static final Map<String, double[]> DEFAULTS =
      Map.of(
          "translate", new double[3],
          "rotate", new double[4],
          "scale", new double[] {1, 1, 1},
          "matrix", IDENTITY,
          "lookat", new double[] {0, 0, 0, 0, 0, -1, 0, 1, 0},
          "skew", new double[7]);

  /** How far from equal and from square a matrix's axes are by its rounding alone. */
  private static final double ROUNDING = 1e-4;

  final Element element;
  final double[] rest;

  Step(Document document, Element element) {
    this.element = element;
    rest = document.numbers(element, DEFAULTS.getOrDefault(element.tag(), IDENTITY));
    for (double value : rest) {
      if (!Float.isFinite((float) value)) {
        String node = "the transform of node \"" + element.parent().name();
        throw document.problem(element, node + "\" holds a value that is not a finite number");
      }
    }
  }

  /** Returns how many numbers an element has if it is a step, and otherwise 0. */
  static int size(Element element) {
    double[] defaults = element.parent().is("node") ? DEFAULTS.get(element.tag()) : null;
    return defaults == null ? 0 : defaults.length;
  }

  /** Returns whether it may scale one axis more than another, so that a later turn shears. */
  boolean stretches(boolean animated) {
    if (!element.is("scale") && !element.is("matrix") && !element.is("skew")) {
      return false;
    }
    double[] trs = new double[Trs.SIZE];
    Trs.decompose(matrix(rest), 0, trs);
    double x = trs[Trs.SCALE];
    double spread = Math.abs(trs[Trs.SCALE + 1] - x) + Math.abs(trs[Trs.SCALE + 2] - x);
    return animated || spread > ROUNDING * Math.abs(x);
  }

  boolean turns(boolean animated) {
    if (element.is("translate") || element.is("scale")) {
      return false;
    }
    return animated || !matrix(rest).setTranslation(0, 0, 0).equals(new Matrix4d(), 1e-9);
  }

  boolean shears() {
    return Trs.shear(matrix(rest)) > ROUNDING;
  }

  Matrix4d matrix(double[] v) {
    return switch (element.tag()) {
      case "translate" -> new Matrix4d().translation(v[0], v[1], v[2]);
      case "rotate" -> new Matrix4d().rotation(rotation(v));
      case "scale" -> new Matrix4d().scaling(v[0], v[1], v[2]);
      case "lookat" -> lookAt(v);
      case "skew" -> skew(v);
      default -> Matrices.ofRows(v);
    };
  }

  static Quaterniond rotation(double[] v) {
    Vector3d axis = new Vector3d(v[0], v[1], v[2]).normalize();
    return axis.isFinite() ? Trs.rotation(Math.toRadians(v[ANGLE]), axis) : new Quaterniond();
  }

  /** Stands at an eye, with -Z towards a point and Y as near as it can be to a direction. */
  private static Matrix4d lookAt(double[] v) {
    Vector3d back = new Vector3d(v[0] - v[3], v[1] - v[4], v[2] - v[5]).normalize();
    Vector3d right = new Vector3d(v[6], v[7], v[8]).cross(back).normalize();
    Matrix4d matrix = new Matrix4d();
    if (right.isFinite()) {
      matrix.set3x3(new Matrix3d(right, new Vector3d(back).cross(right), back));
    }
    return matrix.setTranslation(v[0], v[1], v[2]);
  }

  /** As in RenderMan: slides points along a second axis, so that a first one turns by an angle. */
  private static Matrix4d skew(double[] v) {
    Vector3d along = new Vector3d(v[4], v[5], v[6]).normalize();
    Vector3d across = new Vector3d(v[1], v[2], v[3]);
    double lead = across.dot(along);
    double height = across.fma(-lead, along).length();
    double slide =
        StrictMath.tan(StrictMath.atan2(lead, height) + Math.toRadians(v[0])) - lead / height;
    double[] rows = IDENTITY.clone();
    for (int i = 0; i < 9; i++) {
      rows[i / 3 * 4 + i % 3] += slide * along.get(i / 3) * across.get(i % 3) / height;
    }
    Matrix4d matrix = Matrices.ofRows(rows);
    return matrix.isFinite() ? matrix : new Matrix4d();
  }
}
