package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads one XML part of a 3MF file into its resources. */
final class ModelPart {
  /** The extensions that a file may require, by a word of their namespaces. */
  private static final Pattern KNOWN_EXTENSIONS =
      Pattern.compile(
          "https?://schemas\\.(microsoft\\.com|3mf\\.io)/3dmanufacturing/(core|material|production"
              + "|trianglesets|beamlattice|slice|displacement|booleanoperations)/.*");

  /** Elements of an object that do not change how it looks, or whose children are read. */
  private static final Set<String> HARMLESS =
      Set.of("vertices", "triangles", "components", "beams", "mesh", "metadatagroup");

  private static final Set<String> SKIPPED =
      Set.of("trianglesets", "alternatives", "beamsets", "balls");

  private static final int USE_BYTES = 512;

  final ModelObject build;
  String unit = "millimeter";
  private final Resources resources;
  private final String part;
  private final XmlTags tags;
  private boolean lookedAhead;

  ModelPart(Resources resources, String part) {
    this.resources = resources;
    this.part = part;
    tags = resources.xml(part);
    build = new ModelObject("", resources.instances.add(null));
  }

  void read() {
    resources.properties.lookAhead = this::lookAhead;
    try {
      int open = 0;
      while (tags.next()) {
        if (tags.is("resources") || tags.is("build")) {
          open += (tags.opens() ? 1 : 0) - (tags.closes() ? 1 : 0);
        } else if (tags.opens()) {
          readElement();
        }
      }
      if (open > 0) {
        throw new IllegalArgumentException("is cut short");
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("part " + part + ": " + e.getMessage(), e);
    }
  }

  private void readElement() {
    if (tags.is("model")) {
      readModel(resources.attributes(tags));
    } else if (tags.is("object")) {
      readObject(resources.attributes(tags));
    } else if (tags.is("item")) {
      addUse(build);
    } else if (tags.is("slicestack")) {
      tags.skipElement();
    } else if (!lookedAhead) {
      resources.properties.read(part, tags, resources::attributes);
    }
  }

  /** The format wants properties before their objects, but other readers take any order. */
  private void lookAhead() {
    if (lookedAhead) {
      return;
    }
    lookedAhead = true;
    XmlTags ahead = resources.xml(part);
    while (ahead.next()) {
      if (ahead.is("object") || ahead.is("slicestack")) {
        ahead.skipElement();
      } else if (ahead.opens() && ahead.start() > tags.start()) {
        resources.properties.read(part, ahead, resources::attributes);
      }
    }
  }

  private void readModel(Map<String, String> attributes) {
    unit = attributes.getOrDefault("unit", unit).strip();
    for (String prefix : Lists.words(attributes.get("requiredextensions"))) {
      String namespace = attributes.getOrDefault("xmlns:" + prefix, prefix);
      if (!KNOWN_EXTENSIONS.matcher(namespace).lookingAt()) {
        throw tags.problem("requires the extension " + namespace + ", which is not read");
      }
    }
  }

  private void readObject(Map<String, String> attributes) {
    ModelObject object =
        resources.addObject(
            Resources.key(part, attributes.get("id")), attributes.getOrDefault("name", ""));
    if ("lowres".equals(prefixed(attributes, "meshresolution"))) {
      resources.warnings.once("slices are not read, and the mesh that stands for them is coarse");
    }
    if (attributes.containsKey("colorid") || attributes.containsKey("materialid")) {
      resources.warnings.once(Meshes.DRAFT_COLORS);
    }
    Meshes meshes = resources.meshes;
    object.firstFace = meshes.start(part, attributes);
    boolean open = !tags.closes();
    while (open) {
      if (!tags.next()) {
        throw new IllegalArgumentException("is cut short");
      } else if (!tags.opens()) {
        open = !tags.is("object");
      } else if (tags.is("triangle")) {
        meshes.addTriangle(tags);
      } else if (tags.is("vertex")) {
        meshes.addVertex(tags);
      } else if (tags.is("beam")) {
        meshes.addBeam(tags);
      } else {
        readRare(object, tags.name().substring(tags.name().indexOf(':') + 1));
      }
    }
    object.endFace = meshes.faceCount();
    if (attributes.containsKey("pid") && !object.components.isEmpty()) {
      resources.warnings.once("an object's material or colour does not pass to its components");
    }
  }

  private void readRare(ModelObject object, String element) {
    Warnings warnings = resources.warnings;
    switch (element) {
      case "component" -> addUse(object);
      case "metadata" -> {
        SlicerSettings.warnOfHelper(resources, resources.attributes(tags).getOrDefault("name", ""));
        tags.skipElement();
      }
      case "beamlattice" -> warnings.once("the beams of a lattice become lines, with no thickness");
      case "displacementmesh" -> warnings.once("displacement maps are not applied");
      case "booleanshape" -> {
        warnings.once("boolean operations are not applied: only their first object is shown");
        addUse(object);
        tags.skipElement();
      }
      default -> {
        if (!HARMLESS.contains(element)) {
          if (!SKIPPED.contains(element)) {
            warnings.once("element", () -> "skipped the unknown element <" + tags.name() + ">");
          }
          tags.skipElement();
        }
      }
    }
  }

  private void addUse(ModelObject holder) {
    resources.budget.spend(USE_BYTES);
    Map<String, String> attributes = resources.attributes(tags);
    String path = prefixed(attributes, "path");
    String target = path == null || path.isEmpty() ? part : resources.need(path);
    String key = Resources.key(target, attributes.get("objectid"));
    holder.item.refer(key);
    holder.components.add(new ModelObject.Use(key, matrix(attributes.get("transform"))));
  }

  private Matrix4d matrix(@Nullable String text) {
    double[] m = Lists.numbers(text);
    if (m.length == 0) {
      return new Matrix4d();
    }
    // A scale is the length of three of these, and must be a float too.
    if (m.length != 12 || !Arrays.stream(m).allMatch(value -> Math.abs(value) < 1e37)) {
      throw tags.problem("a transform must be 12 finite numbers");
    }
    return new Matrix4d(
        m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1);
  }

  /** Returns an extension's attribute, whatever its prefix. */
  private static @Nullable String prefixed(Map<String, String> attributes, String name) {
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      if (attribute.getKey().equals(name) || attribute.getKey().endsWith(":" + name)) {
        return attribute.getValue();
      }
    }
    return null;
  }
}
