package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The least that a shipped game needs in order to read a pack, or to cache its models. */
@Timeout(120)
@Tag("slow")
class HandMadeClassPathTest {
  private static final Path SAMPLES = Corpus.home().resolve("samples");

  @TempDir Path folder;

  @Test
  void aPlainPackNeedsTheEngineAndJavaBase() throws Exception {
    String expected = pack(Compression.NONE);

    assertThat(read("java.base", List.of())).isEqualTo(expected);
  }

  @Test
  void aCompressedPackAlsoNeedsCaffeineAndDoesNotMindLwjgl() throws Exception {
    String expected = pack(Compression.ALL);
    List<String> jars = new ArrayList<>(List.of(location(Caffeine.class)));
    assertThat(read("jdk.unsupported", jars)).isEqualTo(expected);

    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> new File(jar).getName().startsWith("lwjgl"))
        .forEach(jars::add);
    assertThat(jars).hasSize(7);
    assertThat(read("jdk.unsupported", jars)).isEqualTo(expected);
  }

  @Test
  void cachingGltfNeedsTheLoaderJacksonAndJavaBase() throws Exception {
    ChildJvm game = game(SAMPLES.resolve("fern.glb"), "java.base", JsonFactory.class);

    assertThat(silently(game)).isEqualTo("IMPORTED, put, PLAIN");
    assertThat(silently(game)).isEqualTo("RESTORED, got, PLAIN");
  }

  @Test
  void aCacheOfPacksAloneNeedsNoImporterAndWritesNothing() throws Exception {
    pack(Compression.NONE);
    ChildJvm game =
        limited(
            ChildJvm.of(Shipped.class, folder, SAMPLES),
            "java.base",
            List.of(location(ModelCache.class)));

    assertThat(silently(game))
        .contains("1 mesh, 0 imported, ", " 0 failed", "no pack has typo.fbx")
        .contains("crate.glb: cannot be imported without the class com.fasterxml.jackson");
    assertThat(folder.resolve("unused")).doesNotExist();
  }

  @Test
  void objAlsoNeedsJoml() throws Exception {
    Path obj = Files.writeString(folder.resolve("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

    assertThat(silently(game(obj, "java.base", JsonFactory.class, Matrix4d.class)))
        .isEqualTo("IMPORTED, put, PLAIN");
  }

  @Test
  void otherFormatsAlsoNeedAssimpJomlAndJdkUnsupported() throws Exception {
    Files.write(folder.resolve("a.bin"), GeneratedFiles.triangle());
    Path old = Files.writeString(folder.resolve("a.gltf"), GeneratedFiles.version1("b", "a.bin"));
    Class<?> assimp =
        getClass()
            .getClassLoader()
            .loadClass("dev.meshcache.internal.natives.lwjgl.assimp.Pointers");

    assertThat(silently(game(old, "jdk.unsupported", JsonFactory.class, Matrix4d.class, assimp)))
        .isEqualTo("IMPORTED, put, PLAIN");
  }

  @Test
  void withEveryJarAndNoFlagSegmentsArePlain() throws Exception {
    ChildJvm game =
        ChildJvm.of(Game.class, folder, SAMPLES.resolve("fern.glb")).withoutWriteFlags();

    assertThat(silently(game)).isEqualTo("IMPORTED, put, PLAIN");
    assertThat(silently(game)).isEqualTo("RESTORED, got, PLAIN");
  }

  @Test
  void theFlagsChooseChronicleWhoseSegmentsNeedNoneToBeRead() throws Exception {
    Path fern = SAMPLES.resolve("fern.glb");

    assertThat(silently(ChildJvm.of(Game.class, folder, fern)))
        .isEqualTo("IMPORTED, put, CHRONICLE");
    assertThat(silently(game(fern, "java.base", JsonFactory.class)))
        .isEqualTo("RESTORED, got, CHRONICLE");
  }

  private ChildJvm game(Path model, String module, Class<?>... libraries)
      throws URISyntaxException {
    List<String> path = new ArrayList<>(List.of(location(ModelCache.class)));
    for (Class<?> library : libraries) {
      path.add(location(library));
    }
    return limited(ChildJvm.of(Game.class, folder, model), module, path);
  }

  /** Returns what the child prints, having seen that it succeeds with nothing on stderr. */
  private String silently(ChildJvm child) throws IOException, InterruptedException {
    Path errors = folder.resolve("errors.txt");
    Process process =
        child.builder().redirectErrorStream(false).redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int exitCode = process.waitFor();
    assertThat(errors).content().isEmpty();
    assertThat(exitCode).isZero();
    return output;
  }

  private String pack(Compression compression) {
    ImportOptions options = ImportOptions.DEFAULT.withCompression(compression);
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("cache")).importOptions(options).open()) {
      cache.pack(SAMPLES, folder.resolve("pack"));
    }
    return Read.digest(folder.resolve("pack"));
  }

  private String read(String module, List<String> more) throws URISyntaxException {
    return limited(ChildJvm.of(Read.class, folder.resolve("pack")), module, more).output();
  }

  private static ChildJvm limited(ChildJvm child, String module, List<String> more)
      throws URISyntaxException {
    List<String> path = new ArrayList<>(List.of(location(ModelStore.class), location(Read.class)));
    path.addAll(more);
    return child
        .withoutWriteFlags()
        .flags("--limit-modules=" + module)
        .classPath(String.join(File.pathSeparator, path));
  }

  private static String location(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  /**
   * Loads a file, puts its model into a store unless it is there, and names the segments' kinds.
   */
  static final class Game {
    public static void main(String[] args) {
      try (ModelCache cache = ModelCache.open(Path.of(args[0], "cache"));
          ModelStore store = ModelStore.open(Path.of(args[0], "store"))) {
        LoadResult result = cache.load(Path.of(args[1]));
        boolean absent = store.get("copy") == null;
        if (absent) {
          store.put("copy", result.model().toData());
        }
        System.out.print(result.outcome() + (absent ? ", put" : ", got"));
        for (SegmentKind kind : SegmentKind.values()) {
          if (cache.stats().store().segments(kind) + store.stats().segments(kind) > 0) {
            System.out.print(", " + kind);
          }
        }
      }
    }
  }

  static final class Shipped {
    public static void main(String[] args) {
      Path assets = Path.of(args[0], "assets");
      try (ModelCache cache =
          ModelCache.builder(Path.of(args[0], "unused"))
              .assetRoot(assets)
              .importOptions(
                  ImportOptions.DEFAULT.withTextures(TextureTarget.BC).withOptimize(true))
              .pack(Path.of(args[0], "pack"))
              .open()) {
        cache.watchFolder(assets, result -> {});
        System.out.print(cache.loadModel("rock.glb").meshes().size() + " mesh, ");
        System.out.println(cache.preload(List.of(assets)).join());
        System.out.println(cache.load(assets.resolve("typo.glb")));
        System.out.println(cache.load(assets.resolve("typo.fbx")));
        System.out.println(cache.load(Path.of(args[1], "crate.glb")));
      }
    }
  }

  static final class Read {
    public static void main(String[] args) {
      System.out.print(digest(Path.of(args[0])));
    }

    static String digest(Path pack) {
      try (ModelStore store = ModelStore.openReadOnly(pack)) {
        Geometry tree = store.require("tree.glb").meshes().get(0).primitives().get(0).geometry();
        return tree.attribute("POSITION").bytes().hashCode() + " " + tree.indexBytes().hashCode();
      }
    }
  }
}
