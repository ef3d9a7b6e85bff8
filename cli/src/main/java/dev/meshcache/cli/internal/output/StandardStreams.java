package dev.meshcache.cli.internal.output;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The process's standard output and error: their encoding, and whether they reach a terminal. */
public final class StandardStreams {
  private StandardStreams() {}

  public static Output output() {
    return new Output(
        writer(FileDescriptor.out), writer(FileDescriptor.err), StandardStreams::hasTerminal);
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
}
