package dev.meshcache;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Slices;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the scene of a {@link ModelData} draws its meshes at rest. */
final class Placements {
  private static final int FLOATS = Transform.MATRIX_FLOATS;
  private static final String JOINTS = "JOINTS_0";

  /** Which of a mesh's primitives are meant. Under a skin, those with joints are placed apart. */
  enum Part {
    ALL,
    RIGID,
    SKINNED
  }

  /** Primitives that are placed together. */
  record Group(int mesh, Part part) {
    boolean holds(Geometry geometry) {
      return part == Part.ALL || (geometry.attribute(JOINTS) != null) == (part == Part.SKINNED);
    }
  }

  /** A node's use of a group, which it draws so many times. */
  record Use(int node, Group group, int copies) {}

  interface Visitor {
    /** Is lent a column-major matrix. The instance is -1 where there are none. */
    void visit(int instance, float[] matrix);
  }

  private final ModelData data;
  private final float[] world;
  private final List<Use> uses = new ArrayList<>();
  private final Map<Integer, Integer> jointsByMesh = new HashMap<>();
  private final IdentityHashMap<Attribute, Integer> jointsByStream = new IdentityHashMap<>();
  private final float[] local = new float[FLOATS];
  private final float[] matrix = new float[FLOATS];

  Placements(ModelData data) {
    this.data = data;
    this.world = data.hierarchy().worldMatrices();
    BitSet shown = shown(data);
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      NodeData node = data.nodes().get(i);
      if (node.mesh() >= 0) {
        boolean skinned = node.skin() >= 0 && !data.skins().get(node.skin()).joints().isEmpty();
        int copies = node.instances().isEmpty() ? 1 : node.instances().get(0).count();
        uses.add(new Use(i, new Group(node.mesh(), skinned ? Part.RIGID : Part.ALL), copies));
        if (skinned) {
          uses.add(new Use(i, new Group(node.mesh(), Part.SKINNED), 1));
        }
      }
    }
  }

  /** Returns the nodes of the scene that {@link Model#scene()} chooses. */
  private static BitSet shown(ModelData data) {
    BitSet shown = new BitSet();
    if (data.scenes().isEmpty()) {
      shown.set(0, data.nodes().size());
      return shown;
    }
    Deque<Integer> open =
        new ArrayDeque<>(data.scenes().get(Math.max(0, data.defaultScene())).roots());
    while (!open.isEmpty()) {
      int node = open.pop();
      if (!shown.get(node)) {
        shown.set(node);
        open.addAll(data.nodes().get(node).children());
      }
    }
    return shown;
  }

  List<Use> uses() {
    return uses;
  }

  /** Visits each copy of a use whose group is not empty. */
  void visit(Use use, Visitor visitor) {
    NodeData node = data.nodes().get(use.node());
    if (use.group().part() == Part.SKINNED) {
      visitor.visit(-1, skinned(node, use.group()));
    } else if (node.instances().isEmpty()) {
      System.arraycopy(world, use.node() * FLOATS, matrix, 0, FLOATS);
      visitor.visit(-1, matrix);
    } else {
      Attribute translations = instances(use.node(), "TRANSLATION", 3);
      Attribute rotations = instances(use.node(), "ROTATION", 4);
      Attribute scales = instances(use.node(), "SCALE", 3);
      float[] values = Transform.IDENTITY.values().clone();
      Transform instance = new Transform(values);
      for (int i = 0; i < use.copies(); i++) {
        read(translations, i, values, 0);
        read(rotations, i, values, 3);
        read(scales, i, values, 7);
        instance.copyMatrixTo(local, 0);
        Hierarchy.multiply(world, use.node() * FLOATS, local, matrix, 0);
        visitor.visit(i, matrix);
      }
    }
  }

  private @Nullable Attribute instances(int node, String name, int components) {
    Attribute found = Attribute.find(data.nodes().get(node).instances(), name);
    if (found != null && found.components() != components) {
      throw new IllegalArgumentException(
          "node " + node + ": instances need " + components + " components, but have " + found);
    }
    return found;
  }

  private static void read(@Nullable Attribute source, int element, float[] target, int offset) {
    for (int i = 0; source != null && i < source.components(); i++) {
      target[offset + i] = source.getFloat(element, i);
    }
  }

  /** Joints alone place a skinned mesh. If it rests as it was bound, all give the same matrix. */
  private float[] skinned(NodeData node, Group group) {
    Skin skin = data.skins().get(node.skin());
    int heaviest = jointsByMesh.computeIfAbsent(node.mesh(), mesh -> heaviestJoint(group));
    int joint = heaviest < skin.joints().size() ? heaviest : 0;
    Transform.IDENTITY.copyMatrixTo(local, 0);
    read(skin.inverseBindMatrices(), joint, local, 0);
    Hierarchy.multiply(world, skin.joints().get(joint) * FLOATS, local, matrix, 0);
    return matrix;
  }

  /** Returns the joint with the most weight in the group's largest primitive. */
  private int heaviestJoint(Group group) {
    Geometry largest = null;
    for (PrimitiveData primitive : data.meshes().get(group.mesh()).primitives()) {
      Geometry next = primitive.geometry();
      if (group.holds(next) && (largest == null || next.vertexCount() > largest.vertexCount())) {
        largest = next;
      }
    }
    Attribute weights = requireNonNull(largest).attribute("WEIGHTS_0");
    return jointsByStream.computeIfAbsent(
        requireNonNull(largest.attribute(JOINTS)), joints -> heaviestJoint(joints, weights));
  }

  private static int heaviestJoint(Attribute joints, @Nullable Attribute weights) {
    int influences = weights == null ? 1 : Math.min(joints.components(), weights.components());
    Map<Integer, double[]> sums = new HashMap<>();
    int heaviest = 0;
    double most = 0;
    for (int vertex = 0; vertex < joints.count(); ) {
      for (int end = Slices.end(vertex, joints.count()); vertex < end; vertex++) {
        for (int i = 0; i < influences; i++) {
          int joint = Math.max(0, (int) joints.getFloat(vertex, i));
          double[] sum = sums.computeIfAbsent(joint, unused -> new double[1]);
          sum[0] += weights == null ? 1 : weights.getFloat(vertex, i);
          if (sum[0] > most) {
            most = sum[0];
            heaviest = joint;
          }
        }
      }
    }
    return heaviest;
  }
}
