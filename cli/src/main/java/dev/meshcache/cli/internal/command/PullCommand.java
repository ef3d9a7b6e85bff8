package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.internal.flag.BudgetFlag;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.RemoteFlags;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.loader.internal.json.JsonObject;
import dev.meshcache.s3.S3Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "pull",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Fill the cache from S3-compatible storage.")
final class PullCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Mixin final RemoteFlags remote = new RemoteFlags();
  @Mixin final BudgetFlag budget = new BudgetFlag();

  PullCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    return remote.use(output, this::pull);
  }

  private JsonObject pull(S3Remote bucket) {
    ModelStore.Builder builder = ModelStore.builder(global.cache());
    budget.ifGiven(builder::maxBytes);
    try (ModelStore store = builder.open()) {
      return remote.summary(
          "Pulled", bucket.pull(store, remote.tag(), RemoteFlags.progress(output)), output);
    }
  }
}
