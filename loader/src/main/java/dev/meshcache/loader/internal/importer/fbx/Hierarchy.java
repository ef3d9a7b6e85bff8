package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.NodeData;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject.Link;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The file's models as a tree, and the nodes made of them: theirs first, then added ones. */
final class Hierarchy {
  private static final int NODE_BYTES = 1 << 10;

  /** Depth first from the root. */
  final List<SceneNode> nodes = new ArrayList<>();

  private final FbxDocument document;
  private final Map<FbxObject, SceneNode> byModel = new HashMap<>();
  private final List<DraftNode> drafts = new ArrayList<>();

  private record Visit(FbxObject model, @Nullable SceneNode parent, int depth) {}

  Hierarchy(FbxDocument document, Losses losses) {
    this.document = document;
    Map<FbxObject, FbxObject> parents = new HashMap<>();
    List<FbxObject> loose = new ArrayList<>();
    for (FbxObject model : document.objects("Model")) {
      FbxObject parent = parent(model, losses);
      if (parent == null && !isViewport(model)) {
        loose.add(model);
      } else if (parent != null) {
        parents.put(model, parent);
      }
    }
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(document.root(), null, 0)));
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      LimitChecks.depth(visit.depth);
      SceneNode node = place(visit.model, visit.parent);
      List<FbxObject> children = visit.model.parts("Model");
      children.removeIf(child -> parents.get(child) != visit.model);
      children.addAll(visit.parent == null ? loose : List.of());
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(new Visit(children.get(i), node, visit.depth + 1));
      }
    }
    for (FbxObject model : document.objects("Model")) {
      if (parents.containsKey(model) && !byModel.containsKey(model)) {
        throw new IllegalArgumentException(
            "the parents of node \"" + model.name() + "\" run in a circle");
      }
    }
  }

  @Nullable SceneNode find(FbxObject model) {
    return byModel.get(model);
  }

  /** Returns a new node, which its parent has yet to adopt. */
  DraftNode add(String name) {
    document.budget().spend(NODE_BYTES + 2.0 * name.length());
    LimitChecks.count(document.source(), drafts.size() + 1L, "nodes");
    DraftNode draft = new DraftNode(drafts.size(), name);
    drafts.add(draft);
    return draft;
  }

  /** Returns a new child that has the name of its parent. */
  DraftNode addBelow(SceneNode node) {
    return node.draft.adopt(add(node.draft.name));
  }

  /**
   * Returns the node for something that sits within a model by a transform of its own. That is the
   * model's node if nothing else would notice the change, and a new child otherwise.
   *
   * @param alone whether the model has nothing else to hold
   */
  DraftNode holder(SceneNode node, boolean alone, Offset offset) {
    DraftNode own = node.draft;
    if (offset.isNone()) {
      return own;
    }
    Vector3d scale = own.scale;
    boolean shears = offset.turns() && (scale.x != scale.y || scale.y != scale.z);
    boolean free = alone && !own.animated && own.children.isEmpty() && !isJoint(node.model);
    DraftNode holder = free && !shears ? own : addBelow(node);
    holder.translation.add(
        new Vector3d(offset.translation()).mul(holder.scale).rotate(holder.rotation));
    holder.rotation.mul(offset.rotation());
    holder.scale.mul(offset.scale());
    return holder;
  }

  List<NodeData> finish() {
    return drafts.stream().map(DraftNode::finish).toList();
  }

  private SceneNode place(FbxObject model, @Nullable SceneNode parent) {
    SceneNode node = new SceneNode(model, parent, nodes.size(), add(model.name()));
    nodes.add(node);
    byModel.put(model, node);
    if (parent != null) {
      parent.children.add(node);
    }
    return node;
  }

  private static @Nullable FbxObject parent(FbxObject model, Losses losses) {
    FbxObject parent = null;
    for (Link link : model.outputs()) {
      if (link.other().type().equals("Model")
          && link.property().isEmpty()
          && link.otherProperty().isEmpty()) {
        if (parent != null && parent != link.other()) {
          losses.add("a node with several parents is shown under the last only", model);
        }
        parent = link.other();
      }
    }
    return parent;
  }

  /** MotionBuilder saves the cameras of its windows, outside the scene. */
  private static boolean isViewport(FbxObject model) {
    return model.kind().startsWith("Camera") && model.parts("Model").isEmpty();
  }

  private static boolean isJoint(FbxObject model) {
    return model.outputs().stream().anyMatch(link -> link.other().type().equals("Deformer"));
  }
}
