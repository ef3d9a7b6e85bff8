package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What Assimp makes of a Collada file's elements. It copies a geometry for each controller and each
 * choice of materials.
 */
final class ColladaCosts {
  private static final int STRING = 32;
  private static final int TRANSFORM = 256;

  /** A geometry, or a controller of one. */
  private static final class Shape {
    double bytes;
    int parts;
    String base = "";
    double names;
    double targets;
    boolean morphs;
  }

  private record Use(InstanceGraph.Item node, String shape, List<String> materials) {}

  private final ParserBudget budget;
  private final Map<String, Shape> shapes = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();
  private Shape shape = new Shape();
  private int vertexInputs;
  private int inputs;
  private double indicesPerCorner = 1;
  private String primitive = "";

  ColladaCosts(ParserBudget budget) {
    this.budget = budget;
  }

  /** Takes each opening tag, with the node that it is in. */
  void open(XmlTags tags, Map<String, String> attributes, InstanceGraph.@Nullable Item node) {
    String id = attributes.getOrDefault("id", "");
    switch (tags.name()) {
      case "geometry", "controller" -> {
        budget.spend(ParserBudget.OBJECT);
        shape = shapes.computeIfAbsent(id, added -> new Shape());
      }
      case "skin", "morph" -> {
        shape.base = target(attributes, "source");
        shape.morphs |= tags.name().equals("morph");
      }
      case "material", "effect" -> budget.spend(ParserBudget.MATERIAL / 2.0);
      case "image", "camera", "light", "animation_clip" -> budget.spend(ParserBudget.OBJECT);
      case "animation" -> {
        budget.spend(ParserBudget.OBJECT);
        // Its names are of interpolations, and no joints or targets of the last controller.
        shape = new Shape();
      }
      case "float_array" -> budget.spend(number(attributes, "count") * Float.BYTES);
      case "Name_array", "IDREF_array" -> {
        double names = number(attributes, "count");
        budget.spend(names * STRING);
        shape.names += names;
      }
      case "vertices" -> {
        vertexInputs = 0;
        primitive = "";
      }
      case "triangles", "polylist", "polygons", "lines", "linestrips", "tristrips", "trifans" -> {
        primitive = tags.name();
        inputs = 0;
        indicesPerCorner = 1;
        shape.parts++;
        grow(ParserBudget.MESH);
      }
      case "input" -> input(attributes);
      case "p" -> corners(words(tags.text()));
      case "v", "vcount" -> budget.spend((double) words(tags.text()) * Long.BYTES);
      case "translate", "rotate", "scale", "matrix", "lookat", "skew" -> budget.spend(TRANSFORM);
      default -> inNode(tags.name(), attributes, node);
    }
  }

  private void inNode(
      String element, Map<String, String> attributes, InstanceGraph.@Nullable Item node) {
    if (node == null) {
      return;
    }
    switch (element) {
      case "instance_geometry", "instance_controller" -> {
        budget.spend(TRANSFORM);
        uses.add(new Use(node, target(attributes, "url"), new ArrayList<>(0)));
      }
      case "instance_material" -> {
        if (!uses.isEmpty()) {
          uses.get(uses.size() - 1).materials().add(target(attributes, "target"));
        }
      }
      case "instance_camera", "instance_light" -> node.weigh(ParserBudget.OBJECT);
      default -> {}
    }
  }

  private void input(Map<String, String> attributes) {
    if (primitive.isEmpty()) {
      vertexInputs++;
    } else {
      inputs++;
      indicesPerCorner = Math.max(indicesPerCorner, number(attributes, "offset") + 1);
    }
  }

  private void corners(int indices) {
    // Each index of a strip or a fan makes a whole face.
    boolean strip = primitive.endsWith("strips") || primitive.equals("trifans");
    double corners = indices / indicesPerCorner * (strip ? 3 : 1);
    int attributes = Math.max(1, inputs + vertexInputs - 1);
    budget.spend((double) indices * Long.BYTES);
    grow(corners * (ParserBudget.FACE / 3.0 + (double) attributes * ParserBudget.ATTRIBUTE));
  }

  private void grow(double bytes) {
    budget.spend(bytes);
    shape.bytes += bytes;
  }

  /** Spends what depends on references, which may point ahead. */
  void finish() {
    // A geometry gets its morph targets whether or not a node names their controller.
    for (Shape morph : shapes.values()) {
      Shape base = morph.morphs ? shapes.get(morph.base) : null;
      if (base != null) {
        base.targets = Math.max(base.targets, morph.names);
      }
    }
    Set<List<Object>> made = new HashSet<>();
    Set<Shape> paid = new HashSet<>();
    for (Use use : uses) {
      Shape used = shapes.get(use.shape());
      Shape geometry = used;
      // A skin may be of a morph, which is of a geometry.
      for (int step = 0; step < 2 && geometry != null && !geometry.base.isEmpty(); step++) {
        geometry = shapes.get(geometry.base);
      }
      if (used == null || geometry == null) {
        continue;
      }
      use.node().weigh((double) geometry.parts * ParserBudget.MESH_USE);
      if (made.add(List.of(use.shape(), use.materials()))) {
        budget.spend(paid.add(geometry) ? 0 : geometry.bytes);
        budget.spend(used.base.isEmpty() ? 0 : used.names * ParserBudget.OBJECT);
        // Each morph target has its own positions and normals, which are a part of a geometry.
        budget.spend(geometry.targets * geometry.bytes / 4);
      }
    }
  }

  static String target(Map<String, String> attributes, String name) {
    String url = attributes.getOrDefault(name, "");
    return url.startsWith("#") ? url.substring(1) : url;
  }

  /** Reads the digits at the start of an attribute, as Assimp does. */
  static double number(Map<String, String> attributes, String name) {
    String text = attributes.getOrDefault(name, "").strip();
    double value = 0;
    for (int i = 0; i < text.length() && text.charAt(i) >= '0' && text.charAt(i) <= '9'; i++) {
      value = Math.min(value * 10 + text.charAt(i) - '0', Integer.MAX_VALUE);
    }
    return value;
  }

  private static int words(ByteBuffer text) {
    int words = 0;
    for (int at = 0; at < text.limit(); at++) {
      words += text.get(at) > ' ' && (at == 0 || text.get(at - 1) <= ' ') ? 1 : 0;
    }
    return words;
  }
}
