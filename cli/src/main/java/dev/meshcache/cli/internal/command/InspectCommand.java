package dev.meshcache.cli.internal.command;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Lod;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Pixels;
import dev.meshcache.Scene;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.ModelJson;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.ReportText;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.report.RoundingErrors;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Show a model's scene tree and primitives.")
final class InspectCommand implements Subcommand {
  private static final int MAX_INDENT = 24;

  private final GlobalFlags global;
  private final Output output;

  @Parameters(paramLabel = "MODEL", description = "A model file, or a key of the cache.")
  String name = "";

  @Mixin final ImportFlags flags = new ImportFlags();

  InspectCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    try (ModelCache cache = flags.builder(global.cache()).open()) {
      NamedModel named = NamedModel.find(cache, name);
      Model model = named.model();
      RoundingErrors errors = new RoundingErrors();
      errors.add(model);
      model.warnings().forEach(warning -> output.warning(name + ": " + warning));
      if (global.json()) {
        output.document(
            ModelJson.of(named.key(), model).put("quantizationErrors", errors.largest()));
      } else {
        print(named.key(), model);
        ReportText.printErrors(output, errors.largest());
      }
    }
    return ExitCodes.OK;
  }

  private void print(String key, Model model) {
    output.line(
        key
            + ": "
            + String.join(
                ", ",
                Text.count(model.nodes().size(), "node"),
                Text.count(model.materials().size(), "material"),
                Text.count(model.images().size(), "image"),
                Text.count(model.skins().size(), "skin"),
                Text.count(model.animations().size(), "animation")));
    List<Scene> scenes = model.scenes().isEmpty() ? List.of(model.scene()) : model.scenes();
    for (int i = 0; i < scenes.size(); i++) {
      output.line("");
      output.line(label("scene", i, scenes.get(i).name()));
      printTree(scenes.get(i), model.nodes().size());
    }
    for (Mesh mesh : model.meshes()) {
      output.line("");
      output.line(label("mesh", mesh.index(), mesh.name()));
      mesh.primitives().forEach(primitive -> print(primitive.geometry()));
    }
    for (int i = 0; i < model.images().size(); i++) {
      if (i == 0) {
        output.line("");
      }
      Image image = model.images().get(i);
      output.line(
          label("image", i, image.uri().isEmpty() ? image.name() : image.uri())
              + ": "
              + describe(image));
    }
    long trees = ModelJson.treeBytes(model);
    if (trees > 0 || !model.attachmentNames().isEmpty()) {
      output.line("");
    }
    if (trees > 0) {
      output.line("ray trees: " + Text.bytes(trees));
    }
    for (String attachment : model.attachmentNames()) {
      output.line(
          "attachment \"" + attachment + "\": " + Text.bytes(ModelJson.bytes(model, attachment)));
    }
  }

  private static String describe(Image image) {
    Pixels pixels = image.pixels();
    if (pixels != null) {
      return pixels + ", " + Text.bytes(pixels.byteSize());
    }
    String size = image.width() == 0 ? "unknown size" : image.width() + " by " + image.height();
    return image.byteSize() == 0 ? "missing" : size + ", a file of " + Text.bytes(image.byteSize());
  }

  private void printTree(Scene scene, int nodes) {
    int[] depths = new int[nodes];
    scene.traverse(
        node -> {
          Node parent = node.parent();
          int depth = parent == null ? 1 : depths[parent.index()] + 1;
          depths[node.index()] = depth;
          Mesh mesh = node.mesh();
          output.line(
              "  ".repeat(Math.min(depth, MAX_INDENT))
                  + (depth > MAX_INDENT ? "(depth " + depth + ") " : "")
                  + label("node", node.index(), node.name())
                  + (mesh == null ? "" : " -> " + label("mesh", mesh.index(), mesh.name()))
                  + (node.skin() == null ? "" : ", skinned")
                  + (node.camera() == null ? "" : ", camera"));
        });
  }

  private void print(Geometry geometry) {
    String indices =
        geometry.isIndexed()
            ? geometry.indexCount() + " " + geometry.indexType() + " indices"
            : "no indices";
    output.line(
        "  "
            + geometry.mode()
            + ", "
            + geometry.vertexCount()
            + " vertices, "
            + indices
            + ", "
            + Text.bytes(ModelJson.bytes(geometry)));
    for (Attribute stream : geometry.attributes()) {
      output.line(
          "    "
              + stream.name()
              + ": "
              + stream.components()
              + " x "
              + stream.componentType()
              + (stream.normalized() ? " normalized, " : ", ")
              + Text.bytes(stream.byteSize()));
    }
    if (!geometry.morphTargets().isEmpty()) {
      output.line("    " + Text.count(geometry.morphTargets().size(), "morph target"));
    }
    for (Lod lod : geometry.lods()) {
      output.line(
          "    level of detail: " + lod.geometry().indexCount() + " indices, error " + lod.error());
    }
  }

  private static String label(String kind, int index, String name) {
    return kind + " " + index + (name.isEmpty() ? "" : " \"" + name + "\"");
  }
}
