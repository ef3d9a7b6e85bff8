package dev.meshcache.testing;

import dev.meshcache.Model;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import dev.meshcache.testing.SceneTriangles.Id;
import dev.meshcache.testing.SceneTriangles.Placed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Holds a raycaster to a test of every triangle, by other methods than its own: Cramer's rule for
 * rays, and clipping for boxes. What is found must be there, and what is surely there must be
 * found.
 */
public final class BruteForce {
  private static final double FLOAT_ERROR = 1e-6;
  private static final double DOUBLE_ERROR = 1e-12;

  private final Map<Id, Placed> byId;
  private final List<Placed> triangles;
  private final Hit hit = new Hit();
  private int hits;
  private int touches;

  public BruteForce(Model model) {
    byId = SceneTriangles.of(model);
    triangles = List.copyOf(byId.values());
  }

  /** Returns how many rays surely had to hit, so that a test can tell that it tested something. */
  public int hits() {
    return hits;
  }

  public int touches() {
    return touches;
  }

  /** Tries this many rays and boxes, near the triangles, on each model, which are all alike. */
  public void check(List<Model> models, Random random, int queries) {
    List<Raycaster> casters = models.stream().map(Raycaster::of).toList();
    double all = Double.POSITIVE_INFINITY;
    for (Raycaster caster : casters) {
      int found = caster.overlap(-all, -all, -all, all, all, all, hit, each -> true);
      require(found == triangles.size(), found + " triangles, not " + triangles.size());
    }
    for (int i = 0; i < queries && !triangles.isEmpty(); i++) {
      double[][] near = triangles.get(random.nextInt(triangles.size())).corners();
      double[] target = pointOn(near, random);
      double[] other = pointOn(triangles.get(random.nextInt(triangles.size())).corners(), random);
      double reach = length(minus(random.nextBoolean() ? other : near[0], target));
      reach = Math.min(reach > 0 ? reach : 1, 1e37);
      double[] origin = new double[3];
      double[] box = new double[6];
      for (int axis = 0; axis < 3; axis++) {
        origin[axis] = target[axis] + (random.nextInt(4) == 0 ? 0 : random.nextGaussian() * reach);
        box[axis] = target[axis] + (random.nextDouble() - 0.8) * reach / 4;
        box[axis + 3] = box[axis] + (random.nextInt(8) == 0 ? 0 : random.nextDouble() * reach / 2);
      }
      double[] direction = times(minus(target, origin), Math.pow(10, random.nextInt(9) - 4));
      if (length(direction) > 0 && size(origin) < Float.MAX_VALUE) {
        checkRay(casters, origin, direction, i % 3 == 0 ? 2 * reach * random.nextDouble() : all);
      }
      checkBox(casters, box);
    }
  }

  /** Returns a corner, a point on an edge, or one inside. */
  private static double[] pointOn(double[][] corners, Random random) {
    double u = random.nextInt(6) == 0 ? 0 : random.nextDouble();
    return mix(corners, u, random.nextInt(6) == 0 ? 0 : random.nextDouble() * (1 - u));
  }

  private void checkRay(List<Raycaster> casters, double[] o, double[] d, double max) {
    double[] unit = times(d, 1 / length(d));
    double sure = Double.POSITIVE_INFINITY;
    for (Placed triangle : triangles) {
      sure = Math.min(sure, surelyHitBy(triangle.corners(), o, unit));
    }
    hits += sure < max ? 1 : 0;
    String ray = Arrays.toString(o) + " along " + Arrays.toString(d) + " up to " + max;
    for (Raycaster caster : casters) {
      boolean found = caster.cast(o[0], o[1], o[2], d[0], d[1], d[2], max, hit);
      require(found || !(sure < max), ray + " misses what is at " + sure);
      if (found) {
        require(hit.distance() <= (float) sure, ray + " passes what is at " + sure);
        checkHit(o, unit, max, ray);
      }
      boolean any = caster.castAny(o[0], o[1], o[2], d[0], d[1], d[2], max, hit);
      require(any == found, ray + " has a nearest hit or any, but not both");
      if (any) {
        checkHit(o, unit, max, ray);
      }
    }
  }

  /** Returns a distance by which the ray hits whatever rounding does, or infinity. */
  private static double surelyHitBy(double[][] corners, double[] origin, double[] unit) {
    double[] first = minus(corners[1], corners[0]);
    double[] second = minus(corners[2], corners[0]);
    double[] start = minus(origin, corners[0]);
    double[] across = cross(unit, second);
    double determinant = dot(first, across);
    double u = dot(start, across) / determinant;
    if (!(u > 0 && u < 1)) {
      return Double.POSITIVE_INFINITY;
    }
    double[] up = cross(start, first);
    double v = dot(unit, up) / determinant;
    double t = dot(second, up) / determinant;
    double edge = size(first) + size(second);
    double doubt = DOUBLE_ERROR * (size(origin) + size(corners)) * edge / Math.abs(determinant);
    boolean sure = u > doubt && v > doubt && u + v < 1 - doubt && t > doubt * edge;
    return sure ? t + doubt * edge : Double.POSITIVE_INFINITY;
  }

  private void checkHit(double[] origin, double[] unit, double max, String ray) {
    double[][] corners = described().corners();
    require(hit.distance() >= 0 && hit.distance() <= (float) max, ray + " hits out of reach");
    require(hit.u() >= 0 && hit.v() >= 0 && hit.u() + hit.v() <= 1 + FLOAT_ERROR, ray + " is off");
    double[] reached = minus(origin, times(unit, -hit.distance()));
    double edges = size(minus(corners[1], corners[0])) + size(minus(corners[2], corners[0]));
    double allowed =
        FLOAT_ERROR * (hit.distance() + edges) + DOUBLE_ERROR * size(corners) + Float.MIN_VALUE;
    require(
        length(minus(reached, mix(corners, hit.u(), hit.v()))) <= allowed,
        ray + " is not on its triangle at " + hit.distance());
    require(Math.abs(length(normal()) - 1) < FLOAT_ERROR, ray + " has no unit normal");
  }

  /** Returns the triangle that the hit names, having checked its corners and normal. */
  private Placed described() {
    Id id = new Id(hit.node(), hit.instance(), hit.primitive(), hit.triangle());
    Placed triangle = byId.get(id);
    if (triangle == null) {
      throw new AssertionError("there is no " + id);
    }
    double[][] corners = triangle.corners();
    float[] given = new float[10];
    hit.copyCornersTo(given, 1);
    for (int i = 0; i < 9; i++) {
      require(given[1 + i] == (float) corners[i / 3][i % 3], "a corner is elsewhere");
    }
    double[] first = minus(corners[1], corners[0]);
    double[] second = minus(corners[2], corners[0]);
    double[] normal = cross(first, second);
    if (triangle.handedness() != 0 && length(normal) > 1e-6 * length(first) * length(second)) {
      double[] expected = times(normal, triangle.handedness() / length(normal));
      require(length(minus(expected, normal())) < FLOAT_ERROR, "a normal is wrong");
    }
    return triangle;
  }

  private double[] normal() {
    return new double[] {hit.normalX(), hit.normalY(), hit.normalZ()};
  }

  private void checkBox(List<Raycaster> casters, double[] b) {
    Set<Id> sure = new HashSet<>();
    Set<Id> possible = new HashSet<>();
    for (Placed triangle : triangles) {
      if (survivesClipping(triangle.corners(), b, DOUBLE_ERROR)) {
        possible.add(triangle.id());
        if (survivesClipping(triangle.corners(), b, -DOUBLE_ERROR)) {
          sure.add(triangle.id());
        }
      }
    }
    touches += sure.size();
    for (Raycaster caster : casters) {
      Set<Id> found = new HashSet<>();
      int count =
          caster.overlap(
              b[0], b[1], b[2], b[3], b[4], b[5], hit, each -> found.add(described().id()));
      require(count == found.size(), Arrays.toString(b) + " has a triangle twice");
      require(found.containsAll(sure), Arrays.toString(b) + " lacks a triangle");
      require(possible.containsAll(found), Arrays.toString(b) + " has a triangle from outside");
    }
  }

  /** Returns whether anything is left within a box that is wider by a share of the coordinates. */
  private static boolean survivesClipping(double[][] corners, double[] box, double share) {
    double margin = share * size(corners);
    for (int axis = 0; axis < 3; axis++) {
      double low = Math.min(corners[0][axis], Math.min(corners[1][axis], corners[2][axis]));
      double high = Math.max(corners[0][axis], Math.max(corners[1][axis], corners[2][axis]));
      if (high < box[axis] - margin || low > box[axis + 3] + margin) {
        return false;
      }
    }
    List<double[]> polygon = List.of(corners);
    for (int side = 0; side < 6; side++) {
      List<double[]> kept = new ArrayList<>();
      for (int i = 0; i < polygon.size(); i++) {
        double[] from = polygon.get(i);
        double[] to = polygon.get((i + 1) % polygon.size());
        double start = (from[side % 3] - box[side]) * (side < 3 ? 1 : -1) + margin;
        double end = (to[side % 3] - box[side]) * (side < 3 ? 1 : -1) + margin;
        if (start >= 0) {
          kept.add(from);
        }
        if ((start >= 0) != (end >= 0)) {
          kept.add(minus(from, times(minus(from, to), start / (start - end))));
        }
      }
      polygon = kept;
    }
    return !polygon.isEmpty();
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }

  private static double[] mix(double[][] corners, double u, double v) {
    double[] along = minus(corners[0], times(minus(corners[0], corners[1]), u));
    return minus(along, times(minus(corners[0], corners[2]), v));
  }

  private static double size(double[][] corners) {
    return size(corners[0]) + size(corners[1]) + size(corners[2]);
  }

  private static double size(double[] a) {
    return Math.abs(a[0]) + Math.abs(a[1]) + Math.abs(a[2]);
  }

  private static double[] minus(double[] a, double[] b) {
    return new double[] {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  }

  private static double[] times(double[] a, double factor) {
    return new double[] {a[0] * factor, a[1] * factor, a[2] * factor};
  }

  static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  static double length(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }
}
