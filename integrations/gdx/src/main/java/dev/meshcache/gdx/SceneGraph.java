package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Model;
import dev.meshcache.query.Pose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of a model's scene, without their parts. */
final class SceneGraph implements Consumer<dev.meshcache.Node> {
  // libGDX walks nodes by recursion. Below this depth, nodes that no clip moves become siblings.
  private static final int FLATTEN_DEPTH = 256;
  private static final int MAX_DEPTH = 1024;

  /** Where a node's children go: below {@code parent}, moved by {@code offset} if there is one. */
  private record Anchor(@Nullable Node parent, int depth, @Nullable Matrix4 offset) {}

  private static final Anchor TOP = new Anchor(null, 0, null);

  private final Revision revision;
  private final Model model;
  private final Array<Node> roots;
  private final Ids ids;
  private final BitSet animated = new BitSet();
  private final @Nullable Node[] nodes;
  private final Anchor[] anchors;
  private final float[] trs = new float[10];
  private @Nullable Pose rest;

  SceneGraph(Revision revision, Array<Node> roots) {
    this.revision = revision;
    this.model = revision.source();
    this.roots = roots;
    this.ids = new Ids("node", model.nodes());
    this.nodes = new Node[model.nodes().size()];
    this.anchors = new Anchor[nodes.length];
    for (Animation animation : model.animations()) {
      for (Animation.Channel channel : animation.channels()) {
        if (Clips.movesNode(channel)) {
          animated.set(channel.node());
        }
      }
    }
    model.scene().traverse(this);
    if (roots.isEmpty()) {
      // An instance finds its revision through its nodes.
      roots.add(new SourceNode(revision, ids.fresh("node"), null));
    }
  }

  /** Returns the node at this position of the model, or null if nothing that is drawn needs it. */
  @Nullable Node find(int index) {
    return nodes[index];
  }

  /** As {@link #find}, but adds the tree of a joint that is outside the scene. */
  Node require(int index) {
    if (nodes[index] == null) {
      dev.meshcache.Node root = model.nodes().get(index);
      while (root.parent() != null) {
        root = root.parent();
      }
      root.traverse(this);
    }
    return Objects.requireNonNull(nodes[index]);
  }

  /** Adds and returns a child for each GPU instance of a node. */
  List<Node> addInstances(dev.meshcache.Node source) {
    Node parent = require(source.index());
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < source.instances().get(0).count(); i++) {
      Node child = new SourceNode(revision, ids.fresh(parent.id + "#" + i), null);
      for (Attribute a : source.instances()) {
        switch (a.name()) {
          case "TRANSLATION" ->
              child.translation.set(a.getFloat(i, 0), a.getFloat(i, 1), a.getFloat(i, 2));
          case "ROTATION" ->
              child
                  .rotation
                  .set(a.getFloat(i, 0), a.getFloat(i, 1), a.getFloat(i, 2), a.getFloat(i, 3))
                  .nor();
          case "SCALE" -> child.scale.set(a.getFloat(i, 0), a.getFloat(i, 1), a.getFloat(i, 2));
          default -> {}
        }
      }
      parent.addChild(child);
      child.calculateTransforms(false);
      children.add(child);
    }
    return children;
  }

  /** Adds a node, after its parent. */
  @Override
  public void accept(dev.meshcache.Node source) {
    int index = source.index();
    if (nodes[index] != null) {
      return;
    }
    dev.meshcache.Node parent = source.parent();
    Anchor at = parent == null || nodes[parent.index()] == null ? TOP : anchors[parent.index()];
    Node node = new SourceNode(revision, ids.of(index), source);
    place(node, source);
    Matrix4 offset = at.offset();
    if (at.depth() < FLATTEN_DEPTH) {
      anchors[index] = attach(node, at);
    } else if (!animated.get(index)) {
      if (offset != null) {
        fix(node, new Matrix4(offset).mul(node.localTransform));
      }
      attach(node, at);
      anchors[index] = new Anchor(at.parent(), at.depth(), new Matrix4(node.localTransform));
    } else {
      if (offset != null) {
        Node holder = new SourceNode(revision, ids.fresh(node.id + "#parent"), null);
        fix(holder, offset);
        at = attach(holder, at);
      }
      anchors[index] = attach(node, at);
    }
    nodes[index] = node;
  }

  private Anchor attach(Node node, Anchor at) {
    if (at.depth() >= MAX_DEPTH) {
      throw new GdxRuntimeException(
          "node " + node.id + " is below too many animated nodes: libGDX would overflow its stack");
    }
    if (at.parent() == null) {
      roots.add(node);
    } else {
      at.parent().addChild(node);
    }
    node.calculateTransforms(false);
    return new Anchor(node, at.depth() + 1, null);
  }

  /** Made late, since most models have no matrix to split. */
  private Pose pose() {
    if (rest == null) {
      rest = new Pose(model);
    }
    return rest;
  }

  private void place(Node node, dev.meshcache.Node source) {
    if (source.transform().isMatrix()) {
      pose().localTrs(source.index(), trs, 0);
    } else {
      source.transform().copyTrsTo(trs, 0);
    }
    node.translation.set(trs[0], trs[1], trs[2]);
    node.rotation.set(trs[3], trs[4], trs[5], trs[6]).nor();
    node.scale.set(trs[7], trs[8], trs[9]);
    node.calculateLocalTransform();
    if (source.transform().isMatrix()) {
      Matrix4 matrix = new Matrix4();
      source.localTransform(matrix.val, 0);
      if (differ(matrix.val, node.localTransform.val)) {
        fix(node, matrix);
      }
    }
  }

  /** Compares the three axes, each at its own scale: what is left is shear. */
  private static boolean differ(float[] a, float[] b) {
    for (int axis = 0; axis < 12; axis += 4) {
      float length = Math.abs(a[axis]) + Math.abs(a[axis + 1]) + Math.abs(a[axis + 2]);
      for (int i = axis; i < axis + 3; i++) {
        if (Math.abs(a[i] - b[i]) > 1e-4f * length) {
          return true;
        }
      }
    }
    return false;
  }

  /** libGDX leaves the matrix of a node alone only if it takes the node for animated. */
  private static void fix(Node node, Matrix4 matrix) {
    node.localTransform.set(matrix);
    node.isAnimated = true;
  }
}
