package dev.meshcache.loader.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.gltf.Gltf;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.ModelDigest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application's own Jackson takes the place of ours. The build copies the old jars. */
@Tag("slow")
class OldJacksonTest {
  /** Just above halfway between two floats, and exactly halfway once it is a double. */
  private static final String ROUNDS_TWICE = "1.00000005960464477539062500001";

  @TempDir static Path folder;
  private static Map<String, String> current;

  @BeforeAll
  static void runWithOurOwnVersion() throws IOException {
    Files.writeString(folder.resolve("everything.gltf"), Gltf.everything());
    Files.writeString(folder.resolve("version1.gltf"), GeneratedFiles.version1("data", "data.bin"));
    Files.write(folder.resolve("data.bin"), GeneratedFiles.triangle());
    write(
        "numbers",
        "'nodes':[{'translation':[" + ROUNDS_TWICE + ",-0,-0.0]}],'extras':[NaN,1e999,1.50]");
    write("deepest", "'extras':" + "[".repeat(255) + "]".repeat(255));
    write("too-deep", "'extras':" + "[".repeat(256) + "]".repeat(256));
    write("long-number", "'extras':" + "9".repeat(1001));
    write("long-name", "'extras':{'" + "n".repeat(50_001) + "':1}");
    write("long-string", "'extras':'" + "s".repeat(21_000_000) + "'");
    write(
        "late-data",
        "'extras':'"
            + "é".repeat(9000)
            + "','images':[{'uri' : 'data:image/png;base64,"
            + "AAAA".repeat(9000)
            + "'}]");
    Files.writeString(folder.resolve("cut.gltf"), Gltf.everything().substring(0, 1000));
    current = run("current", System.getProperty("java.class.path"));
  }

  @Test
  void ourOwnVersionReadsWhatIsWithinTheLimits() {
    assertThat(current)
        .extractingByKeys(
            "everything",
            "version1",
            "numbers",
            "deepest",
            "long-string",
            "late-data",
            "export",
            "transforms",
            "report")
        .allSatisfy(result -> assertThat(result).startsWith("ok "));
    assertThat(current.get("too-deep")).contains("deeper than 256 levels");
    assertThat(current.get("long-number"))
        .contains("Number length (1001) exceeds the maximum (1000)");
    assertThat(current.get("long-name")).contains("Name length");
    assertThat(current.get("cut")).contains("is cut short");
  }

  @Test
  void theOldestVersionGivesTheSameResults() {
    assertThat(run("2.10.5", classPathWith("2.10.5"))).containsExactlyEntriesOf(current);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.12.7", "2.14.3", "2.15.4"})
  void soDoesEachThatLacksAnotherFeature(String version) {
    assertThat(run(version, classPathWith(version))).containsExactlyEntriesOf(current);
  }

  @Test
  void oneThatIsTooOldIsNamed() {
    assertThat(run("2.9.10", classPathWith("2.9.10")))
        .hasSameSizeAs(current)
        .allSatisfy(
            (step, result) ->
                assertThat(result).contains("needs jackson-core 2.10 or later, but found 2.9.10"));
  }

  private static void write(String name, String fields) throws IOException {
    Files.writeString(
        folder.resolve(name + ".gltf"),
        ("{" + fields + ",'asset':{'version':'2.0'}}").replace('\'', '"'));
  }

  private static String classPathWith(String version) {
    Path jar = Path.of("target", "old-jackson", "jackson-core-" + version + ".jar");
    assertThat(jar).exists();
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(
            entry ->
                entry.matches(".*jackson-core-[^/\\\\]*\\.jar")
                    ? jar.toAbsolutePath().toString()
                    : entry)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static Map<String, String> run(String name, String classPath) {
    Map<String, String> results = new LinkedHashMap<>();
    // Without the flags the segments are plain, which spares each child the start of Chronicle.
    ChildJvm.of(EveryUse.class, folder, folder.resolve("out-" + name))
        .withoutWriteFlags()
        .classPath(classPath)
        .output()
        .lines()
        .filter(line -> line.startsWith("= "))
        .map(line -> line.split(" ", 3))
        .forEach(words -> results.put(words[1], words[2]));
    return results;
  }

  /** Does all that needs Jackson, and prints a line for each result. */
  static final class EveryUse {
    private EveryUse() {}

    public static void main(String[] args) throws IOException {
      Path folder = Path.of(args[0]);
      Path out = Files.createDirectories(Path.of(args[1]));
      Path everything = folder.resolve("everything.gltf");
      Path plain =
          Files.writeString(out.resolve("plain.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
      ImportOptions options = ImportOptions.DEFAULT.withQuantize(true).withGeometryOnly(true);
      try (ModelCache cache = ModelCache.open(out.resolve("store"));
          ModelCache shrinking =
              ModelCache.builder(out.resolve("small")).importOptions(options).open();
          Stream<Path> files = Files.list(folder)) {
        for (Path file :
            files.filter(each -> each.toString().endsWith(".gltf")).sorted().toList()) {
          print(
              file.getFileName().toString().replace(".gltf", ""),
              () -> ModelDigest.of(cache.loadModel(file)));
        }
        print(
            "transforms",
            () ->
                ModelDigest.of(shrinking.loadModel(plain))
                    + ModelDigest.of(shrinking.loadModel(everything)));
        print(
            "export",
            () -> {
              Glb.write(cache.loadModel(plain), out.resolve("plain.glb"));
              List<String> changes = Glb.write(cache.loadModel(everything), out.resolve("all.glb"));
              return changes + ModelDigest.of(cache.loadModel(out.resolve("all.glb")));
            });
        print(
            "report",
            () -> {
              Footprint.ofAssets(cache, List.of(everything))
                  .writeHtml(out.resolve("report.html"), "Café");
              return Files.readString(out.resolve("report.html"));
            });
      }
    }

    private static void print(String step, Callable<String> work) {
      String result;
      try {
        result = "ok " + ModelDigest.sha(UTF_8.encode(work.call()));
      } catch (Exception e) {
        // Releases differ in the column that they blame, and in a few words about their limits.
        result =
            String.valueOf(e.getMessage())
                .replaceAll(" at line \\d+, column \\d+|(?<=Number) value|(?<=maximum) \\w+", "");
      }
      System.out.println("= " + step + " " + result);
    }
  }
}
