package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.internal.json.JsonObject;
import java.nio.file.Files;
import picocli.CommandLine.Command;

@Command(name = "clear", description = "Drop every model. Running programs keep those they hold.")
final class ClearCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  ClearCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    try (ModelStore store = ModelStore.open(global.cache())) {
      int models = store.keys().size();
      if (Files.exists(global.cache())) {
        store.clear();
      }
      output.line(Text.count(models, "model") + " dropped");
      output.document(new JsonObject().put("dropped", models));
    }
    return ExitCodes.OK;
  }
}
