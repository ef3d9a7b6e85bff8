package dev.meshcache.testing;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Every finite triangle of a scene in the world, worked out through the public API alone. */
public final class SceneTriangles {
  public record Id(int node, int instance, int primitive, int triangle) {}

  /** Three corners, and whether the matrix that placed them is a mirror, flat (0) or neither. */
  public record Placed(Id id, double[][] corners, double handedness) {}

  private final Model model;
  private final Map<Id, Placed> all = new LinkedHashMap<>();

  private SceneTriangles(Model model) {
    this.model = model;
  }

  public static Map<Id, Placed> of(Model model) {
    SceneTriangles triangles = new SceneTriangles(model);
    model.scene().traverse(triangles::add);
    return triangles.all;
  }

  private void add(Node node) {
    List<Primitive> primitives = node.mesh() == null ? List.of() : node.mesh().primitives();
    float[] skinned = null;
    for (int p = 0; p < primitives.size(); p++) {
      Geometry geometry = primitives.get(p).geometry();
      if (node.skin() != null && geometry.attribute("JOINTS_0") != null) {
        skinned = skinned == null ? skinMatrix(node) : skinned;
        add(node, -1, p, geometry, skinned);
      } else if (node.instances().isEmpty()) {
        add(node, -1, p, geometry, world(node));
      } else {
        for (int i = 0; i < node.instances().get(0).count(); i++) {
          add(node, i, p, geometry, times(world(node), instance(node, i)));
        }
      }
    }
  }

  private void add(Node node, int instance, int primitive, Geometry geometry, float[] m) {
    Attribute positions = geometry.attribute("POSITION");
    double[][] columns = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    double volume = BruteForce.dot(columns[0], BruteForce.cross(columns[1], columns[2]));
    double most = Arrays.stream(columns).mapToDouble(BruteForce::length).reduce(1, (a, b) -> a * b);
    double handedness = Math.abs(volume) > 1e-9 * most ? Math.signum(volume) : 0;
    List<int[]> triangles = positions == null ? List.of() : triangles(geometry);
    for (int t = 0; t < triangles.size(); t++) {
      double[][] corners = new double[3][3];
      double sum = 0;
      for (int corner = 0; corner < 3; corner++) {
        int index = triangles.get(t)[corner];
        float[] v = element(positions, geometry.isIndexed() ? geometry.index(index) : index, 3);
        for (int i = 0; i < 3; i++) {
          corners[corner][i] =
              columns[0][i] * v[0] + columns[1][i] * v[1] + columns[2][i] * v[2] + m[12 + i];
          sum += corners[corner][i];
        }
      }
      if (Double.isFinite(sum)) {
        Id id = new Id(node.index(), instance, primitive, t);
        all.put(id, new Placed(id, corners, handedness));
      }
    }
  }

  private static List<int[]> triangles(Geometry geometry) {
    List<int[]> triangles = new ArrayList<>();
    int count = geometry.isIndexed() ? geometry.indexCount() : geometry.vertexCount();
    for (int i = 0; i + 2 < count; i++) {
      switch (geometry.mode()) {
        case TRIANGLES -> {
          if (i % 3 == 0) {
            triangles.add(new int[] {i, i + 1, i + 2});
          }
        }
        case TRIANGLE_STRIP -> triangles.add(new int[] {i, i + 1 + i % 2, i + 2 - i % 2});
        case TRIANGLE_FAN -> triangles.add(new int[] {i + 1, i + 2, 0});
        default -> {}
      }
    }
    return triangles;
  }

  private float[] skinMatrix(Node node) {
    Geometry largest =
        Collections.max(
            node.mesh().primitives().stream()
                .map(Primitive::geometry)
                .filter(geometry -> geometry.attribute("JOINTS_0") != null)
                .toList(),
            Comparator.comparingInt(Geometry::vertexCount));
    // Of joints that weigh the same, the first to get there counts.
    Map<Integer, Double> weights = new TreeMap<>(Map.of(0, 0.0));
    int joint = 0;
    for (int vertex = 0; vertex < largest.vertexCount(); vertex++) {
      float[] joints = element(largest.attribute("JOINTS_0"), vertex, 4);
      float[] shares = element(largest.attribute("WEIGHTS_0"), vertex, 4);
      for (int i = 0; i < 4; i++) {
        double sum = weights.merge((int) joints[i], (double) shares[i], Double::sum);
        joint = sum > weights.get(joint) ? (int) joints[i] : joint;
      }
    }
    Skin skin = node.skin();
    float[] world = world(model.nodes().get(skin.joints().get(joint)));
    Attribute binds = skin.inverseBindMatrices();
    return binds == null ? world : times(world, element(binds, joint, 16));
  }

  private static float[] instance(Node node, int i) {
    Map<String, float[]> parts = new TreeMap<>();
    node.instances().forEach(it -> parts.put(it.name(), element(it, i, it.components())));
    float[] matrix = new float[16];
    Transform.of(
            parts.getOrDefault("TRANSLATION", new float[3]),
            parts.getOrDefault("ROTATION", new float[] {0, 0, 0, 1}),
            parts.getOrDefault("SCALE", new float[] {1, 1, 1}))
        .copyMatrixTo(matrix, 0);
    return matrix;
  }

  private static float[] element(Attribute attribute, int index, int size) {
    float[] values = new float[size];
    for (int i = 0; i < Math.min(size, attribute.components()); i++) {
      values[i] = attribute.getFloat(index, i);
    }
    return values;
  }

  private static float[] world(Node node) {
    float[] matrix = new float[16];
    node.worldTransform(matrix, 0);
    return matrix;
  }

  private static float[] times(float[] left, float[] right) {
    float[] product = new float[16];
    for (int i = 0; i < 16; i++) {
      int row = i % 4;
      int column = i - row;
      product[i] =
          (float)
              IntStream.range(0, 4)
                  .mapToDouble(k -> (double) left[k * 4 + row] * right[column + k])
                  .reduce(0, Double::sum);
    }
    return product;
  }
}
