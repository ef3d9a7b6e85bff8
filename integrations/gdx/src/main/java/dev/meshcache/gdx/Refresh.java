package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.utils.Array;
import java.util.HashMap;
import java.util.Map;

/** Moves an instance from the revision that it shows to its model's current one. */
final class Refresh {
  private Refresh() {}

  static boolean apply(ModelInstance instance) {
    for (int i = 0; i < instance.nodes.size; i++) {
      if (instance.nodes.get(i) instanceof SourceNode root && root.revision().isReplaced()) {
        LoadedModel loaded = LoadedModel.of(instance.model);
        if (loaded != null && loaded.hasRetired(root.revision())) {
          move(instance, root.revision(), loaded.current());
          loaded.sweep();
          return true;
        }
      }
    }
    return false;
  }

  private static void move(ModelInstance instance, Revision from, Revision to) {
    Array<Node> roots = new Array<>();
    Array<Node> foreign = new Array<>();
    for (Node node : instance.nodes) {
      (node instanceof SourceNode ours && ours.revision() == from ? roots : foreign).add(node);
    }
    ModelInstance fresh = new ModelInstance(selection(roots, from, to));
    for (Node root : roots) {
      keepPlace(root, from.content(), fresh);
      forget(root, from);
    }
    instance.nodes.clear();
    instance.nodes.addAll(fresh.nodes);
    instance.nodes.addAll(foreign);
    instance.materials.clear();
    instance.materials.addAll(fresh.materials);
    replaceAnimations(instance, fresh);
    instance.calculateTransforms();
  }

  /** Returns the whole model, or the nodes of the same IDs if the instance was made of a few. */
  private static Model selection(Array<Node> roots, Revision from, Revision to) {
    Array<Node> all = from.content().nodes;
    boolean whole = roots.size == all.size;
    for (int i = 0; whole && i < all.size; i++) {
      whole = all.get(i).id.equals(roots.get(i).id);
    }
    if (whole) {
      return to.content();
    }
    Model selected = new Model();
    selected.animations.addAll(to.content().animations);
    for (Node root : roots) {
      Node found = to.content().getNode(root.id);
      // An empty node holds the place of one that a later save may bring back.
      selected.nodes.add(found != null ? found : new SourceNode(to, root.id, null));
    }
    return selected;
  }

  /** A root that is not where its file put it was moved by the game, or by merging transforms. */
  private static void keepPlace(Node root, Model old, ModelInstance fresh) {
    Node original = old.getNode(root.id);
    if (original == null
        || (root.translation.equals(original.translation)
            && root.rotation.equals(original.rotation)
            && root.scale.equals(original.scale))) {
      return;
    }
    Node next = fresh.getNode(root.id, false);
    if (next != null) {
      next.translation.set(root.translation);
      next.rotation.set(root.rotation);
      next.scale.set(root.scale);
    }
  }

  private static void forget(Node node, Revision revision) {
    revision.removeCopy(node);
    for (int i = 0; i < node.getChildCount(); i++) {
      forget(node.getChild(i), revision);
    }
  }

  /** Controllers hold the instance's animations, so those get the new curves. */
  private static void replaceAnimations(ModelInstance instance, ModelInstance fresh) {
    Map<String, Animation> held = new HashMap<>();
    for (Animation animation : instance.animations) {
      animation.nodeAnimations.clear();
      held.put(animation.id, animation);
    }
    instance.animations.clear();
    for (Animation next : fresh.animations) {
      Animation animation = held.getOrDefault(next.id, next);
      animation.duration = next.duration;
      animation.nodeAnimations = next.nodeAnimations;
      instance.animations.add(animation);
    }
  }
}
