package dev.meshcache.cli.internal.flag;

import dev.meshcache.loader.ModelCache;
import picocli.CommandLine.Option;

/** The flags that choose among the files of a folder. */
public final class GlobFlags {
  @Option(
      names = "--include",
      paramLabel = "GLOB",
      description = "Take only the files that match, as in 'props/**' or '*.glb'. Repeatable.")
  String[] includes = {};

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave out the files and folders that match. Repeatable.")
  String[] excludes = {};

  /** Opens a cache that lists only the files which these flags choose. */
  public ModelCache open(ModelCache.Builder builder) {
    try {
      return builder.include(includes).exclude(excludes).open();
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(malformed.getMessage());
    }
  }

  public boolean areGiven() {
    return includes.length + excludes.length > 0;
  }
}
