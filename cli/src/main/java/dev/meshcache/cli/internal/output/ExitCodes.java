package dev.meshcache.cli.internal.output;

/** How a command line ends, as its help promises. */
public final class ExitCodes {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int USAGE = 2;

  private ExitCodes() {}
}
