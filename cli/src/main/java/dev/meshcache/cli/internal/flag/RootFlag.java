package dev.meshcache.cli.internal.flag;

import dev.meshcache.loader.ModelCache;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The asset root, for the commands that turn paths into keys. */
public final class RootFlag {
  @Option(
      names = "--root",
      paramLabel = "DIR",
      description =
          "The folder that keys are relative to, and that models may refer into. Default: the working directory")
  Path folder = Path.of("");

  public ModelCache.Builder builder(Path cache) {
    if (!Files.isDirectory(folder)) {
      throw new UsageException("--root " + folder + " is not a folder");
    }
    return ModelCache.builder(cache).assetRoot(folder);
  }
}
