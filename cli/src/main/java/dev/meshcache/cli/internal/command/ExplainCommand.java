package dev.meshcache.cli.internal.command;

import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.Explanation;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.json.JsonObject;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Say whether loading a file would hit, and if not, why.")
final class ExplainCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Parameters(paramLabel = "FILE", description = "A model file.")
  Path file = Path.of("");

  @Mixin final ImportFlags flags = new ImportFlags();

  ExplainCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return false;
  }

  @Override
  public int run() {
    try (ModelCache cache = flags.builder(global.cache()).open()) {
      Explanation answer = cache.explain(file);
      output.line(answer.toString());
      output.document(
          new JsonObject()
              .put("key", answer.key())
              .put("hit", answer.isHit())
              .put("reason", Text.word(answer.reason()))
              .put("message", answer.message()));
      return ExitCodes.OK;
    }
  }
}
