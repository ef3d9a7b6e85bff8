package dev.meshcache.cli;

import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Primitive;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.format.RecordInfo;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "ls", description = "List the cached models.")
final class Ls implements Subcommand {
  private final Meshcache top;

  Ls(Meshcache top) {
    this.top = top;
  }

  @Override
  public int run() {
    Table table = new Table("BYTES", "PRIMITIVES", "VERTICES", "INDICES", "KEY");
    List<Json> models = new ArrayList<>();
    List<String> damaged = new ArrayList<>();
    try (ModelStore store = top.readStore()) {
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
    table.print(top.output);
    top.output.document(new Json().put("models", models).put("damaged", damaged));
    return Meshcache.OK;
  }

  private static Json describe(String key, Model model, Table table) {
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
    return new Json()
        .put("key", key)
        .put("bytes", bytes)
        .put("primitives", primitives)
        .put("vertices", vertices)
        .put("indices", indices);
  }
}
