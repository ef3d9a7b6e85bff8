package dev.meshcache.cli;

import dev.meshcache.cli.internal.command.TopCommand;
import dev.meshcache.cli.internal.output.StandardStreams;
import java.lang.reflect.Field;

/** The process around a command line: its locale and its exit. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (Utf8Restart.isNeeded(args)) {
      Utf8Restart.run().ifPresent(System::exit);
    }
    silenceUnsafeWarning();
    // What a plugin prints must not get into the results.
    System.setOut(System.err);
    System.exit(new TopCommand(StandardStreams.output()).execute(args));
  }

  /**
   * Java 24 and later warn once that Chronicle and LWJGL use Unsafe. The launchers turn that off
   * with a flag, which a manifest cannot carry, so this marks the warning as given.
   */
  private static void silenceUnsafeWarning() {
    if (Runtime.version().feature() >= 24) {
      try {
        Field warned = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
        warned.setAccessible(true);
        warned.setBoolean(null, true);
      } catch (ReflectiveOperationException | RuntimeException otherJdk) {
        // The warning is harmless.
      }
    }
  }
}
