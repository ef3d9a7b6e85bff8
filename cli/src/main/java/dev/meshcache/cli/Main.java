package dev.meshcache.cli;

import dev.meshcache.cli.internal.command.TopCommand;
import dev.meshcache.cli.internal.output.Output;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The process around a command line: its encoding, its streams and its exit. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (Utf8Restart.isNeeded(args)) {
      Utf8Restart.run().ifPresent(System::exit);
    }
    silenceUnsafeWarning();
    Output output =
        new Output(writer(FileDescriptor.out), writer(FileDescriptor.err), Main::hasTerminal);
    System.exit(new TopCommand(output).execute(args));
  }

  static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, encoding());
  }

  /** ASCII only means that no locale was set, and would turn names into question marks. */
  private static Charset encoding() {
    String fallback =
        System.getProperty("sun.stdout.encoding", System.getProperty("native.encoding"));
    try {
      Charset charset = Charset.forName(System.getProperty("stdout.encoding", fallback));
      return charset.equals(StandardCharsets.US_ASCII) ? StandardCharsets.UTF_8 : charset;
    } catch (IllegalArgumentException unknown) {
      return StandardCharsets.UTF_8;
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other test.
  private static boolean hasTerminal() {
    Console console = System.console();
    if (console == null || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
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
