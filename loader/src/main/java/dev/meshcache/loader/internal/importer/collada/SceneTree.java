package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.motion.Animator;
import dev.meshcache.loader.internal.importer.collada.motion.Stage;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The nodes of the visual scene, depth first, with a copy for each instance of a node. */
final class SceneTree {
  /** One place at which a {@code <node>} is shown. */
  static final class Placed {
    final Element element;
    final Nodes.Draft draft;
    final Space space;

    /** The top of the instance that it belongs to, or the root. */
    final Placed scope;

    /** The number of the first of the model's nodes that is not below it. */
    int end;

    /** Whether it or a node above it is animated. */
    boolean moves;

    private Placed(Element element, Nodes.Draft draft, Space space, @Nullable Placed scope) {
      this.element = element;
      this.draft = draft;
      this.space = space;
      this.scope = scope == null ? this : scope;
    }
  }

  private record Visit(Placed parent, Iterator<Element> children) {}

  final List<Placed> all = new ArrayList<>();

  private final Document document;
  private final Nodes nodes;
  private final Animator animator;
  private final Map<String, Element> byName = new HashMap<>();

  SceneTree(Document document, Nodes nodes, Animator animator) {
    this.document = document;
    this.nodes = nodes;
    this.animator = animator;
    document.all("node").forEach(node -> byName.putIfAbsent(node.get("name"), node));
    byName.remove("");
    Element scene = scene();
    checkInstances();
    Space space = Space.of(document, scene.or(document.root()));
    all.add(new Placed(scene, nodes.add(null, scene.name(), space.into(Space.GLTF)), space, null));
    Deque<Visit> path = new ArrayDeque<>(List.of(visit(all.get(0))));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (visit.children().hasNext()) {
        Placed placed = place(visit.parent(), visit.children().next());
        if (placed != null) {
          all.add(placed);
          path.push(visit(placed));
        }
      } else {
        path.pop().parent().end = nodes.count();
      }
    }
  }

  private Element scene() {
    String url = document.root().child("scene").child("instance_visual_scene").get("url");
    List<Element> scenes = document.all("visual_scene");
    return document.find("visual_scene", url).or(scenes.isEmpty() ? Element.NONE : scenes.get(0));
  }

  /** Refuses loops of instances, and instances that multiply past the limits. */
  private void checkInstances() {
    InstanceGraph graph = new InstanceGraph(document.budget);
    Map<Element, InstanceGraph.Item> items = new HashMap<>();
    Function<Element, InstanceGraph.Item> item =
        element -> items.computeIfAbsent(element, added -> graph.add(null));
    document.all("node").forEach(node -> item.apply(node.parent()).hold(item.apply(node)));
    for (Element instance : document.all("instance_node")) {
      item.apply(instance.parent()).hold(item.apply(instanced(instance)));
    }
    graph.check(document.source);
  }

  /** Some exporters refer to a node by its name. */
  private Element instanced(Element instance) {
    String url = instance.get("url");
    Element named = byName.getOrDefault(url.startsWith("#") ? url.substring(1) : url, Element.NONE);
    return document.find("node", url).or(document.find("visual_scene", url)).or(named);
  }

  private Visit visit(Placed parent) {
    document.visit(parent.element);
    List<Element> children = parent.element.children("node");
    children.addAll(parent.element.children("instance_node"));
    return new Visit(parent, children.iterator());
  }

  private @Nullable Placed place(Placed parent, Element child) {
    boolean copy = child.is("instance_node");
    Element node = copy ? instanced(child) : child;
    if (!node.exists()) {
      document.warnings.once("node " + child.get("url") + " is not in the file, and is left out");
      return null;
    }
    Space space = copy ? Space.of(document, node) : parent.space.within(document, node);
    Nodes.Draft draft = parent.draft;
    if (!space.equals(parent.space)) {
      draft = nodes.add(draft, "", space.into(parent.space));
    }
    List<Stage> stages = animator.stages(node);
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      String name = i == stages.size() - 1 ? node.name() : "";
      if (stage.isAnimated()) {
        Transform rest = animator.move(nodes.count(), stage, draft.metresPerUnit());
        draft = nodes.add(draft, name, rest, new Matrix4d(draft.world).mul(stage.matrix()));
      } else {
        draft = nodes.add(draft, name, stage.matrix());
      }
    }
    Placed placed = new Placed(node, draft, space, copy ? null : parent.scope);
    placed.moves = parent.moves || stages.stream().anyMatch(Stage::isAnimated);
    return placed;
  }
}
