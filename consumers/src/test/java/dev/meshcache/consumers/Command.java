package dev.meshcache.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program with this JDK, and returns its output. */
final class Command {
  private static final int TIMEOUT_MINUTES = 8;
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private Command() {}

  static String[] chronicleFlags() {
    return System.getProperty("chronicle.flags").split(" ");
  }

  static String run(Path folder, List<String> command) throws Exception {
    return run(folder, command, 0);
  }

  static String fail(Path folder, List<String> command) throws Exception {
    return run(folder, command, 1);
  }

  private static String run(Path folder, List<String> command, int expected) throws Exception {
    Path log = folder.resolve("output.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("MAVEN_OPTS", QUICK_START);
    builder.environment().put("GRADLE_OPTS", QUICK_START);
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    int status = process.waitFor();
    String output = Files.readString(log);
    assertThat(status).as("%s%n%s", command, output).isEqualTo(expected);
    return output;
  }
}
