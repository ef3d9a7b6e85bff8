package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.SceneData;
import dev.meshcache.Transform;
import dev.meshcache.internal.natives.assimp.AssimpNode;
import dev.meshcache.loader.internal.importer.curve.Trs;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The nodes of the model while it is built: Assimp's, depth first, then those that glTF needs. */
final class NodeTree {
  private final SourceScene scene;
  private final List<DraftNode> drafts = new ArrayList<>();
  private final Map<String, DraftNode> byName = new HashMap<>();
  private final List<DraftNode> imported;

  /** A node that can still change. */
  static final class DraftNode {
    final int index;
    final Matrix4d matrix;
    final List<Integer> children = new ArrayList<>();

    /** Positions in Assimp's meshes. */
    final List<Integer> sourceMeshes = new ArrayList<>();

    /** The nodes that hold this one's morphed meshes, with the weights at rest. */
    final Map<DraftNode, List<Float>> morphed = new LinkedHashMap<>();

    final String name;
    final @Nullable DraftNode parent;
    int mesh = -1;
    int skin = -1;
    int camera = -1;
    boolean animated;

    private DraftNode(int index, @Nullable DraftNode parent, String name, Matrix4d matrix) {
      this.parent = parent;
      this.index = index;
      this.name = name;
      this.matrix = matrix;
    }
  }

  private record Visit(AssimpNode node, @Nullable DraftNode parent) {}

  NodeTree(SourceScene scene, AssimpNode root) {
    this.scene = scene;
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(root, null)));
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      AssimpNode node = visit.node();
      String name = node.name();
      DraftNode draft =
          add(visit.parent(), scene.realName(name), AffineMatrices.of(node.transform()));
      byName.putIfAbsent(name, draft);
      draft.sourceMeshes.addAll(node.meshes());
      List<AssimpNode> children = node.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(new Visit(children.get(i), draft));
      }
    }
    imported = List.copyOf(drafts);
  }

  /** Returns Assimp's nodes, of which the first is the root. */
  List<DraftNode> imported() {
    return imported;
  }

  /** Returns the first node for which Assimp reports this name. */
  @Nullable DraftNode find(String reported) {
    return byName.get(reported);
  }

  DraftNode add(@Nullable DraftNode parent, String name, Matrix4d matrix) {
    LimitChecks.count(scene.source, drafts.size() + 1L, "nodes");
    if (!matrix.isFinite()) {
      throw new IllegalArgumentException(
          "the transform of node \"" + name + "\" holds a value that is not a finite number");
    }
    DraftNode draft = new DraftNode(drafts.size(), parent, name, matrix);
    drafts.add(draft);
    if (parent != null) {
      parent.children.add(draft.index);
    }
    return draft;
  }

  /** Sets the nodes and the scene. A node with shear gets a parent that holds the outer half. */
  void finish(ModelData.Builder model) {
    List<NodeData> outer = new ArrayList<>();
    int[] top = new int[drafts.size()];
    Transform[] inner = new Transform[drafts.size()];
    for (DraftNode draft : drafts) {
      List<Transform> parts =
          draft.animated ? List.of(Trs.nearest(draft.matrix)) : Trs.split(draft.matrix);
      inner[draft.index] = parts.get(parts.size() - 1);
      top[draft.index] = parts.size() == 1 ? draft.index : drafts.size() + outer.size();
      if (parts.size() > 1) {
        outer.add(NodeData.of("", parts.get(0), -1, draft.index));
      }
    }
    List<NodeData> nodes = new ArrayList<>();
    for (DraftNode draft : drafts) {
      nodes.add(
          new NodeData(
              Metadata.named(draft.name),
              inner[draft.index],
              draft.mesh,
              draft.skin,
              draft.camera,
              draft.children.stream().map(child -> top[child]).toList(),
              List.of(),
              List.of()));
    }
    nodes.addAll(outer);
    LimitChecks.count(scene.source, nodes.size(), "nodes");
    model
        .nodes(nodes)
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(top[0]))))
        .defaultScene(0);
  }
}
