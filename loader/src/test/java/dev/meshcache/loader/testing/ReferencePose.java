package dev.meshcache.loader.testing;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * A model's scene at one moment, skinned and morphed as glTF says, in world space. It shares no
 * code with the product's {@code Pose}.
 */
public final class ReferencePose {
  private final ModelData model;
  private final Map<String, double[]> animated = new HashMap<>();
  private final Matrix4d[] world;
  private final List<Vector3d> corners = new ArrayList<>();

  private ReferencePose(ModelData model, List<Animation> clips, double time) {
    this.model = model;
    for (Animation clip : clips) {
      for (Animation.Channel channel : clip.channels()) {
        animated.put(
            channel.node() + channel.path(),
            Playback.valueAt(clip.samplers().get(channel.sampler()), channel.path(), time));
      }
    }
    world = new Matrix4d[model.nodes().size()];
    placeNodes().forEach(this::addTriangles);
  }

  /** Returns the scene without animation. */
  public static ReferencePose atRest(ModelData model) {
    return new ReferencePose(model, List.of(), 0);
  }

  /** Returns the scene with all of the model's clips playing: mostly it has one. */
  public static ReferencePose at(ModelData model, double seconds) {
    return new ReferencePose(model, model.animations(), seconds);
  }

  public static ReferencePose at(ModelData model, Animation clip, double seconds) {
    return new ReferencePose(model, List.of(clip), seconds);
  }

  /** Returns three corners for each triangle. */
  public List<Vector3d> corners() {
    return corners;
  }

  public int triangles() {
    return corners.size() / 3;
  }

  public double area() {
    double area = 0;
    for (int i = 0; i < corners.size(); i += 3) {
      Vector3d side = new Vector3d(corners.get(i + 1)).sub(corners.get(i));
      area += side.cross(new Vector3d(corners.get(i + 2)).sub(corners.get(i))).length() / 2;
    }
    return area;
  }

  /** Returns the least x, y and z of the triangles: zeros if there are none. */
  public double[] min() {
    return array(corners.stream().reduce((a, b) -> new Vector3d(a).min(b)).orElse(new Vector3d()));
  }

  public double[] max() {
    return array(corners.stream().reduce((a, b) -> new Vector3d(a).max(b)).orElse(new Vector3d()));
  }

  public Matrix4d world(int node) {
    return new Matrix4d(world[node]);
  }

  /** Returns the morph weights of a node with a mesh. Those that it leaves out are zero. */
  public double[] weights(int index) {
    NodeData node = model.nodes().get(index);
    List<Float> rest =
        node.weights().isEmpty() ? model.meshes().get(node.mesh()).weights() : node.weights();
    return animated.getOrDefault(index + "weights", rest.stream().mapToDouble(w -> w).toArray());
  }

  /** Returns the world matrix of the first node with this name. */
  public Matrix4d world(String name) {
    for (int node = 0; node < world.length; node++) {
      if (model.nodes().get(node).name().equals(name)) {
        return new Matrix4d(world[node]);
      }
    }
    throw new AssertionError("no node is named " + name);
  }

  /** Returns how far a corner of either pose lies from the other's nearest corner, at most. */
  public double distanceTo(ReferencePose other) {
    return distanceTo(other.corners);
  }

  public double distanceTo(List<Vector3d> points) {
    return Math.max(farthest(corners, points), farthest(points, corners));
  }

  private static double farthest(List<Vector3d> from, List<Vector3d> to) {
    return from.stream()
        .mapToDouble(a -> to.stream().mapToDouble(a::distance).min().orElse(Double.MAX_VALUE))
        .max()
        .orElse(0);
  }

  /** Finds every node's world matrix, and returns the nodes of the scene. */
  private List<Integer> placeNodes() {
    boolean[] isChild = new boolean[world.length];
    model.nodes().forEach(node -> node.children().forEach(child -> isChild[child] = true));
    List<Integer> shown = new ArrayList<>();
    for (int root = 0; root < world.length; root++) {
      if (isChild[root]) {
        continue;
      }
      boolean inScene =
          model.scenes().isEmpty()
              || model.scenes().get(Math.max(0, model.defaultScene())).roots().contains(root);
      world[root] = local(root);
      Deque<Integer> pending = new ArrayDeque<>(List.of(root));
      while (!pending.isEmpty()) {
        int node = pending.remove();
        if (inScene) {
          shown.add(node);
        }
        for (int child : model.nodes().get(node).children()) {
          world[child] = new Matrix4d(world[node]).mul(local(child));
          pending.add(child);
        }
      }
    }
    return shown;
  }

  private Matrix4d local(int node) {
    float[] rest = new float[16];
    if (model.nodes().get(node).transform().isMatrix()) {
      model.nodes().get(node).transform().copyMatrixTo(rest, 0);
      return new Matrix4d().set(rest);
    }
    model.nodes().get(node).transform().copyTrsTo(rest, 0);
    return matrix(
        animated.getOrDefault(node + "translation", new double[] {rest[0], rest[1], rest[2]}),
        animated.getOrDefault(node + "rotation", new double[] {rest[3], rest[4], rest[5], rest[6]}),
        animated.getOrDefault(node + "scale", new double[] {rest[7], rest[8], rest[9]}));
  }

  private static Matrix4d matrix(double[] translation, double[] q, double[] scale) {
    return new Matrix4d()
        .translationRotateScale(
            new Vector3d(translation),
            new Quaterniond(q[0], q[1], q[2], q[3]).normalize(),
            new Vector3d(scale));
  }

  private void addTriangles(int index) {
    NodeData node = model.nodes().get(index);
    if (node.mesh() < 0) {
      return;
    }
    MeshData mesh = model.meshes().get(node.mesh());
    double[] weights = weights(index);
    List<Matrix4d> joints = node.skin() < 0 ? List.of() : joints(model.skins().get(node.skin()));
    for (PrimitiveData primitive : mesh.primitives()) {
      Geometry geometry = primitive.geometry();
      if (geometry.attribute("POSITION") == null) {
        continue;
      }
      boolean skinned = !joints.isEmpty() && geometry.attribute("JOINTS_0") != null;
      Vector3d[] vertices = new Vector3d[geometry.vertexCount()];
      for (int i = 0; i < vertices.length; i++) {
        Vector3d morphed = morphed(geometry, i, weights);
        vertices[i] =
            skinned ? skinned(geometry, i, morphed, joints) : morphed.mulPosition(world[index]);
      }
      assemble(geometry, vertices);
    }
  }

  public List<Matrix4d> joints(Skin skin) {
    List<Matrix4d> joints = new ArrayList<>();
    for (int node : skin.joints()) {
      Matrix4d joint = new Matrix4d(world[node]);
      if (skin.inverseBindMatrices() != null) {
        joint.mul(new Matrix4d().set(element(skin.inverseBindMatrices(), joints.size())));
      }
      joints.add(joint);
    }
    return joints;
  }

  private static Vector3d morphed(Geometry geometry, int vertex, double[] weights) {
    Vector3d position = new Vector3d(element(geometry.attribute("POSITION"), vertex));
    for (int i = 0; i < Math.min(weights.length, geometry.morphTargets().size()); i++) {
      Attribute moves = geometry.morphTargets().get(i).attribute("POSITION");
      if (moves != null && weights[i] != 0) {
        position.fma(weights[i], new Vector3d(element(moves, vertex)));
      }
    }
    return position;
  }

  private static Vector3d skinned(
      Geometry geometry, int vertex, Vector3d position, List<Matrix4d> joints) {
    Vector3d sum = new Vector3d();
    for (int set = 0; geometry.attribute("JOINTS_" + set) != null; set++) {
      double[] which = element(geometry.attribute("JOINTS_" + set), vertex);
      double[] weights = element(geometry.attribute("WEIGHTS_" + set), vertex);
      for (int i = 0; i < which.length; i++) {
        if (weights[i] != 0) {
          sum.fma(weights[i], new Vector3d(position).mulPosition(joints.get((int) which[i])));
        }
      }
    }
    return sum;
  }

  private void assemble(Geometry geometry, Vector3d[] vertices) {
    int count = geometry.isIndexed() ? geometry.indexCount() : vertices.length;
    for (int i = 0; i + 2 < count; i++) {
      int[] triangle =
          switch (geometry.mode()) {
            case TRIANGLES -> i % 3 == 0 ? new int[] {i, i + 1, i + 2} : new int[0];
            case TRIANGLE_STRIP -> new int[] {i, i + 1 + i % 2, i + 2 - i % 2};
            case TRIANGLE_FAN -> new int[] {i + 1, i + 2, 0};
            default -> new int[0];
          };
      for (int corner : triangle) {
        corners.add(vertices[geometry.isIndexed() ? geometry.index(corner) : corner]);
      }
    }
  }

  private static double[] element(Attribute attribute, int index) {
    double[] element = new double[attribute.components()];
    for (int i = 0; i < element.length; i++) {
      element[i] = attribute.getFloat(index, i);
    }
    return element;
  }

  private static double[] array(Vector3d vector) {
    return new double[] {vector.x, vector.y, vector.z};
  }
}
