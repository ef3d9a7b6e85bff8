package dev.meshcache.cli.internal.command;

import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Primitive;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.cli.internal.output.TextTable;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "ls", description = "List the cached models.")
final class LsCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  LsCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return false;
  }

  @Override
  public int run() {
    TextTable table = new TextTable("BYTES", "PRIMITIVES", "VERTICES", "INDICES", "KEY");
    List<JsonObject> models = new ArrayList<>();
    List<String> damaged = new ArrayList<>();
    try (ModelStore store = global.readStore(output)) {
      for (String key : store.keys()) {
        Model model = StoreAccess.peek(store, key);
        if (model == null) {
          damaged.add(key);
          table.row("damaged", "-", "-", "-", key);
        } else {
          models.add(describe(key, model, table));
        }
      }
    }
    table.print(output);
    output.document(new JsonObject().put("models", models).put("damaged", damaged));
    return ExitCodes.OK;
  }

  private static JsonObject describe(String key, Model model, TextTable table) {
    long bytes = ModelAccess.records(model).stream().mapToLong(RecordInfo::storedBytes).sum();
    long primitives = 0;
    long vertices = 0;
    long indices = 0;
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        primitives++;
        vertices += primitive.geometry().vertexCount();
        indices += primitive.geometry().indexCount();
      }
    }
    table.row(Text.bytes(bytes), "" + primitives, "" + vertices, "" + indices, key);
    return new JsonObject()
        .put("key", key)
        .put("bytes", bytes)
        .put("primitives", primitives)
        .put("vertices", vertices)
        .put("indices", indices);
  }
}
