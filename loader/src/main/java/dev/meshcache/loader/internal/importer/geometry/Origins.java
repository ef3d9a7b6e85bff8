package dev.meshcache.loader.internal.importer.geometry;

import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Chooses the points that far-away meshes are measured from. Each is exact as a float, so a node
 * holds it without loss and no mesh shifts against another.
 */
final class Origins {
  static final Vector3dc ZERO = new Vector3d();

  /** A loss of less than this, in the file's unit or as a share of the mesh, never matters. */
  private static final double NEGLIGIBLE = 1e-6;

  /** One of more than this always does. */
  private static final double NOTICEABLE = 1e-3;

  /** In between, the share of the distance between vertices that may be lost. */
  private static final double OF_SPACING = 1e-2;

  /** The share of an edge that may be lost without a warning, where no origin helps. */
  private static final double OF_EDGE = 0.05;

  private final Vector3d least = new Vector3d();
  private final Vector3d most = new Vector3d();
  private Vector3dc previous = ZERO;
  private double loss;
  private long count;

  /** Starts a mesh. */
  void clear() {
    least.set(Double.POSITIVE_INFINITY);
    most.set(Double.NEGATIVE_INFINITY);
    loss = 0;
    count = 0;
  }

  void add(Vector3d position) {
    least.min(position);
    most.max(position);
    double lost = Math.max(lost(position.x), Math.max(lost(position.y), lost(position.z)));
    loss = lost > loss ? lost : loss;
    count++;
  }

  /** Returns zero unless floats would lose detail that matters. Neighbours share an origin. */
  Vector3dc choose() {
    double extent = Math.max(most.x - least.x, Math.max(most.y - least.y, most.z - least.z));
    double share = Math.min(NOTICEABLE, OF_SPACING / Math.sqrt((double) count));
    double allowed = extent == 0 ? NOTICEABLE : Math.min(NOTICEABLE, share * extent);
    allowed = Math.max(allowed, NEGLIGIBLE * Math.max(1, extent));
    if (loss <= allowed) {
      return ZERO;
    }
    if (16 * worstLoss(previous) > allowed) {
      double step = Math.scalb(1.0, Math.max(0, Math.getExponent(extent)));
      Vector3d middle = new Vector3d(least).add(most).div(2 * step);
      previous = new Vector3d(round(middle.x, step), round(middle.y, step), round(middle.z, step));
    }
    return previous;
  }

  /** Returns whether, even measured from there, a vertex in a range shifts against the next. */
  boolean losesDetail(
      Vector3dc origin, Values positions, int from, int to, IntUnaryOperator vertexOf) {
    if (loss <= NOTICEABLE || worstLoss(origin) <= NOTICEABLE) {
      return false;
    }
    Vector3d exact = new Vector3d();
    Vector3d error = new Vector3d();
    Vector3d exactBefore = new Vector3d(Double.NaN);
    Vector3d errorBefore = new Vector3d();
    for (int i = from; i < to; i++) {
      Vectors.get(positions, vertexOf.applyAsInt(i), exact).sub(origin);
      error.set((float) exact.x, (float) exact.y, (float) exact.z).sub(exact);
      if (error.distance(errorBefore)
          > Math.max(NOTICEABLE, OF_EDGE * exact.distance(exactBefore))) {
        return true;
      }
      exactBefore.set(exact);
      errorBefore.set(error);
    }
    return false;
  }

  private double worstLoss(Vector3dc origin) {
    return Math.ulp((float) Math.max(least.distance(origin), most.distance(origin))) / 2;
  }

  private static double round(double steps, double step) {
    float rounded = (float) (Math.rint(steps) * step);
    return Float.isFinite(rounded) ? rounded + 0f : 0;
  }

  private static double lost(double value) {
    return Math.abs(value - (float) value);
  }
}
