package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Compression;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.internal.library.LibraryLoader;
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
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A user's own module, with the loader and its dependencies on the module path or linked into an
 * image.
 */
@Timeout(120)
class ModulePathTest {
  /** In a format that needs Assimp. */
  private static final String TRIANGLE_3DS =
      "TU1WAAAAPT1QAAAAAEBKAAAAYQAAQUIAAAAQQSwAAAADAAAAAAAAAAAAAA"
          + "AAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAACBBEAAAAAEAAAABAAIAAAA=";

  private static final Path JDK = Path.of(System.getProperty("java.home"));

  @TempDir Path work;
  private String modulePath;

  @BeforeEach
  void makeAProject() throws IOException {
    String dependencies =
        Files.readString(Corpus.home().resolve("loader/target/runtime.path")).strip();
    modulePath =
        String.join(
            File.pathSeparator,
            work.resolve("classes").toString(),
            LibraryLoader.jarOf(ModelCache.class).toString(),
            dependencies);
    Folders.copy(Corpus.home().resolve("samples"), work.resolve("samples"));
  }

  /** The second form also resolves Chronicle's jars, as any automatic module of the user's does. */
  @ParameterizedTest
  @ValueSource(strings = {"game", "ALL-MODULE-PATH"})
  @Tag("slow")
  void theReadmesSnippetUsesChronicleWithTheManualsFlags(String roots) throws Exception {
    compile(Manual.readmeSnippet().text());
    List<String> flags = new ArrayList<>(Manual.chronicleFlags());
    flags.addAll(List.of("-p", modulePath, "--add-modules", roots));
    assertThat(run(JDK, flags)).contains("IntBuffer").doesNotContain("without caching");
    try (ModelStore store = ModelStore.openReadOnly(work.resolve(".meshcache"))) {
      assertThat(store.stats().segments(SegmentKind.CHRONICLE)).isPositive();
    }
  }

  @Test
  @Tag("slow")
  void otherFormatsLoadInAChildAndAWatchHearsOfChanges() throws Exception {
    compile(
        """
        Path file = Files.writeString(Path.of("a.obj"), "v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n");
        try (ModelCache cache = ModelCache.builder(Path.of("cache"))
            .isolateImports(java.time.Duration.ofMinutes(1))
            .onFailure(failure -> { if (failure instanceof ImportException) { failure.printStackTrace(); System.exit(1); } })
            .open()) {
          var models = new java.util.concurrent.LinkedBlockingQueue<Model>();
          cache.watch(file, models::add);
          upload(models.take().meshes().get(0).primitives().get(0).geometry().indexBytes());
          Files.writeString(file, "f 3 2 1\\n", StandardOpenOption.APPEND);
          upload(models.take().meshes().get(0).primitives().get(0).geometry().indexBytes());
        }
        """);
    assertThat(run(JDK, List.of("-p", modulePath)))
        .contains("lim=6 ", "lim=12 ")
        .doesNotContain("polling for changes");
  }

  @Test
  @Tag("slow")
  void aLinkedImageReadsPlainAndCompressedPacks() throws Exception {
    for (Compression compression : List.of(Compression.NONE, Compression.ALL)) {
      try (ModelCache cache =
          ModelCache.builder(work.resolve("cache"))
              .importOptions(ImportOptions.DEFAULT.withCompression(compression))
              .open()) {
        cache.pack(work.resolve("samples"), work.resolve(compression.name()));
      }
    }
    compile(
        """
        System.setProperty("meshcache.packs.dir", "unpacked");
        try (ModelStore plain = ModelStore.openResource("models");
            ModelStore small = ModelStore.openReadOnly(Path.of("ALL"))) {
          Geometry expected = plain.require("meadow.glb").meshes().get(0).primitives().get(0).geometry();
          Geometry decoded = small.require("meadow.glb").meshes().get(0).primitives().get(0).geometry();
          System.out.println("equal " + decoded.indexBytes().equals(expected.indexBytes()));
          System.out.println("decoded " + (DecodedMemory.bytes() > 0));
        }
        try (ModelCache cache = ModelCache.open(Path.of("other"))) {
          System.out.println(cache.load(Path.of("samples/crate.glb")));
          Files.write(Path.of("a.3ds"), java.util.Base64.getDecoder().decode("%s"));
          System.out.println(cache.load(Path.of("a.3ds")));
        }
        try (ModelCache cache = ModelCache.builder(Path.of("safe")).isolateImports(java.time.Duration.ofMinutes(1)).open()) {
          System.out.println("isolated " + cache.loadModel(Path.of("a.3ds")).meshes().size());
        }
        """
            .formatted(TRIANGLE_3DS));
    // In the image, this folder is a package that the module does not open.
    Files.move(work.resolve("NONE"), work.resolve("classes/models"));
    Path image = link("game,dev.meshcache.natives.assimp");
    assertThat(run(image, List.of()))
        .contains("equal true", "decoded true", "crate.glb: IMPORTED", "a.3ds: IMPORTED")
        .contains("isolated 1")
        .doesNotContain("WARNING: imports run in this JVM");

    // As jpackage leaves it: with a launcher of another name.
    Folders.delete(work.resolve("safe"));
    Path launcher = Files.move(image.resolve("bin/java"), image.resolve("bin/game"));
    assertThat(launch(launcher, List.of()))
        .contains("isolated 1")
        .containsOnlyOnce("WARNING: imports run in this JVM");
  }

  @Test
  @Tag("slow")
  void assimpIsFoundOnTheModulePathAndCanBeLeftOut() throws Exception {
    compile(
        """
        Path file = Files.write(Path.of("a.3ds"), java.util.Base64.getDecoder().decode("%s"));
        try (ModelCache cache = ModelCache.open(Files.createTempDirectory(Path.of(""), "empty"))) {
          System.out.println(cache.load(file));
        }
        """
            .formatted(TRIANGLE_3DS));
    assertThat(run(JDK, List.of("-p", modulePath))).contains("a.3ds: IMPORTED");
    assertThat(run(JDK, List.of("-p", modulePath, "--limit-modules", "game")))
        .contains("dev.meshcache:meshcache-natives-assimp is not on the class path or module path");
  }

  @Test
  @Tag("slow")
  void webpAloneNeedsJavaDesktop() throws Exception {
    Files.copy(
        Corpus.home().resolve("loader/src/test/resources/webp/lossy.webp"), work.resolve("a.webp"));
    Files.writeString(
        work.resolve("a.gltf"),
        """
        {"asset": {"version": "2.0"}, "images": [{"uri": "a.webp"}], "textures": [{"source": 0}],
         "materials": [{"emissiveTexture": {"index": 0}}]}
        """);
    compile(
        """
        ImportOptions options = ImportOptions.DEFAULT.withTextures(TextureTarget.BC7).withMaxTextureSize(16);
        try (ModelCache cache = ModelCache.builder(Files.createTempDirectory(Path.of(""), "empty")).importOptions(options).open()) {
          for (String name : new String[] {"samples/fern.glb", "a.gltf"}) {
            System.out.println(name + " " + cache.loadModel(Path.of(name)).images().get(0).pixels().format());
          }
        } catch (ImportException e) {
          System.out.println(e.getMessage());
        }
        """);
    assertThat(run(JDK, List.of("-p", modulePath))).contains("fern.glb BC7", "a.gltf BC7");
    assertThat(run(link("game,dev.meshcache.natives.textures"), List.of()))
        .contains("fern.glb BC7", "needs the module java.desktop to decode WebP");
    assertThat(run(JDK, List.of("-p", modulePath, "--limit-modules", "game")))
        .contains("meshcache-natives-textures is not on the class path or module path");
  }

  private Path link(String modules) {
    Path image = work.resolve("image");
    String[] arguments = {"-p", modulePath, "--add-modules", modules, "--output", image.toString()};
    assertThat(ToolProvider.findFirst("jlink").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
    return image;
  }

  private void compile(String statements) throws IOException {
    Path sources = Files.createDirectories(work.resolve("src/game"));
    String main =
        """
        package game;
        import dev.meshcache.*; import dev.meshcache.loader.*; import java.nio.file.*;
        public class Main {
          static void upload(java.nio.Buffer buffer) { System.out.println(buffer); }
          public static void main(String[] args) throws Exception { %s }
        }
        """
            .formatted(statements + "\n");
    Javac.compile(
        List.of("-p", modulePath, "-d", work.resolve("classes").toString()),
        Files.writeString(
            sources.resolveSibling("module-info.java"),
            "module game { requires dev.meshcache.loader; }"),
        Files.writeString(sources.resolve("Main.java"), main));
  }

  private String run(Path javaHome, List<String> flags) throws IOException, InterruptedException {
    return launch(javaHome.resolve("bin/java"), flags);
  }

  private String launch(Path java, List<String> flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(java.toString(), "-XX:TieredStopAtLevel=1"));
    command.addAll(flags);
    command.addAll(List.of("-m", "game/game.Main"));
    Path log = work.resolve("output.txt");
    Process child =
        new ProcessBuilder(command)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = child.waitFor();
      String output = Files.readString(log);
      assertThat(exitCode).as(output).isZero();
      return output;
    } finally {
      child.destroyForcibly();
    }
  }
}
