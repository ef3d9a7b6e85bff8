package dev.meshcache.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the task's settings with surface.txt, whose lines may be added to and never changed.
 * Gradle's jar would bring its own logger and file systems to the test of the other listing.
 */
class SurfaceTest {
  @Test
  void theSettingsAreThoseListed() throws IOException {
    List<String> actual =
        Stream.of(PackModels.class.getDeclaredMethods())
            .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
            .map(method -> method.getName() + " " + method.getGenericReturnType().getTypeName())
            .map(line -> line.replaceAll("(\\w+\\.)+", ""))
            .sorted()
            .toList();
    Files.write(Path.of("target/surface.txt"), actual);

    assertThat(actual)
        .as("builds rely on these; to support a new one for ever, copy target/surface.txt")
        .isEqualTo(Files.readAllLines(Path.of("surface.txt")));
  }
}
