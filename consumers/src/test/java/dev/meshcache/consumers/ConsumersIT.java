package dev.meshcache.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Users' projects, built by Maven and Gradle and run in a window. Needs Linux and Xvfb. */
class ConsumersIT {
  private static final String ASSIMP = "meshcache-natives-assimp-1.0.0";
  private static final String PLAIN = "2 stored, plain";
  private static final String CHRONICLE = "2 stored, Chronicle";

  @TempDir static Path assets;
  private static String packed;
  private static String[] allModels;

  @TempDir Path work;

  @BeforeAll
  static void makeAssets(@TempDir Path scratch) throws IOException {
    Path sources = Corpus.home().resolve("loader/src/test/resources/assimp");
    Path fbx = Files.copy(sources.resolve("rig.fbx"), assets.resolve("rig.fbx"));
    Path draco = Files.copy(sources.resolve("draco-grid.gltf"), assets.resolve("draco-grid.gltf"));
    Path samples = Corpus.home().resolve("samples");
    Files.copy(samples.resolve("fern.glb"), assets.resolve("fern.glb"));
    try (ModelCache plain = ModelCache.open(scratch.resolve("plain"));
        ModelCache compressed =
            ModelCache.builder(scratch.resolve("compressed"))
                .importOptions(ImportOptions.DEFAULT.withCompression(Compression.ALL))
                .open()) {
      compressed.pack(samples, assets.resolve("game.pack"));
      packed = "pack " + digest(plain, samples.resolve("tree.glb"));
      allModels =
          new String[] {
            packed, "fbx " + digest(plain, fbx), "draco " + digest(plain, draco), "texture BC7"
          };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MAVEN, gdx, game.GdxGame, 3.3.3",
    "MAVEN, jme, game.JmeGame, 3.3.6",
    "GRADLE, jme, game.JmeGame, 3.3.6"
  })
  void anEngineKeepsItsLwjglAndDraws(BuildTool tool, String project, String main, String version)
      throws Exception {
    Path lib = tool.build(project, work);

    for (String order : List.of("first", "later")) {
      assertThat(runInWindow(lib.resolve("*"), main, order))
          .contains(allModels)
          .contains(PLAIN)
          .contains("LWJGL " + version)
          .containsSubsequence("drew ff0000", "drew 00ff00");
    }
    assertThat(jars(lib))
        .filteredOn(jar -> jar.startsWith("lwjgl-"))
        .isNotEmpty()
        .allMatch(jar -> jar.contains(version));
    assertThat(run(lib.resolve("*").toString(), Command.chronicleFlags()))
        .contains(allModels)
        .contains(CHRONICLE);
  }

  @Test
  void aShadedJarHoldsBothLwjgls() throws Exception {
    Path jar = BuildTool.MAVEN.build("gdx", work, "shade:shade").resolveSibling("shaded.jar");

    assertThat(runInWindow(jar, "game.GdxGame", "later"))
        .contains(allModels)
        .contains("LWJGL 3.3.3", "drew 00ff00");
    assertThat(run(jar.toString(), "-Disolate=true")).contains(allModels);
    assertThat(run(jar.toString(), Command.chronicleFlags()))
        .contains(allModels)
        .contains(CHRONICLE);
  }

  @ParameterizedTest
  @EnumSource
  void importsWorkBesideAnotherLwjglOrItsForeignNatives(BuildTool tool) throws Exception {
    Path lib = tool.build("own-lwjgl", work, "-Dlwjgl.natives=natives-windows");

    assertThat(jars(lib))
        .contains(tool == BuildTool.MAVEN ? "lwjgl-3.3.6.jar" : "lwjgl-3.4.3-natives-windows.jar");
    assertThat(run(lib.resolve("*").toString())).contains(allModels);
  }

  @ParameterizedTest
  @EnumSource
  void aGameShipsOnePlatformsNativesOrNone(BuildTool tool) throws Exception {
    Path lib = tool.build("one-platform", work);
    String assimp = ASSIMP + "-" + BuildTool.PLATFORM + ".jar";
    String textures = assimp.replace("assimp", "textures");

    assertThat(jars(lib))
        .filteredOn(jar -> jar.contains("natives") || jar.contains("lwjgl"))
        .containsExactlyInAnyOrder(assimp, textures);
    assertThat(run(lib.resolve("*").toString())).contains(allModels);

    Files.delete(lib.resolve(assimp));
    Files.delete(lib.resolve(textures));
    assertThat(run(lib.resolve("*").toString()))
        .contains(packed, "dev.meshcache:meshcache-natives-assimp is not on the class path")
        .contains("dev.meshcache:meshcache-natives-textures is not on the class path");

    Path staged = Corpus.home().resolve("target/staged/dev/meshcache/meshcache-natives-assimp");
    Path foreign = staged.resolve("1.0.0").resolve(ASSIMP + "-windows-x64.jar");
    assertThat(run(lib.resolve("*") + File.pathSeparator + foreign))
        .contains(packed, "has no libdraco.so for " + BuildTool.PLATFORM);
  }

  @ParameterizedTest
  @EnumSource
  void aGameThatOnlyReadsPacksGetsTheEngineAndItsAdapter(BuildTool tool) throws Exception {
    Path lib = tool.assemble(BuildTool.copy("pack-only", work));

    assertThat(jars(lib))
        .filteredOn(jar -> !jar.matches("(game|pack-only|gdx-.*|jme3-.*|gson-.*)\\.jar"))
        .map(jar -> jar.replaceFirst("-[0-9.]+jar$", ""))
        // JSpecify is 4 KB of annotations, which compilers read in our signatures.
        .containsExactlyInAnyOrder(
            "meshcache-engine", "caffeine", "meshcache-gdx", "meshcache-jme", "jspecify");
    assertThat(run(List.of(), List.of("-cp", lib.resolve("*").toString(), "game.PackOnly")))
        .contains(packed, "libGDX asks class dev.meshcache.gdx.", "jME has 1520 triangles");
  }

  private String runInWindow(Path classPath, String main, String order) throws Exception {
    return run(List.of("xvfb-run", "-a"), List.of("-cp", classPath.toString(), main, order));
  }

  private String run(String classPath, String... flags) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(List.of("-cp", classPath, "game.Assets"));
    return run(List.of(), arguments);
  }

  // Each run has an empty cache, so that it imports.
  private String run(List<String> wrapper, List<String> arguments) throws Exception {
    Path folder = Files.createTempDirectory(work, "run");
    Folders.copy(assets, folder);
    List<String> command = new ArrayList<>(wrapper);
    command.add(System.getProperty("java.home") + "/bin/java");
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(arguments);
    return Command.run(folder, command);
  }

  private static int digest(ModelCache cache, Path file) {
    Geometry geometry = cache.loadModel(file).meshes().get(0).primitives().get(0).geometry();
    return geometry.attribute("POSITION").floats().hashCode();
  }

  private static List<String> jars(Path lib) throws IOException {
    try (Stream<Path> files = Files.list(lib)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
