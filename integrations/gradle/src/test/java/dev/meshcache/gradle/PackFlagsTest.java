package dev.meshcache.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PackFlagsTest {
  /** Limits and the like, which are no import options, and which a build gives in {@code args}. */
  private static final Set<String> OTHERS =
      Set.of(
          "--fail-over",
          "--json",
          "--max-decoded-size",
          "--max-file-size",
          "--max-json-depth",
          "--max-objects",
          "--max-size",
          "--no-isolation",
          "--time-limit",
          "--unchecked-formats",
          "-h,--help");

  @Test
  void everyImportOptionOfTheCommandLineIsASetting() throws IOException {
    List<String> flags =
        Files.readAllLines(Path.of(System.getProperty("meshcache.home"), "cli/surface.txt"))
            .stream()
            .filter(line -> line.startsWith("flag pack -"))
            .map(line -> line.split(" ", -1)[2])
            .toList();
    Set<String> known = new HashSet<>(OTHERS);
    known.addAll(PackFlags.SET_BY_THE_TASK);
    PackFlags.SETTINGS.forEach(flag -> known.add(flag.name()));

    assertThat(flags)
        .as("an import option needs a property of PackModels, and a line in PackFlags")
        .isNotEmpty()
        .isSubsetOf(known);
  }
}
