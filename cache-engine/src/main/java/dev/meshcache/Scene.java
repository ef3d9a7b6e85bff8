package dev.meshcache;

import java.util.List;
import java.util.function.Consumer;

/** The root nodes of something to draw. */
public final class Scene implements Element {
  private final Metadata metadata;
  private final NodeList roots;

  Scene(Model model, Metadata metadata, List<Integer> roots) {
    this.metadata = metadata;
    this.roots = new NodeList(model, roots);
  }

  @Override
  public Metadata metadata() {
    return metadata;
  }

  /** Returns the root nodes in source order. */
  public List<Node> roots() {
    return roots;
  }

  /** Visits every node of the scene, parents before children, at any depth without recursion. */
  public void traverse(Consumer<? super Node> visitor) {
    for (int i = 0; i < roots.size(); i++) {
      roots.get(i).traverse(visitor);
    }
  }

  SceneData toData() {
    return new SceneData(metadata, roots.positions());
  }
}
