package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** The axes and the unit that an FBX file declares. */
final class FbxAxes {
  private static final double METRES_PER_CENTIMETRE = 0.01;
  private static final List<String> AXES = List.of("CoordAxis", "UpAxis", "FrontAxis");

  private FbxAxes() {}

  /** Makes the root bring the scene to metres, with Y up and Z to the front. */
  static void toGltf(Properties settings, DraftNode root) {
    Matrix3d matrix = new Matrix3d().zero();
    for (int row = 0; row < AXES.size(); row++) {
      long axis = settings.integer(AXES.get(row), row);
      if (axis >= 0 && axis < AXES.size()) {
        double sign = settings.number(AXES.get(row) + "Sign", 1) < 0 ? -1 : 1;
        matrix.setRow(row, new Vector3d().setComponent((int) axis, sign));
      }
    }
    if (matrix.determinant() == 0) {
      matrix.identity();
    }
    double mirror = matrix.determinant();
    root.rotation.setFromNormalized(matrix.scale(mirror, 1, 1));
    double centimetres = settings.number("UnitScaleFactor", 1);
    root.scale.set(mirror, 1, 1).mul(METRES_PER_CENTIMETRE * (centimetres > 0 ? centimetres : 1));
  }
}
