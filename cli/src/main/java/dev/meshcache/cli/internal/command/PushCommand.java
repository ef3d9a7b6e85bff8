package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.RemoteFlags;
import dev.meshcache.cli.internal.flag.TimeSpan;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.internal.json.JsonObject;
import dev.meshcache.s3.Pruned;
import dev.meshcache.s3.S3Remote;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "push",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Upload the cache, or a pack, to S3-compatible storage.")
final class PushCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Mixin final RemoteFlags remote = new RemoteFlags();

  @Option(names = "--prune", description = "Then remove the objects that no tag needs.")
  boolean prune;

  @Option(
      names = "--grace",
      paramLabel = "TIME",
      converter = TimeSpan.class,
      description = "Let --prune spare younger objects. Default: 24h")
  @Nullable Duration grace;

  PushCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return false;
  }

  @Override
  public int run() {
    if (grace != null && !prune) {
      throw new UsageException("--grace needs --prune");
    }
    return remote.use(output, this::push);
  }

  private JsonObject push(S3Remote bucket) {
    JsonObject document;
    try (ModelStore store = ModelStore.openReadOnly(global.cache())) {
      document =
          remote.summary(
              "Pushed", bucket.push(store, remote.tag(), RemoteFlags.progress(output)), output);
    }
    if (prune) {
      Pruned pruned = bucket.prune(grace != null ? grace : Duration.ofDays(1));
      output.line(
          "Pruned " + Text.count(pruned.objects(), "object") + ", " + Text.bytes(pruned.bytes()));
      document.put("prunedObjects", pruned.objects()).put("prunedBytes", pruned.bytes());
    }
    return document;
  }
}
