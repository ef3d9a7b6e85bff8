package dev.meshcache.query;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Skin;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What all poses of one model share: which nodes can move, where a pose keeps their values, the
 * clips and the skins. Immutable.
 *
 * <p>A node is <i>driven</i> if some animation has a channel for it, and <i>moving</i> if it or an
 * ancestor is driven. A pose's values are, for each driven node in turn, a {@link Trs} and then the
 * morph weights.
 *
 * <p>A game builds this while it loads its first level, so it starts no stream.
 */
final class PoseLayout {
  /** A skin as arrays. It has no inverse bind matrices if all are the identity. */
  static final class Joints {
    final int[] nodes;
    final float[] inverseBind;

    Joints(Skin skin) {
      nodes = new int[skin.joints().size()];
      for (int i = 0; i < nodes.length; i++) {
        nodes[i] = skin.joints().get(i);
      }
      Attribute matrices = skin.inverseBindMatrices();
      inverseBind = new float[matrices == null ? 0 : nodes.length * Trs.MATRIX_FLOATS];
      for (int i = 0; matrices != null && i < inverseBind.length; i++) {
        inverseBind[i] = matrices.getFloat(i / Trs.MATRIX_FLOATS, i % Trs.MATRIX_FLOATS);
      }
    }
  }

  final int[] driven;

  /** Parents come first. */
  final int[] moving;

  final float[] rest;

  private final Node[] nodes;
  private final int[] parents;
  private final int[] weightCounts;
  private final int[] starts;
  private final int[] placesAmongMoving;
  private final float[][] splitMatrices;
  private final Clip[] clips;
  private final IdentityHashMap<Skin, Joints> skins = new IdentityHashMap<>();

  PoseLayout(Model model) {
    nodes = model.nodes().toArray(new Node[0]);
    parents = new int[nodes.length];
    for (Node node : nodes) {
      parents[node.index()] = parentOf(node);
    }
    splitMatrices = new float[nodes.length][];
    weightCounts = weightCounts(nodes);
    starts = starts(model.animations(), weightCounts);
    driven = findDriven();
    placesAmongMoving = new int[nodes.length];
    moving = findMoving();
    for (Node node : nodes) {
      if (node.transform().isMatrix()) {
        splitMatrices[node.index()] = Trs.split(node.transform());
      }
    }
    rest = new float[starts[nodes.length]];
    for (int node : driven) {
      restTrs(node, rest, start(node));
      restWeights(node, rest, start(node) + Trs.FLOATS);
    }
    clips = new Clip[model.animations().size()];
    for (int i = 0; i < clips.length; i++) {
      clips[i] = new Clip(model.animations().get(i), starts, weightCounts);
    }
    for (Skin skin : model.skins()) {
      skins.put(skin, new Joints(skin));
    }
  }

  Joints joints(Skin skin) {
    Joints joints = skins.get(skin);
    if (joints == null) {
      throw new IllegalArgumentException("the skin is not one of this pose's model");
    }
    return joints;
  }

  int clipCount() {
    return clips.length;
  }

  Clip clip(int animation) {
    return clips[Objects.checkIndex(animation, clips.length)];
  }

  Node node(int node) {
    return nodes[node];
  }

  /** Returns -1 for a root. */
  int parent(int node) {
    return parents[node];
  }

  int start(int node) {
    return starts[node];
  }

  int end(int node) {
    return starts[Objects.checkIndex(node, nodes.length) + 1];
  }

  boolean isDriven(int node) {
    return end(node) > start(node);
  }

  /** Returns -1 for a node that never moves. */
  int placeAmongMoving(int node) {
    return placesAmongMoving[node];
  }

  int weightCount(int node) {
    return weightCounts[node];
  }

  /**
   * Returns whether a driven node is given as a matrix and is at rest in these values. glTF forbids
   * animating such a node, but viewers do it. Until it moves, it should keep its shear.
   */
  boolean keepsItsMatrix(int node, float[] values) {
    float[] split = splitMatrices[node];
    int at = starts[node];
    return split != null && Arrays.equals(split, 0, Trs.FLOATS, values, at, at + Trs.FLOATS);
  }

  void restTrs(int node, float[] target, int offset) {
    if (splitMatrices[node] == null) {
      nodes[node].transform().copyTrsTo(target, offset);
    } else {
      System.arraycopy(splitMatrices[node], 0, target, offset, Trs.FLOATS);
    }
  }

  void restWeights(int node, float[] target, int offset) {
    List<Float> weights = defaultWeights(nodes[node]);
    for (int i = 0; i < weightCounts[node]; i++) {
      target[offset + i] = i < weights.size() ? weights.get(i) : 0;
    }
  }

  private static List<Float> defaultWeights(Node node) {
    Mesh mesh = node.mesh();
    return mesh == null || !node.weights().isEmpty() ? node.weights() : mesh.weights();
  }

  private static int parentOf(Node node) {
    Node parent = node.parent();
    return parent == null ? -1 : parent.index();
  }

  private static int[] weightCounts(Node[] nodes) {
    Map<Mesh, Integer> ofMesh = new HashMap<>();
    int[] counts = new int[nodes.length];
    for (Node node : nodes) {
      Mesh mesh = node.mesh();
      if (mesh != null) {
        Integer known = ofMesh.get(mesh);
        counts[node.index()] = known != null ? known : morphTargets(mesh);
        ofMesh.put(mesh, counts[node.index()]);
        // Decodes them, which would otherwise allocate at their first read.
        defaultWeights(node);
      }
    }
    return counts;
  }

  private static int morphTargets(Mesh mesh) {
    int most = 0;
    for (Primitive primitive : mesh.primitives()) {
      most = Math.max(most, primitive.geometry().morphTargets().size());
    }
    return most;
  }

  /** Returns where each node's values start, and then where the last one's end. */
  private static int[] starts(List<Animation> animations, int[] weightCounts) {
    int[] starts = new int[weightCounts.length + 1];
    for (Animation animation : animations) {
      for (Animation.Channel channel : animation.channels()) {
        if (channel.node() >= 0) {
          starts[channel.node() + 1] = Trs.FLOATS + weightCounts[channel.node()];
        }
      }
    }
    for (int node = 1; node < starts.length; node++) {
      starts[node] = Math.addExact(starts[node], starts[node - 1]);
    }
    return starts;
  }

  private int[] findDriven() {
    int[] found = new int[nodes.length];
    int count = 0;
    for (int node = 0; node < nodes.length; node++) {
      if (isDriven(node)) {
        found[count++] = node;
      }
    }
    return Arrays.copyOf(found, count);
  }

  private int[] findMoving() {
    Arrays.fill(placesAmongMoving, -1);
    int[] found = new int[nodes.length];
    int[] count = {0};
    for (Node root : nodes) {
      if (parents[root.index()] < 0) {
        root.traverse(
            visited -> {
              int node = visited.index();
              if (isDriven(node) || (parents[node] >= 0 && placesAmongMoving[parents[node]] >= 0)) {
                found[count[0]] = node;
                placesAmongMoving[node] = count[0]++;
              }
            });
      }
    }
    return Arrays.copyOf(found, count[0]);
  }
}
