package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** An FBX model in its place in the scene. */
final class SceneNode {
  /** How a node takes on the scale of those above it. Its position always follows that scale. */
  enum Inheritance {
    /** Along the parent's axes, as in glTF. FBX calls this RSrs. */
    PLAIN,
    /** Along its own axes, so that it is never sheared: RrSs. */
    OWN_AXES,
    /** Without the parent's own scale: Rrs, which is Maya's segment scale compensation. */
    COMPENSATED
  }

  final FbxObject model;
  final @Nullable SceneNode parent;
  final List<SceneNode> children = new ArrayList<>(0);
  final Inheritance inheritance;

  /** Its position in the scene, depth first. */
  final int order;

  /** The node that has its name, and whose world matrix is its own. */
  final DraftNode draft;

  /** The world matrix at rest. */
  final Matrix4d world = new Matrix4d();

  SceneNode(FbxObject model, @Nullable SceneNode parent, int order, DraftNode draft) {
    this.model = model;
    this.parent = parent;
    this.order = order;
    this.draft = draft;
    // The root's scale is the file's unit, which nothing escapes.
    long type =
        parent == null || parent.parent == null ? 1 : model.properties().integer("InheritType", 1);
    inheritance =
        type == 0 ? Inheritance.OWN_AXES : type == 2 ? Inheritance.COMPENSATED : Inheritance.PLAIN;
  }
}
