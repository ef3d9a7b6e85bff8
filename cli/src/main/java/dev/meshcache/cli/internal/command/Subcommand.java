package dev.meshcache.cli.internal.command;

/** One command, with its options filled in. */
interface Subcommand {
  /** Does the work, prints the result and returns the exit code. */
  int run();
}
