package dev.meshcache.loader.internal.transform;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Intersectionf;
import org.joml.Vector3f;

/**
 * Measures how far the morph targets move a geometry's vertices away from a level that lacks them.
 * Each is compared with the point of the level that is nearest at rest. That is sought along the
 * surface, so that one lip is not taken for the other.
 */
final class MorphDrift {
  // A search that ends early overstates the drift, and these keep it linear.
  private static final int MAX_STEPS = 8;
  private static final int MAX_FAN = 64;

  private final List<Attribute> targets;
  private final int[] vertices;
  private final FloatBuffer positions;
  // Of each vertex, the first that lies at its place in every pose. Only those are used below.
  private final int[] points;
  private final Fans full;

  /** Triangles, and the corners among them at which each point lies. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fans(int[] triangles, int[] starts, int[] corners) {}

  /**
   * Triangles and positions go by the simplifier's numbers, for which {@code vertices} has the
   * geometry's.
   */
  MorphDrift(Geometry geometry, int[] vertices, FloatBuffer positions, IntBuffer triangles) {
    this.targets = Vertices.displacements(geometry);
    this.vertices = vertices;
    this.positions = positions;
    List<Attribute> poses = new ArrayList<>(targets);
    poses.add(geometry.attribute("POSITION"));
    this.points = Vertices.firstEquals(poses, vertices);
    this.full = fans(triangles);
  }

  /** Returns the largest drift under any one target at full weight, in the geometry's units. */
  float measure(IntBuffer triangles) {
    Fans level = fans(triangles);
    int[] anchors = anchors(level);
    Search search = new Search(level);
    float most = 0;
    for (int point = 0; point < points.length; point++) {
      if (points[point] == point && anchors[point] != point) {
        most = Math.max(most, search.drift(point, anchors[point]));
      }
    }
    return most;
  }

  private Fans fans(IntBuffer list) {
    int[] triangles = new int[list.limit()];
    Arrays.setAll(triangles, i -> points[list.get(i)]);
    int[] starts = new int[points.length + 2];
    for (int point : triangles) {
      starts[point + 2]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[] corners = new int[triangles.length];
    for (int corner = 0; corner < triangles.length; corner++) {
      corners[starts[triangles[corner] + 1]++] = corner;
    }
    return new Fans(triangles, starts, corners);
  }

  /** Returns each point's nearest in the level, by edges, or -1 if its whole part is gone. */
  private int[] anchors(Fans level) {
    int[] anchors = new int[points.length];
    int[] queue = new int[points.length];
    int queued = 0;
    for (int point = 0; point < points.length; point++) {
      anchors[point] = level.starts[point] < level.starts[point + 1] ? point : -1;
      if (anchors[point] >= 0) {
        queue[queued++] = point;
      }
    }
    for (int done = 0; done < queued; done++) {
      int point = queue[done];
      for (int i = full.starts[point]; i < full.starts[point + 1]; i++) {
        for (int corner = 0; corner < 3; corner++) {
          int other = full.triangles[full.corners[i] / 3 * 3 + corner];
          if (anchors[other] < 0) {
            anchors[other] = anchors[point];
            queue[queued++] = other;
          }
        }
      }
    }
    return anchors;
  }

  /** Finds the points of one level that stand for the vertices which it lacks. */
  private final class Search {
    private final Fans level;
    private final Vector3f sought = new Vector3f();
    private final Vector3f a = new Vector3f();
    private final Vector3f b = new Vector3f();
    private final Vector3f c = new Vector3f();
    private final Vector3f found = new Vector3f();
    private final Vector3f work = new Vector3f();
    private final int[] corners = new int[3];
    private final float[] shares = new float[3];
    private float nearest;

    Search(Fans level) {
      this.level = level;
    }

    float drift(int point, int anchor) {
      Arrays.fill(corners, Math.max(anchor, 0));
      Arrays.fill(shares, anchor < 0 ? 0 : 1f / 3);
      if (anchor >= 0) {
        walk(point, anchor);
      }
      double most = 0;
      for (Attribute target : targets) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
          double gap = Vertices.finite(target, vertices[point], axis);
          for (int i = 0; i < 3; i++) {
            gap -= shares[i] * (double) Vertices.finite(target, vertices[corners[i]], axis);
          }
          squared += gap * gap;
        }
        most = Math.max(most, squared);
      }
      return (float) Math.sqrt(most);
    }

    private void walk(int point, int anchor) {
      read(point, sought);
      nearest = read(anchor, a).distanceSquared(sought);
      tryFan(anchor);
      for (int step = 0; step < MAX_STEPS; step++) {
        int second = corners[1];
        int third = corners[2];
        float before = nearest;
        tryFan(corners[0]);
        tryFan(second);
        tryFan(third);
        if (nearest == before) {
          return;
        }
      }
    }

    private void tryFan(int point) {
      int end = Math.min(level.starts[point + 1], level.starts[point] + MAX_FAN);
      for (int i = level.starts[point]; i < end; i++) {
        tryTriangle(level.corners[i] / 3 * 3);
      }
    }

    private void tryTriangle(int first) {
      read(level.triangles[first], a);
      read(level.triangles[first + 1], b);
      read(level.triangles[first + 2], c);
      Intersectionf.findClosestPointOnTriangle(a, b, c, sought, found);
      float distance = found.distanceSquared(sought);
      if (distance < nearest) {
        a.sub(found);
        b.sub(found);
        c.sub(found);
        float ofA = b.cross(c, work).length();
        float ofB = c.cross(a, work).length();
        float ofC = a.cross(b, work).length();
        float area = ofA + ofB + ofC;
        if (area > 0 && Float.isFinite(area)) {
          nearest = distance;
          System.arraycopy(level.triangles, first, corners, 0, 3);
          shares[0] = ofA / area;
          shares[1] = ofB / area;
          shares[2] = ofC / area;
        }
      }
    }

    private Vector3f read(int point, Vector3f into) {
      return into.set(
          positions.get(3 * point), positions.get(3 * point + 1), positions.get(3 * point + 2));
    }
  }
}
