package dev.meshcache.cli.internal.command;

/** One command, with its options filled in. */
interface Subcommand {
  /** Does the work, prints the result and returns the exit code. */
  int run();

  /** Returns whether it may write to the cache, and so delete files there. */
  default boolean writesCache() {
    return true;
  }
}
