package dev.meshcache.loader.internal.importer.fbx;

import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** The axes and the unit that an FBX file declares. */
final class FbxAxes {
  private static final double METRES_PER_CENTIMETRE = 0.01;
  private static final List<String> AXES = List.of("CoordAxis", "UpAxis", "FrontAxis");

  private FbxAxes() {}

  /** Returns the matrix that brings the scene to metres, with Y up and Z to the front. */
  static Matrix4d toGltf(Map<String, Double> settings) {
    Matrix4d matrix = new Matrix4d().scaling(0);
    for (int row = 0; row < AXES.size(); row++) {
      int axis = settings.getOrDefault(AXES.get(row), (double) row).intValue();
      double sign = settings.getOrDefault(AXES.get(row) + "Sign", 1.0);
      if (axis >= 0 && axis < AXES.size()) {
        matrix.set(axis, row, sign < 0 ? -1 : 1);
      }
    }
    if (matrix.determinant3x3() == 0) {
      matrix.identity();
    }
    double centimetres = settings.getOrDefault("UnitScaleFactor", 1.0);
    return matrix.scale(METRES_PER_CENTIMETRE * (centimetres > 0 ? centimetres : 1));
  }
}
