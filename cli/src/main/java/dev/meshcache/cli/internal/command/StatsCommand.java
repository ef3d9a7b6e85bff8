package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.StoreStats;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.internal.json.JsonObject;
import picocli.CommandLine.Command;

@Command(name = "stats", description = "Show the cache's size and budget.")
final class StatsCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  StatsCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return false;
  }

  @Override
  public int run() {
    try (ModelStore store = global.readStore(output)) {
      output.document(sizes(store.stats(), output));
    }
    return ExitCodes.OK;
  }

  /** Prints the sizes as lines, and returns them as JSON. */
  static JsonObject sizes(StoreStats stats, Output output) {
    boolean unlimited = stats.maxBytes() == ModelStore.UNLIMITED;
    int chronicle = stats.segments(SegmentKind.CHRONICLE);
    int plain = stats.segments(SegmentKind.PLAIN);
    output.line("Models    " + stats.models() + " in " + Text.count(stats.segments(), "segment"));
    output.line("Segments  " + chronicle + " Chronicle, " + plain + " plain");
    output.line("Budget    " + (unlimited ? "unlimited" : Text.bytes(stats.maxBytes())));
    output.line("On disk   " + Text.bytes(stats.diskBytes()));
    output.line("Live      " + Text.bytes(stats.liveBytes()));
    output.line("Dead      " + Text.bytes(stats.deadBytes()) + " replaced or removed");
    output.line(
        "Shared    " + Text.bytes(stats.sharedBytes()) + " saved by storing equal data once");
    return new JsonObject()
        .put("models", stats.models())
        .put("segments", stats.segments())
        .put("chronicleSegments", chronicle)
        .put("plainSegments", plain)
        .put("maxBytes", unlimited ? null : stats.maxBytes())
        .put("diskBytes", stats.diskBytes())
        .put("liveBytes", stats.liveBytes())
        .put("deadBytes", stats.deadBytes())
        .put("sharedBytes", stats.sharedBytes());
  }
}
