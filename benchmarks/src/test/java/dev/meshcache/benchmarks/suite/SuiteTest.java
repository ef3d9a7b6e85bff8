package dev.meshcache.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.benchmarks.rig.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class SuiteTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(printed, true, StandardCharsets.UTF_8);

  @Test
  @Tag("slow")
  void runsEveryBenchmarkOnce(@TempDir Path folder) throws Exception {
    // These figures mean nothing, so a real run at the same time need not keep this one out.
    System.setProperty("jmh.ignoreLock", "true");
    Path models = Files.createDirectory(folder.resolve("my models"));
    Path samples = Path.of(System.getProperty("meshcache.home"), "samples");
    for (String name : List.of("crate.glb", "worm.glb")) {
      Files.copy(samples.resolve(name), models.resolve(name));
    }
    Files.writeString(models.resolve("only_assimp.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Files.writeString(models.resolve("broken.glb"), "not a model");
    Path level = Files.createDirectory(folder.resolve("level"));
    Files.copy(samples.resolve("fern.glb"), level.resolve("fern.glb"));
    Path out = folder.resolve("out");

    int status =
        Suite.run(
            terminal,
            "--smoke",
            "--models",
            models.toString(),
            "--level",
            level.toString(),
            "--out",
            out.toString());

    assertThat(status).as(printed.toString(StandardCharsets.UTF_8)).isZero();
    Set<String> ran = new HashSet<>();
    for (JsonNode result : new ObjectMapper().readTree(out.resolve("jmh.json").toFile())) {
      ran.add(result.get("benchmark").asText());
    }
    assertThat(ran).containsExactlyInAnyOrderElementsOf(allBenchmarks());
    assertThat(Files.readString(out.resolve("table.md")))
        .contains(Row.all().stream().map(Row::title).toList())
        .contains("Models: 2 files", "meshcache on broken.glb", "jgltf on only\\_assimp.obj")
        .contains("Assimp: ", "JglTF: ", "jME glTF: ", "jME .j3o: ", "RocksDB: ")
        .contains(" and stb", "the libraries, on all cores: ")
        .contains(
            "4 KiB in bulk, plain", "64 KiB alone, Chronicle", "| ModelCache |", "| ModelStore |")
        .doesNotContain(" 0 images", " 0 textures")
        .doesNotContain("assimp on", "undefined");
    List<String> table = Files.readAllLines(out.resolve("table.md"));
    assertThat(table.get(0)).isEqualTo("## At a glance");
    assertThat(table.stream().skip(4).takeWhile(line -> line.startsWith("|")))
        .hasSize(Settings.isLinux() ? 14 : 13);
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(out.resolve("chart.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("Caffeine", "LMDB", "Assimp");
    assertThat(Settings.fixtures()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--only nothing, no row named nothing",
    "--only, --only needs a value",
    "--fast, unknown option --fast",
    "--models nowhere, nowhere is not a folder"
  })
  void refusesWrongUsage(String arguments, String message) throws Exception {
    assertThat(Suite.run(terminal, arguments.split(" "))).isEqualTo(2);
    assertThat(printed.toString(StandardCharsets.UTF_8)).contains(message, "Usage:");
  }

  private Set<String> allBenchmarks() {
    return BenchmarkList.defaultList()
        .getAll(OutputFormatFactory.createFormatInstance(terminal, VerboseMode.SILENT), List.of())
        .stream()
        .map(BenchmarkListEntry::getUsername)
        .filter(name -> Settings.isLinux() || !name.matches(".*\\.(cold|fourJvms)"))
        .collect(Collectors.toSet());
  }
}
