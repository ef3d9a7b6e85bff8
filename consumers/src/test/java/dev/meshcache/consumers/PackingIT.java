package dev.meshcache.consumers;

import static dev.meshcache.consumers.BuildTool.GRADLE;
import static dev.meshcache.consumers.BuildTool.MAVEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Compression;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Gradle plugin and the Maven recipe. Builds are slow, so each shows several things. */
class PackingIT {
  private static final String[] JAR = {":jar", "--build-cache", "--configuration-cache"};
  private static final String GRADLES_JAR = "build/libs/packed.jar";
  private static final String MAVENS_JAR = "target/lib/game.jar";
  private static final String PAINT = "assets/materials/paint.mtl";
  private static final String INK = "tools/src/main/java/tools/Ink.java";

  @TempDir Path work;

  @Test
  void gradleDoesNoMoreThanAChangeNeeds() throws Exception {
    Path project = BuildTool.copy("packed", work);

    String first = GRADLE.run(project, JAR);
    assertThat(imports(first)).isEqualTo(3);
    assertThat(first).contains("warning: ", "missing.png");
    assertHolds(
        project.resolve(GRADLES_JAR), "first", "flag.points", "props/sign.obj", "sail.points");
    assertThat(GRADLE.run(project, JAR))
        .contains("Reusing configuration cache", ":packModels UP-TO-DATE");

    editAssets(project);
    Files.writeString(
        project.resolve("src/main/java/game/Menu.java"), "package game; class Menu {}");
    assertThat(imports(GRADLE.run(project, JAR))).isEqualTo(1);
    assertEdited(project.resolve(GRADLES_JAR));

    Path moved = BuildTool.copy("packed", Files.createDirectory(work.resolve("else where")));
    replace(moved.resolve("settings.gradle"), "../build-cache", "../../build-cache");
    editAssets(moved);
    Folders.copy(project.resolve("src"), moved.resolve("src"));
    assertThat(GRADLE.run(moved, JAR)).contains(":packModels FROM-CACHE");
    Map<String, String> cached = Folders.snapshot(pack(moved.resolve(GRADLES_JAR)));
    assertThat(imports(GRADLE.run(moved, ":packModels", "--rerun", ":jar"))).isEqualTo(2);
    assertThat(Folders.snapshot(pack(moved.resolve(GRADLES_JAR)))).isEqualTo(cached);

    // The processor keeps its ID.
    replace(project.resolve(INK), "first", "second");
    assertThat(imports(GRADLE.run(project, JAR))).isEqualTo(2);
    assertHolds(project.resolve(GRADLES_JAR), "second", "props/sign.obj", "sail.points");

    Files.writeString(project.resolve("assets/sail.points"), "1 2 3");
    assertThat(GRADLE.fail(project, JAR))
        .containsSubsequence(
            "missing.png", "What went wrong", "sail.points", "9 coordinates, not 3");
  }

  @Test
  void gradlePassesOnEveryOption() throws Exception {
    Path project = BuildTool.copy("packed", work);
    Path models = project.resolve("options/models");
    Path chosen = Files.createDirectory(work.resolve("chosen"));
    Folders.copy(Corpus.home().resolve("samples"), models);
    for (String name : List.of("fern.glb", "worm.glb")) {
      Files.copy(models.resolve(name), chosen.resolve(name));
    }

    GRADLE.run(project, ":options:jar", "--configuration-cache");

    Path packs = copyOf(project.resolve("options/build/libs/options.jar"), "packs");
    assertEqualsAPackOf(
        chosen,
        packs.resolve("base"),
        ImportOptions.DEFAULT
            .withCompression(Compression.INDICES)
            .withNarrow(true)
            .withOptimize(true)
            .withQuantize(true)
            .withLods(0.5, 0.25)
            .withSplit16(true)
            .withAttributes("NORMAL", "TANGENT", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0")
            .withTangents(true)
            .withRaycast(true)
            .withTextures(TextureTarget.BC)
            .withMaxTextureSize(32));
    assertEqualsAPackOf(
        chosen,
        packs.resolve("server"),
        ImportOptions.DEFAULT.withFloatTriangles(true).withGeometryOnly(true).withImages(false));
  }

  @Test
  void libGdxsTemplateRunsFromItsSourcesAndShipsOnlyThePack() throws Exception {
    Path project = BuildTool.copy("template", work.resolve("my game"));
    Path props = Files.createDirectories(project.resolve("assets/old props"));
    Files.copy(Corpus.home().resolve("samples/fern.glb"), props.resolve("fern.glb"));
    Files.writeString(project.resolve("assets/skin.json"), "{}");
    ModelStore.open(project.resolve("assets/.meshcache")).close();

    assertThat(GRADLE.run(project, "run", "installDist")).contains("meshes: 1");
    try (ModelStore cache = ModelStore.openReadOnly(project.resolve(".meshcache"))) {
      assertThat(cache.keys()).containsExactly("old props/fern.glb");
    }

    Path lib = project.resolve("lwjgl3/build/install/lwjgl3/lib");
    assertThat(lib.toFile().list()).noneMatch(jar -> jar.matches(".*(jackson|natives).*"));
    Path shipped = copyOf(lib.resolve("lwjgl3.jar"), "/");
    assertThat(shipped.resolve("skin.json")).exists();
    assertThat(shipped.resolve("old props/fern.glb")).doesNotExist();
    assertThat(shipped.resolve(".meshcache")).doesNotExist();
    List<String> play =
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-Dmeshcache.packs.dir=" + work.resolve("packs"),
            "-cp",
            lib.resolve("*").toString(),
            "game.Game");
    assertThat(Command.run(work, play)).contains("meshes: 1");
  }

  @Test
  void mavenImportsOnlyWhatChanged() throws Exception {
    Path project = BuildTool.copy("packed", work.resolve("my game"));
    Folders.copy(project.resolve("tools/src"), project.resolve("src"));

    assertThat(imports(MAVEN.run(project, "-q", "package"))).isEqualTo(3);
    assertHolds(
        project.resolve(MAVENS_JAR), "first", "flag.points", "props/sign.obj", "sail.points");

    editAssets(project);
    assertThat(imports(MAVEN.run(project, "-q", "package"))).isEqualTo(1);
    assertEdited(project.resolve(MAVENS_JAR));
  }

  @ParameterizedTest
  @CsvSource({
    "```xml, packed/pom.xml",
    "// core/build.gradle, template/core/build.gradle",
    "// lwjgl3/build.gradle, template/lwjgl3/build.gradle",
    "// in the game, template/core/src/main/java/game/Game.java"
  })
  void theManualsRecipesAreTheOnesThatRun(String firstLine, String file) throws IOException {
    String manual = Files.readString(Corpus.home().resolve("docs/shipping.md"));
    String recipe = manual.split(firstLine + "\n", -1)[1].split("```", -1)[0];

    assertThat(Files.readAllLines(BuildTool.PROJECTS.resolve(file)))
        .map(String::strip)
        .containsSubsequence(recipe.lines().map(String::strip).toList());
  }

  /** Deletes a model, and changes a file that another refers to. */
  private static void editAssets(Path project) throws IOException {
    Files.delete(project.resolve("assets/flag.points"));
    replace(project.resolve(PAINT), "Kd 1 0 0", "Kd 0 1 0");
  }

  private void assertEdited(Path jar) throws IOException {
    assertHolds(jar, "first", "props/sign.obj", "sail.points");
    try (ModelStore pack = ModelStore.openReadOnly(pack(jar))) {
      assertThat(pack.require("props/sign.obj").materials().get(0).baseColorFactor())
          .containsExactly(0f, 1f, 0f, 1f);
    }
  }

  private void assertHolds(Path jar, String stamp, String... keys) throws IOException {
    Path folder = pack(jar);
    assertThat(Folders.files(folder.resolve("segments"))).hasSize(1);
    assertThat(Folders.files(folder))
        .filteredOn(file -> file.getFileName().toString().startsWith("catalog"))
        .hasSize(1);
    try (ModelStore pack = ModelStore.openReadOnly(folder)) {
      assertThat(pack.keys()).containsExactlyInAnyOrder(keys);
      assertThat(pack.stats().segments(SegmentKind.PLAIN)).isOne();
      for (String key : keys) {
        assertThat(pack.require(key).attachment("stamp"))
            .isEqualTo(StandardCharsets.UTF_8.encode(stamp));
      }
    }
  }

  private void assertEqualsAPackOf(Path assets, Path pack, ImportOptions options)
      throws IOException {
    Path scratch = Files.createTempDirectory(work, "expected");
    try (ModelCache cache =
        ModelCache.builder(scratch.resolve("cache"))
            .assetRoot(assets)
            .segments(SegmentKind.PLAIN)
            .importOptions(options)
            .open()) {
      cache.pack(assets, scratch.resolve("pack"));
    }
    assertThat(Folders.snapshot(pack)).isEqualTo(Folders.snapshot(scratch.resolve("pack")));
  }

  /** Returns a copy of the pack in a jar. */
  private Path pack(Path jar) throws IOException {
    return copyOf(jar, "models");
  }

  private Path copyOf(Path jar, String folder) throws IOException {
    Path copy = Files.createTempDirectory(work, "pack");
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      Folders.copy(files.getPath(folder), copy);
    }
    return copy;
  }

  private static long imports(String output) {
    return output.lines().filter(line -> line.endsWith("stamped a model")).count();
  }

  private static void replace(Path file, String from, String to) throws IOException {
    String text = Files.readString(file);
    assertThat(text).contains(from);
    Files.writeString(file, text.replace(from, to));
  }
}
