package dev.meshcache;

import dev.meshcache.internal.format.NodeItem;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A place in a model's tree, which may hold a mesh, a skin and a camera. */
public final class Node implements Element {

  private final Model model;
  private final int index;
  private final NodeData data;
  private final NodeList children;
  private final int parent;
  private final int nextSibling;
  private final int worldPosition;

  Node(Model model, int index, NodeData data, int parent, int nextSibling, int worldPosition) {
    this.model = model;
    this.index = index;
    this.data = data;
    this.children = new NodeList(model, data.children());
    this.parent = parent;
    this.nextSibling = nextSibling;
    this.worldPosition = worldPosition;
  }

  @Override
  public Metadata metadata() {
    return data.metadata();
  }

  /** Returns this node's position in {@link Model#nodes()}. */
  public int index() {
    return index;
  }

  /** Returns the parent, or null for a root. */
  public @Nullable Node parent() {
    return parent < 0 ? null : model.nodes().get(parent);
  }

  /** Returns the children in source order. */
  public List<Node> children() {
    return children;
  }

  /** Returns the mesh, or null. */
  public @Nullable Mesh mesh() {
    return data.mesh() < 0 ? null : model.meshes().get(data.mesh());
  }

  /** Returns the skin that deforms the mesh, or null. */
  public @Nullable Skin skin() {
    return data.skin() < 0 ? null : model.skins().get(data.skin());
  }

  /** Returns the camera, or null. */
  public @Nullable Camera camera() {
    return data.camera() < 0 ? null : model.cameras().get(data.camera());
  }

  /** Returns the morph weights that stand in for the mesh's, or none. */
  public List<Float> weights() {
    return data.weights();
  }

  /**
   * Returns the per-instance attributes of {@code EXT_mesh_gpu_instancing}, such as {@code
   * TRANSLATION}, or none.
   */
  public List<Attribute> instances() {
    return data.instances();
  }

  /** Returns the place in the parent, in the form that the source gave. */
  public Transform transform() {
    return data.transform();
  }

  /** Writes the 16 floats of the column-major matrix from this node to its parent. */
  public void localTransform(float[] target, int offset) {
    data.transform().copyMatrixTo(target, offset);
  }

  /** Writes the 16 floats of the column-major matrix from this node to the model's space. */
  public void worldTransform(float[] target, int offset) {
    if (parent < 0) {
      localTransform(target, offset);
    } else {
      NodeItem.readWorld(model.document(), worldPosition, target, offset);
    }
  }

  /** Visits this node and all below it, parents before children, without recursion. */
  public void traverse(Consumer<? super Node> visitor) {
    List<Node> nodes = model.nodes();
    Node node = this;
    while (true) {
      visitor.accept(node);
      if (!node.children.isEmpty()) {
        node = node.children.get(0);
        continue;
      }
      while (node.index != index && node.nextSibling < 0) {
        node = nodes.get(node.parent);
      }
      if (node.index == index) {
        return;
      }
      node = nodes.get(node.nextSibling);
    }
  }

  @Override
  public String toString() {
    return "node " + index + " " + name();
  }

  boolean isLinkedAs(Hierarchy tree) {
    return parent == tree.parent(index) && nextSibling == tree.nextSibling(index);
  }

  NodeData toData() {
    return data;
  }
}
