package dev.meshcache.cli.internal.flag;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.internal.output.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags of every command, which may stand before or after its name. */
public final class GlobalFlags {
  @Option(
      names = "--cache",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The cache's directory. Default: .meshcache")
  Path cache = Path.of(".meshcache");

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON document.")
  boolean json;

  public Path cache() {
    return cache;
  }

  public boolean json() {
    return json;
  }

  /** Opens the cache's store for a command that changes nothing. A missing one is empty. */
  public ModelStore readStore(Output output) {
    if (Files.exists(cache)) {
      return ModelStore.openReadOnly(cache);
    }
    output.warning("there is no cache at " + cache);
    return ModelStore.open(cache);
  }
}
