package dev.meshcache.cli.internal.flag;

import java.util.function.LongConsumer;
import picocli.CommandLine.Option;

/** The store's budget, for the commands that fill it. */
public final class BudgetFlag {
  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description =
          "Set the cache's budget, as in 2GiB or unlimited. It is remembered; a new cache has 4GiB.")
  long bytes;

  public void ifGiven(LongConsumer setter) {
    if (bytes > 0) {
      setter.accept(bytes);
    }
  }
}
