package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;

/** Turns the film and lens of an FBX camera into glTF's projection. */
final class Cameras {
  private static final double NEAR = 0.1;
  private static final double DEPTH_RATIO = 1e4;
  private static final double MOST = 1e30;

  /** The tangent of half an angle that is still short of a half turn as a float. */
  private static final double WIDEST = 1e5;

  private static final double MILLIMETRES_PER_INCH = 25.4;

  /** How wide an orthographic view is at a zoom of 1, in the file's unit. */
  private static final double ORTHOGRAPHIC_EXTENT = 30;

  private static final int FIXED_WIDTH = 3;
  private static final int FIXED_HEIGHT = 4;

  private static final int BOTH_ANGLES = 0;
  private static final int HORIZONTAL_ANGLE = 1;
  private static final int VERTICAL_ANGLE = 2;

  private static final int FIT_VERTICAL = 1;
  private static final int FIT_HORIZONTAL = 2;
  private static final int FIT_FILL = 3;
  private static final int FIT_OVERSCAN = 4;

  private Cameras() {}

  /** A glTF camera ignores the scale of its node, so its distances are given in metres. */
  static Camera convert(Metadata metadata, Properties camera, double metres, boolean blender) {
    double filmWidth = positive(camera.number("FilmWidth", 0), 1);
    double filmHeight = positive(camera.number("FilmHeight", 0), 1);
    double aspect = positive(aspect(camera), filmWidth / filmHeight, 1);
    double near = positive(camera.number("NearPlane", 0) * metres, NEAR);
    double far = positive(camera.number("FarPlane", 0) * metres);
    far = (float) far > (float) near ? far : near * DEPTH_RATIO;
    long fit = camera.integer("GateFit", 0);
    boolean wide = aspect > filmWidth / filmHeight;
    boolean byWidth = fit == FIT_HORIZONTAL || fit == (wide ? FIT_FILL : FIT_OVERSCAN);
    if (camera.integer("CameraProjectionType", 0) == 1) {
      // Blender writes its own size of the view, which is that of the longer side.
      double extent = camera.number("OrthoZoom", 1) * (blender ? 1 : ORTHOGRAPHIC_EXTENT * metres);
      boolean byHeight =
          blender ? aspect < 1 : !byWidth && fit >= FIT_VERTICAL && fit <= FIT_OVERSCAN;
      double across = positive(byHeight ? extent * aspect / 2 : extent / 2, 1);
      float upward = (float) positive(across / aspect, 1);
      return new Camera(
          metadata, false, 0, 0, (float) across, upward, (float) near, (float) far, Metadata.NONE);
    }
    double film = byWidth ? filmWidth / aspect : filmHeight;
    double ofLens = film * MILLIMETRES_PER_INCH / 2 / camera.number("FocalLength", 0);
    double ofAngle = tangent(camera, "FieldOfView");
    double upward =
        switch ((int) camera.integer("ApertureMode", HORIZONTAL_ANGLE)) {
          case BOTH_ANGLES -> tangent(camera, "FieldOfViewY");
          case HORIZONTAL_ANGLE -> ofAngle / aspect;
          case VERTICAL_ANGLE -> ofAngle;
          default -> ofLens;
        };
    upward = Math.min(WIDEST, positive(upward, ofLens, ofAngle / aspect, 0.5));
    float yfov = (float) (2 * StrictMath.atan(upward));
    return new Camera(
        metadata, true, yfov, (float) aspect, 0, 0, (float) near, (float) far, Metadata.NONE);
  }

  /** With one side fixed, the property of the other holds a ratio. */
  private static double aspect(Properties camera) {
    double width = camera.number("AspectWidth", camera.number("AspectW", 0));
    double height = camera.number("AspectHeight", camera.number("AspectH", 0));
    return switch ((int) camera.integer("AspectRatioMode", 0)) {
      case FIXED_WIDTH -> 1 / height;
      case FIXED_HEIGHT -> width;
      default -> width / height;
    };
  }

  private static double tangent(Properties camera, String angle) {
    return StrictMath.tan(Math.toRadians(camera.number(angle, 0)) / 2);
  }

  /** Returns the first value that is positive and finite as a float, or 0. */
  private static double positive(double... values) {
    for (double value : values) {
      if ((float) value > 0 && value < MOST) {
        return value;
      }
    }
    return 0;
  }
}
