package dev.meshcache.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.Corpus;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A game that is a module and has only the README's dependency. Its output is compared whole, with
 * stderr, so a warning fails a test.
 */
class ModularGameIT {
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  @TempDir static Path project;
  private static String modulePath;

  @TempDir Path work;

  @BeforeAll
  static void build() throws Exception {
    try (Stream<Path> jars = Files.list(BuildTool.MAVEN.build("modular", project))) {
      modulePath = jars.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
  }

  @Test
  void cachesOnTheModulePathWithNoFlag() throws Exception {
    assertStoresAndThenHits(JDK, "-p", modulePath);
  }

  @Test
  void cachesInALinkedImageWithNoFlag() throws Exception {
    Path image = work.resolve("image");
    String jlink = JDK.resolve("bin/jlink").toString();
    Command.run(
        work,
        List.of(jlink, "-p", modulePath, "--add-modules", "game", "--output", image.toString()));

    assertThat(Command.run(work, List.of(image.resolve("bin/java").toString(), "--list-modules")))
        .doesNotContain("jdk.compiler", "chronicle", "slf4j");
    assertStoresAndThenHits(image);
  }

  @Test
  void theFlagsSelectChronicle() throws Exception {
    List<String> flags = new ArrayList<>(List.of(Command.chronicleFlags()));
    flags.addAll(List.of("-p", modulePath));

    // Chronicle logs through SLF4J, which says that it has no provider.
    assertThat(run(JDK, flags)).endsWith("1 imported, 0 restored, 0 found, 0 plain, 2 Chronicle");
  }

  private void assertStoresAndThenHits(Path runtime, String... flags) throws Exception {
    assertThat(run(runtime, List.of(flags)))
        .isEqualTo("1 imported, 0 restored, 0 found, 2 plain, 0 Chronicle");
    assertThat(run(runtime, List.of(flags)))
        .isEqualTo("0 imported, 1 restored, 1 found, 2 plain, 0 Chronicle");
  }

  private String run(Path runtime, List<String> flags) throws Exception {
    List<String> command = new ArrayList<>(List.of(runtime.resolve("bin/java").toString()));
    command.addAll(flags);
    command.addAll(
        List.of(
            "-m", "game/game.ModularGame", Corpus.home().resolve("samples/fern.glb").toString()));
    return Command.run(work, command);
  }
}
