package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.Placement.Scales;
import dev.meshcache.loader.internal.importer.fbx.SceneNode.Inheritance;
import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.motion.LocalTransform;
import dev.meshcache.loader.internal.importer.fbx.motion.Take;
import dev.meshcache.loader.internal.importer.fbx.motion.Varying;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Gives the nodes their transforms: at rest when it is made, and then in each take. */
final class Transforms {
  private static final int PLACING_BYTES = 256;

  private static final Placement.Sink AT_REST =
      new Placement.Sink() {
        @Override
        public void translation(DraftNode node, Varying<Vector3d> value) {
          node.translation.set(value.at(0));
        }

        @Override
        public void rotation(DraftNode node, Varying<Quaterniond> value) {
          node.rotation.set(value.at(0));
        }

        @Override
        public void scale(DraftNode node, Varying<Vector3d> value) {
          node.scale.set(value.at(0));
        }
      };

  private final FbxDocument document;
  private final Hierarchy hierarchy;

  /** In the order of the hierarchy's nodes. */
  private final List<Placement> placements = new ArrayList<>();

  Transforms(FbxDocument document, Hierarchy hierarchy, Collection<Take> takes) {
    this.document = document;
    this.hierarchy = hierarchy;
    List<ScaleRange> ranges = scaleRanges(takes);
    for (SceneNode node : hierarchy.nodes) {
      Placement parent = node.parent == null ? null : placements.get(node.parent.order);
      placements.add(new Placement(node, parent, ranges.get(node.order)));
    }
    for (int i = placements.size() - 1; i >= 0; i--) {
      placements.get(i).askForFrame();
    }
    for (Placement placement : placements) {
      SceneNode node = placement.node;
      placement.link(hierarchy);
      if (node.parent == null) {
        FbxAxes.toGltf(document.settings(), node.draft);
      } else {
        Scales above = placements.get(node.parent.order).atRest;
        placement.atRest =
            placement.place(LocalTransform.of(node.model, Take.REST), above, AT_REST);
      }
      placement.locate();
    }
  }

  /** Hands out the transforms of the nodes that a take moves, and visits no others. */
  void animate(Take take, Placement.Sink sink) {
    NavigableSet<Integer> pending = new TreeSet<>();
    for (FbxObject object : take.objects()) {
      SceneNode node = hierarchy.find(object);
      if (node != null && take.moves(object)) {
        pending.add(node.order);
      }
    }
    Map<SceneNode, Scales> rescaled = new HashMap<>();
    for (Integer next = pending.pollFirst(); next != null; next = pending.pollFirst()) {
      Placement placement = placements.get(next);
      SceneNode node = placement.node;
      if (node.parent == null) {
        continue;
      }
      Scales above = rescaled.getOrDefault(node.parent, placements.get(node.parent.order).atRest);
      Scales scales = placement.place(LocalTransform.of(node.model, take), above, sink);
      document.budget().spend(PLACING_BYTES * scales.whole().cost());
      if (take.properties(node.model).contains(LocalTransform.SCALING)
          || rescaled.containsKey(node.parent)) {
        rescaled.put(node, scales);
        document.budget().spend((double) Long.BYTES * node.children.size());
        for (SceneNode child : node.children) {
          if (child.inheritance != Inheritance.PLAIN) {
            pending.add(child.order);
          }
        }
      }
    }
  }

  private List<ScaleRange> scaleRanges(Collection<Take> takes) {
    List<ScaleRange> ranges = new ArrayList<>();
    boolean[] matters = new boolean[hierarchy.nodes.size()];
    for (SceneNode node : hierarchy.nodes) {
      ranges.add(new ScaleRange());
      ranges.get(node.order).add(LocalTransform.scale(node.model, Take.REST).at(0));
      if (node.parent != null && node.inheritance != Inheritance.PLAIN) {
        matters[node.parent.order] = true;
      }
    }
    for (Take take : takes) {
      for (FbxObject object : take.objects()) {
        SceneNode node = hierarchy.find(object);
        if (node != null && matters[node.order]) {
          LocalTransform.scale(object, take).probe(document, take, ranges.get(node.order)::add);
        }
      }
    }
    return ranges;
  }
}
