package dev.meshcache.cli.internal.command;

import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.RootFlag;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.json.JsonObject;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "prune",
    description = "Drop the models whose source file is gone, and unused textures.")
final class PruneCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Mixin final RootFlag root = new RootFlag();

  PruneCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    try (ModelCache cache = root.builder(global.cache()).open()) {
      List<String> keys = cache.prune();
      keys.forEach(output::line);
      output.line(Text.count(keys.size(), "model") + " dropped");
      output.document(new JsonObject().put("dropped", keys.size()).put("keys", keys));
    }
    return ExitCodes.OK;
  }
}
