package dev.meshcache.benchmarks.rig;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Starts other JVMs. */
public final class Jvm {
  public static final String EXPORT_NIO = "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED";
  public static final String EXPORT_REF = "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED";
  public static final String EXPORT_JAVAC =
      "--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED";
  public static final String OPEN_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED";
  public static final String OPEN_REFLECT = "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED";
  public static final String QUIET = "-Dchronicle.announcer.disable=true";

  /** What Chronicle Map needs. */
  static final List<String> WRITER_FLAGS =
      List.of(EXPORT_NIO, EXPORT_REF, EXPORT_JAVAC, OPEN_LANG, OPEN_REFLECT, QUIET);

  private Jvm() {}

  /** Returns a JVM that is not timed, with this one's class path and settings. */
  public static ProcessBuilder assistant(Class<?> main, List<String> arguments) {
    List<String> flags = new ArrayList<>(WRITER_FLAGS);
    flags.addAll(Settings.flags());
    flags.add("-Xmx2g");
    return of(flags, System.getProperty("java.class.path"), main, arguments);
  }

  static ProcessBuilder of(
      List<String> flags, String classPath, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    if (Settings.smoke()) {
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    }
    command.addAll(List.of("-cp", classPath, main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Runs a JVM to its end, and returns what it printed. */
  public static String run(ProcessBuilder jvm) throws IOException, InterruptedException {
    Process process = jvm.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("a child JVM ended with " + process.exitValue() + ": " + output);
    }
    return output;
  }

  /** Starts a JVM that runs until its input ends, and waits until it prints {@code ready}. */
  public static Process startAndAwait(ProcessBuilder jvm) throws IOException {
    Process process = jvm.start();
    BufferedReader lines = process.inputReader(StandardCharsets.UTF_8);
    StringBuilder output = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.equals("ready")) {
        return process;
      }
      output.append(line).append('\n');
    }
    throw new IOException("a child JVM ended before it was ready: " + output);
  }

  /** Ends the input of a JVM, waits for it, and throws if it failed. */
  public static void stop(Process process) throws IOException, InterruptedException {
    process.getOutputStream().close();
    String output =
        process.inputReader(StandardCharsets.UTF_8).lines().collect(Collectors.joining("\n"));
    if (process.waitFor() != 0) {
      throw new IOException("a child JVM ended with " + process.exitValue() + ": " + output);
    }
  }
}
