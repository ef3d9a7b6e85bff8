package dev.meshcache.consumers;

import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds a copy of a project against the staged artifacts, in a local repository of its own. */
enum BuildTool {
  MAVEN,
  GRADLE;

  static final String PLATFORM =
      System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";

  private static final Path HOME = Corpus.home();
  private static final Path PROJECTS = HOME.resolve("consumers/projects");

  /** Returns the folder of the project's jar and all that it depends on. */
  Path build(String name, Path work, String... more) throws Exception {
    Path repository = HOME.resolve("consumers/target/repositories").resolve(name());
    copy(HOME.resolve("target/staged"), repository);
    Path project = work.resolve(name);
    copy(PROJECTS.resolve(name), project);
    copy(PROJECTS.resolve("parent"), work.resolve("parent"));
    copy(PROJECTS.resolve("Assets.java"), project.resolve("src/main/java/game/Assets.java"));
    List<String> command = new ArrayList<>();
    if (this == MAVEN) {
      command.addAll(List.of("mvn", "-B", "-q", "-Dplatform=" + PLATFORM));
      command.addAll(List.of("package", "dependency:copy-dependencies"));
    } else {
      command.addAll(List.of("gradle", "--no-daemon", "-q", "-Pplatform=" + PLATFORM));
      command.add("-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
      command.add("installDist");
    }
    command.add("-Dmaven.repo.local=" + repository);
    command.addAll(List.of(more));
    Command.run(project, command);
    return project.resolve(this == MAVEN ? "target/lib" : "build/install/" + name + "/lib");
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = to.resolve(from.relativize(file));
        Files.createDirectories(target.getParent());
        Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
