package dev.meshcache.consumers;

import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a copy of a project against the staged artifacts. Each tool has a local repository of its
 * own, and runs one build at a time.
 */
enum BuildTool {
  MAVEN,
  GRADLE;

  static final String PLATFORM =
      System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
  static final Path PROJECTS = Corpus.home().resolve("consumers/projects");

  private static final Path TARGET = Corpus.home().resolve("consumers/target");

  // All builds share one daemon. In a registry of its own, it alone is stopped.
  private static final String DAEMONS =
      "-Dorg.gradle.daemon.registry.base=" + TARGET.resolve("daemons");

  private boolean started;

  /** Builds a project with Assets.java among its sources, as {@link #assemble} does. */
  Path build(String name, Path work, String... more) throws Exception {
    Path project = copy(name, work);
    Files.copy(
        PROJECTS.resolve("Assets.java"),
        Files.createDirectories(project.resolve("src/main/java/game")).resolve("Assets.java"));
    return assemble(project, more);
  }

  /** Returns the folder of the project's jar and all that it depends on. */
  Path assemble(Path project, String... more) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            this == MAVEN
                ? List.of("-q", "-Dplatform=" + PLATFORM, "package", "dependency:copy-dependencies")
                : List.of("-q", "-Pplatform=" + PLATFORM, "installDist"));
    arguments.addAll(List.of(more));
    run(project, arguments.toArray(String[]::new));
    return project.resolve(
        this == MAVEN ? "target/lib" : "build/install/" + project.getFileName() + "/lib");
  }

  /** Copies a project into a folder, and returns the copy. */
  static Path copy(String name, Path work) {
    Folders.copy(PROJECTS.resolve(name), work.resolve(name));
    Folders.copy(PROJECTS.resolve("parent"), work.resolve("parent"));
    return work.resolve(name);
  }

  /** Runs a build that must succeed, and returns its output. */
  synchronized String run(Path project, String... arguments) throws Exception {
    return Command.run(project, command(arguments));
  }

  /** Likewise, with a display for the programs that it starts. */
  synchronized String runInWindow(Path project, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("xvfb-run", "-a"));
    command.addAll(command(arguments));
    return Command.run(project, command);
  }

  /** Runs a build that must fail, and returns its output. */
  synchronized String fail(Path project, String... arguments) throws Exception {
    return Command.fail(project, command(arguments));
  }

  private List<String> command(String... arguments) {
    Path repository = TARGET.resolve("repositories").resolve(name());
    if (!started) {
      started = true;
      Folders.copy(Corpus.home().resolve("target/staged"), repository);
      if (this == GRADLE) {
        Runtime.getRuntime().addShutdownHook(new Thread(BuildTool::stopDaemon));
      }
    }
    List<String> command = new ArrayList<>();
    if (this == MAVEN) {
      command.addAll(List.of("mvn", "-B"));
    } else {
      command.addAll(
          List.of("gradle", "--daemon", DAEMONS, "--no-watch-fs", "--warning-mode=fail"));
      command.add("-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
      // In case this JVM is killed.
      command.add("-Dorg.gradle.daemon.idletimeout=300000");
    }
    command.add("-Dmaven.repo.local=" + repository);
    command.addAll(List.of(arguments));
    return command;
  }

  private static void stopDaemon() {
    try {
      Command.run(TARGET, List.of("gradle", DAEMONS, "--stop"));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
