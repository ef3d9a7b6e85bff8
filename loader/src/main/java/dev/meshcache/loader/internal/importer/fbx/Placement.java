package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.SceneNode.Inheritance;
import dev.meshcache.loader.internal.importer.fbx.motion.LocalTransform;
import dev.meshcache.loader.internal.importer.fbx.motion.Varying;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The glTF nodes that give one model its world matrix. That matrix is a frame times a scale along
 * the model's own axes. A glTF child gets both, but an FBX child may start from the frame and take
 * what it likes of the scale. So, from the simplest way to the last resort:
 *
 * <ul>
 *   <li>a parent's uniform scale is divided out of the child's own;
 *   <li>any other is undone by a node above the child;
 *   <li>one that comes near zero cannot be undone, so the parent's frame becomes a node above it,
 *       and the child hangs from that.
 * </ul>
 */
final class Placement {
  /** Takes the parts of the nodes' transforms. */
  interface Sink {
    void translation(DraftNode node, Varying<Vector3d> value);

    void rotation(DraftNode node, Varying<Quaterniond> value);

    void scale(DraftNode node, Varying<Vector3d> value);
  }

  /** A model's scale along its own axes, and the part of that which it inherited. */
  record Scales(Varying<Vector3d> whole, Varying<Vector3d> inherited) {}

  private static final Varying<Vector3d> ONE = Varying.fixed(new Vector3d(1));

  final SceneNode node;
  Scales atRest = new Scales(ONE, ONE);

  private final @Nullable Placement parent;
  private final boolean inheritedIsUniform;
  private final boolean inheritedVanishes;
  private final boolean uniform;
  private final boolean vanishes;
  private boolean needsFrame;
  private @Nullable DraftNode undoing;
  private @Nullable DraftNode frame;
  private Matrix4d frameWorld;

  Placement(SceneNode node, @Nullable Placement parent, ScaleRange own) {
    this.node = node;
    this.parent = parent;
    frameWorld = node.world;
    if (parent == null || node.inheritance == Inheritance.PLAIN) {
      inheritedIsUniform = true;
      inheritedVanishes = false;
    } else {
      boolean all = node.inheritance == Inheritance.OWN_AXES;
      inheritedIsUniform = all ? parent.uniform : parent.inheritedIsUniform;
      inheritedVanishes = all ? parent.vanishes : parent.inheritedVanishes;
    }
    uniform = inheritedIsUniform && own.isUniform();
    vanishes = inheritedVanishes || own.vanishes();
  }

  /** Is called for children before their parents. */
  void askForFrame() {
    if (parent != null && parent.vanishes && !isPlain(parent)) {
      parent.needsFrame = true;
    }
  }

  /** Joins the nodes to the parent's, which must be joined already. */
  void link(Hierarchy hierarchy) {
    if (parent == null) {
      return;
    }
    DraftNode above = parent.node.draft;
    if (!isPlain(parent) && parent.frame != null) {
      above = parent.frame;
    } else if (!isPlain(parent) && (needsFrame || !parent.uniform)) {
      undoing = above.adopt(hierarchy.add(""));
      above = undoing;
    }
    if (needsFrame) {
      frame = above.adopt(hierarchy.add(""));
      above = frame;
    }
    above.adopt(node.draft);
  }

  /** Hands out the nodes' transforms, given the model's own and its parent's scales. */
  Scales place(LocalTransform local, Scales above, Sink sink) {
    Varying<Vector3d> inherited =
        switch (node.inheritance) {
          case PLAIN -> ONE;
          case OWN_AXES -> above.whole;
          case COMPENSATED -> above.inherited;
        };
    Varying<Vector3d> whole = inherited == ONE ? local.scale() : times(inherited, local.scale());
    DraftNode turned = frame != null ? frame : node.draft;
    sink.rotation(turned, local.rotation());
    if (parent == null || isPlain(parent)) {
      sink.translation(turned, local.translation());
      sink.scale(node.draft, local.scale());
    } else if (parent.frame != null) {
      sink.translation(turned, times(above.whole, local.translation()));
      sink.scale(node.draft, whole);
    } else if (undoing != null) {
      sink.translation(undoing, local.translation());
      sink.scale(undoing, over(ONE, above.whole));
      sink.scale(node.draft, whole);
    } else {
      sink.translation(turned, local.translation());
      sink.scale(node.draft, over(whole, above.whole));
    }
    return new Scales(whole, inherited);
  }

  /** Works out the world matrix, once the nodes are at rest and the parent's is known. */
  void locate() {
    if (parent != null) {
      node.world.set(isPlain(parent) ? parent.node.world : parent.frameWorld);
    }
    if (undoing != null) {
      descend(undoing);
    }
    if (frame != null) {
      descend(frame);
      frameWorld = new Matrix4d(node.world);
    }
    descend(node.draft);
  }

  private void descend(DraftNode draft) {
    Vector3d scale = node.world.getScale(new Vector3d());
    draft.metresPerUnit = scale.get(scale.maxComponent());
    node.world.mul(draft.matrix());
  }

  /** Returns whether the model can simply be its parent's child. */
  private boolean isPlain(Placement above) {
    return node.inheritance == Inheritance.PLAIN
        || (node.inheritance == Inheritance.OWN_AXES && above.uniform && !needsFrame);
  }

  private static Varying<Vector3d> times(Varying<Vector3d> one, Varying<Vector3d> other) {
    return one.with(other, (a, b) -> new Vector3d(a).mul(b));
  }

  private static Varying<Vector3d> over(Varying<Vector3d> one, Varying<Vector3d> other) {
    return one.with(other, (a, b) -> new Vector3d(a.x / b.x, a.y / b.y, a.z / b.z));
  }
}
