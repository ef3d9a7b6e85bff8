package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Assimp makes of an FBX file's records, be they text or binary. It spreads every layer and
 * every blend shape over all corners of their mesh, and copies a curve for each use in each take.
 */
final class FbxCosts {
  /** One name or value in Assimp's list of tokens. */
  static final int TOKEN = 64;

  private static final int RECORD = 256;
  private static final int PROPERTY = 1200;
  private static final int SHAPE_ATTRIBUTE = 12;
  private static final long ROOT = 0;

  /** From a geometry to its blend shape, that one's channels, and their shapes. */
  private static final int LINKS_TO_SHAPE = 3;

  private static final class Item {
    final String kind;
    final List<Item> children = new ArrayList<>(0);
    final double[] shapesAt = new double[LINKS_TO_SHAPE + 1];
    InstanceGraph.@Nullable Item node;
    double corners;
    double keys;
    int layers;

    Item(String kind) {
      this.kind = kind;
    }
  }

  private record Link(long child, long parent, boolean toProperty) {}

  private final SourceFiles source;
  private final ParserBudget budget;
  private final InstanceGraph instances;
  private final Map<Long, Item> items = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private Item current = new Item("");
  private int models;

  FbxCosts(SourceFiles source, ParserBudget budget) {
    this.source = source;
    this.budget = budget;
    instances = new InstanceGraph(budget);
    Item root = new Item("");
    root.node = instances.add(null);
    items.put(ROOT, root);
  }

  /** Returns whether a record of this name is an object, whose first value is its ID. */
  static boolean isObject(String name) {
    return switch (name) {
      case "Model", "Geometry", "Material", "Deformer", "Texture", "Video", "NodeAttribute" -> true;
      case "AnimationCurve", "AnimationCurveNode", "AnimationLayer", "AnimationStack" -> true;
      default -> false;
    };
  }

  /** Takes every record, with the length of its array if it has one. */
  void record(String name, long length) {
    budget.spend(RECORD);
    switch (name) {
      case "PolygonVertexIndex" -> current.corners += (double) length;
      case "KeyTime" -> current.keys += (double) length;
      case "LayerElementUV", "LayerElementColor", "LayerElementNormal" -> current.layers++;
      case "LayerElementTangent", "LayerElementBinormal" -> current.layers++;
      case "P" -> {
        // Each property of a model becomes metadata of its node.
        if (current.node != null) {
          current.node.weigh(PROPERTY);
        }
      }
      default -> {}
    }
  }

  void object(String kind, long id) {
    current = new Item(kind);
    if (id != ROOT) {
      items.put(id, current);
    }
    switch (kind) {
      case "Model" -> {
        LimitChecks.count(source, ++models, "nodes");
        current.node = instances.add(null);
      }
      case "Material" -> budget.spend(ParserBudget.MATERIAL);
      case "AnimationCurve", "AnimationCurveNode" -> budget.spend(2 * RECORD);
      default -> budget.spend(ParserBudget.OBJECT);
    }
  }

  /** Takes a connection of two objects, or of an object to a property. */
  void link(long child, long parent, boolean toProperty) {
    links.add(new Link(child, parent, toProperty));
  }

  /** Follows the links, which may come before their objects. */
  void finish() {
    for (Link link : links) {
      Item child = items.get(link.child());
      // Of the links to a property, only a curve's leads to copies.
      Item parent = items.get(link.parent());
      if (child == null || (link.toProperty() && !child.kind.equals("AnimationCurve"))) {
        continue;
      }
      if (parent != null && parent.node != null && child.node != null) {
        parent.node.hold(child.node);
      } else if (parent != null && parent.node != null) {
        boolean attribute = child.kind.equals("NodeAttribute");
        parent.node.weigh(attribute ? ParserBudget.OBJECT : ParserBudget.MESH_USE);
      } else if (parent != null) {
        parent.children.add(child);
      }
    }
    instances.check(source);
    for (Item item : items.values()) {
      item.shapesAt[0] = item.kind.equals("Geometry") ? 1 : 0;
    }
    for (int depth = 1; depth <= LINKS_TO_SHAPE; depth++) {
      for (Item item : items.values()) {
        for (Item child : item.children) {
          item.shapesAt[depth] += child.shapesAt[depth - 1];
        }
      }
    }
    spendOnCurves();
    for (Item item : items.values()) {
      double perAttribute =
          ParserBudget.ATTRIBUTE + item.shapesAt[LINKS_TO_SHAPE] * SHAPE_ATTRIBUTE;
      budget.spend(item.corners * (ParserBudget.FACE + (1 + item.layers) * perAttribute));
    }
  }

  private void spendOnCurves() {
    for (String kind : List.of("AnimationCurveNode", "AnimationLayer", "AnimationStack")) {
      for (Item item : items.values()) {
        if (item.kind.equals(kind)) {
          item.keys += item.children.stream().mapToDouble(child -> child.keys).sum();
        }
      }
    }
    for (Item item : items.values()) {
      budget.spend(item.kind.equals("AnimationStack") ? item.keys * ParserBudget.KEYFRAME / 2 : 0);
    }
  }
}
