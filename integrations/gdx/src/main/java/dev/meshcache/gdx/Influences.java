package dev.meshcache.gdx;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.VertexLayout;
import java.nio.FloatBuffer;

/** The heaviest joints of each vertex, as many as libGDX's default shader takes, summing to 1. */
final class Influences {
  static final int PER_VERTEX = 4;

  private final int[] joints;
  private final float[] weights;

  Influences(Geometry geometry) {
    int vertices = geometry.vertexCount();
    joints = new int[Math.multiplyExact(vertices, PER_VERTEX)];
    weights = new float[joints.length];
    float[] stored = new float[Math.multiplyExact(vertices, 8)];
    for (int set = 0; hasSet(geometry, set); set++) {
      VertexLayout layout =
          VertexLayout.EMPTY
              .with("JOINTS_" + set, ComponentType.FLOAT, 4, false)
              .with("WEIGHTS_" + set, ComponentType.FLOAT, 4, false);
      geometry.copyVerticesTo(layout, FloatBuffer.wrap(stored), 0);
      for (int vertex = 0; vertex < vertices; vertex++) {
        for (int at = vertex * 8; at < vertex * 8 + 4; at++) {
          insert(vertex * PER_VERTEX, (int) stored[at], stored[at + 4]);
        }
      }
    }
    for (int first = 0; first < weights.length; first += PER_VERTEX) {
      normalise(first);
    }
  }

  static boolean areIn(Geometry geometry) {
    return hasSet(geometry, 0);
  }

  static int mainJointOfFirstVertex(Geometry geometry) {
    Attribute joints = requireNonNull(geometry.attribute("JOINTS_0"));
    Attribute weights = requireNonNull(geometry.attribute("WEIGHTS_0"));
    int heaviest = 0;
    for (int i = 1; i < Math.min(joints.components(), weights.components()); i++) {
      heaviest = weights.getFloat(0, i) > weights.getFloat(0, heaviest) ? i : heaviest;
    }
    return weights.getFloat(0, heaviest) > 0 ? (int) joints.getFloat(0, heaviest) : 0;
  }

  int vertexCount() {
    return joints.length / PER_VERTEX;
  }

  /** A rank that the vertex does not use holds joint 0. */
  int highestJoint(int vertex) {
    int highest = 0;
    for (int at = vertex * PER_VERTEX; at < (vertex + 1) * PER_VERTEX; at++) {
      highest = Math.max(highest, joints[at]);
    }
    return highest;
  }

  int joint(int vertex, int rank) {
    return joints[vertex * PER_VERTEX + rank];
  }

  /** Returns 0 for a rank that the vertex does not use. */
  float weight(int vertex, int rank) {
    return weights[vertex * PER_VERTEX + rank];
  }

  private static boolean hasSet(Geometry geometry, int set) {
    return geometry.attribute("JOINTS_" + set) != null
        && geometry.attribute("WEIGHTS_" + set) != null;
  }

  private void insert(int first, int joint, float weight) {
    int at = first + PER_VERTEX - 1;
    if (!(weight > weights[at])) {
      return;
    }
    for (; at > first && weight > weights[at - 1]; at--) {
      joints[at] = joints[at - 1];
      weights[at] = weights[at - 1];
    }
    joints[at] = joint;
    weights[at] = weight;
  }

  private void normalise(int first) {
    if (weights[first] == 0) {
      // The shader would pull a vertex without weights to the origin.
      weights[first] = 1;
    }
    float sum = 0;
    for (int at = first; at < first + PER_VERTEX; at++) {
      sum += weights[at];
    }
    for (int at = first; at < first + PER_VERTEX; at++) {
      weights[at] /= sum;
    }
  }
}
