package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.scene.Spatial;
import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ImportSource;
import dev.meshcache.loader.Importer;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PacksTest {
  private static final String CRATE = "props/crate.obj";

  @TempDir Path work;
  private final AssetManager assets = Spatials.assets();

  @Test
  void aModelComesFromItsSourceWhileThatExists() throws IOException {
    Path root = work.resolve("assets");
    try (ModelCache cache = builder().assetRoot(root).pack(pack("base", 1)).open()) {
      CachedModelLoader.register(assets, cache, root);
      Spatial packed = assets.loadModel(CRATE);
      assertThat(work.resolve("cache")).doesNotExist();
      Path source = Fans.write(root.resolve(CRATE), 2);
      Spatial imported = assets.loadModel(CRATE);
      Files.delete(source);

      assertThat(List.of(assets.loadModel(CRATE), imported, packed))
          .extracting(Spatial::getTriangleCount)
          .containsExactly(1, 2, 1);
      assertThatThrownBy(() -> assets.loadModel("props/none.obj"))
          .isInstanceOf(AssetNotFoundException.class);
    }
  }

  @Test
  void aFolderBelowTheAssetRootGetsTheLastPacksModel() throws IOException {
    Path root = work.resolve("assets");
    try (ModelCache cache =
        builder().assetRoot(root).pack(pack("base", 1)).pack(pack("patch", 3)).open()) {
      CachedModelLoader.register(assets, cache, root.resolve("props"));

      assertThat(assets.loadModel("crate.obj").getTriangleCount()).isEqualTo(3);
    }
  }

  @Test
  void aFolderAboveTheAssetRootServesItsOtherFilesToo() throws IOException {
    Files.writeString(work.resolve("notes.txt"), "text");
    try (ModelCache cache =
        builder().assetRoot(work.resolve("assets")).pack(pack("base", 1)).open()) {
      CachedModelLoader.register(assets, cache, work);

      assertThat(assets.loadModel("assets/" + CRATE).getTriangleCount()).isOne();
      assertThat(assets.locateAsset(new AssetKey<>("notes.txt")).openStream()).hasContent("text");
    }
  }

  @Test
  void aWrongFolderIsRefusedAtOnce() {
    try (ModelCache cache = builder().open()) {
      assertThatThrownBy(() -> CachedModelLoader.register(assets, cache, work.resolve("asets")))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("asets is not a directory")
          .hasMessageEndingWith("asset root " + Path.of("").toAbsolutePath());
    }
  }

  @Test
  void aLaterStoreOverridesAnEarlierOne() throws IOException {
    try (ModelStore base = ModelStore.openReadOnly(pack("base", 1));
        ModelStore patch = ModelStore.openReadOnly(pack("patch", 3))) {
      CachedModelLoader.register(assets, base);
      CachedModelLoader.register(assets, patch);

      assertThat(assets.loadModel(CRATE).getTriangleCount()).isEqualTo(3);
      assertThat(assets.loadModel("/base.obj").getTriangleCount()).isOne();
      assertThatThrownBy(() -> assets.loadModel("none.glb"))
          .isInstanceOf(AssetNotFoundException.class);
    }
  }

  @Test
  void aModelInUseFollowsWhicheverRegistrationServesItNow() throws IOException {
    Path root = Files.createDirectory(work.resolve("assets"));
    List<Spatial> shown = new ArrayList<>();
    try (ModelCache cache = builder().open();
        ModelStore base = ModelStore.openReadOnly(pack("base", 1));
        ModelStore patch = ModelStore.openReadOnly(pack("patch", 3))) {
      CachedModelLoader.register(assets, cache, root);
      CachedModelLoader.register(assets, base);
      shown.add(assets.loadModel(CRATE));
      CachedModelLoader.register(assets, patch);
      shown.add(assets.loadModel(CRATE));
      Path source = Fans.write(root.resolve(CRATE), 2);
      shown.add(assets.loadModel(CRATE));
      Files.delete(source);
      shown.add(assets.loadModel(CRATE));
    }

    assertThat(shown).extracting(Spatial::getTriangleCount).containsExactly(1, 3, 2, 3);
  }

  @Test
  void aGameCanGiveTheLoaderAnExtensionOfItsOwn() throws IOException {
    Path root = Files.createDirectory(work.resolve("assets"));
    Files.writeString(root.resolve("one.tri"), "a triangle");
    Geometry triangle = Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).build();
    Importer importer =
        new Importer() {
          @Override
          public String version() {
            return "1";
          }

          @Override
          public Set<String> extensions() {
            return Set.of("tri");
          }

          @Override
          public ModelData read(ImportSource source) {
            return ModelData.of(triangle);
          }
        };
    try (ModelCache cache = builder().importer(importer).open()) {
      CachedModelLoader.register(assets, cache, root);
      assets.registerLoader(CachedModelLoader.class, "tri");
      assertThat(assets.loadModel("one.tri").getTriangleCount()).isOne();
      cache.pack(root, work.resolve("pack"));
    }

    AssetManager shipped = Spatials.assets();
    try (ModelStore pack = ModelStore.openReadOnly(work.resolve("pack"))) {
      CachedModelLoader.register(shipped, pack);
      shipped.registerLoader(CachedModelLoader.class, "tri");
      assertThat(shipped.loadModel("one.tri").getTriangleCount()).isOne();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void accentsSurviveALocaleThatHasNone() {
    assertThat(ChildJvm.of(AccentGame.class, work).under("env", "LC_ALL=C").output().lines())
        .contains("source: true", "pack: true", "store: true", "store, decomposed: true");
  }

  @Test
  void aGameWithAPackCompilesAndRunsWithoutTheLoader() throws IOException {
    Path sources = Files.createDirectory(work.resolve("sources"));
    for (String name : List.of("crate.glb", "worm.glb")) {
      Files.copy(Corpus.home().resolve("samples").resolve(name), sources.resolve(name));
    }
    Files.writeString(
        sources.resolve("marked.gltf"),
        """
        {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0], "extras": {"hp": 7}}], "nodes": [{}]}
        """);
    Path game = Files.createDirectory(work.resolve("game"));
    try (ModelCache cache =
        builder().importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.BC)).open()) {
      cache.pack(sources, game.resolve("models"));
    }
    String needed =
        ".*/((jme|cache-engine)/target/(classes|meshcache-[a-z]+-[0-9.]+jar)"
            + "|(jme3-core|jme3-desktop|jme3-plugins-json|gson)-[^/]*)";
    String least =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.replace('\\', '/').matches(needed))
            .collect(Collectors.joining(File.pathSeparator, game + File.pathSeparator, ""));
    Path source = Corpus.home().resolve("integrations/jme/src/test/java/dev/meshcache/jme");
    String[] javac = {"-proc:none", "-cp", least, "-d", game.toString(), source + "/PackGame.java"};

    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    assertThat(
            ChildJvm.of(PackGame.class, "crate.glb", "worm.glb", "marked.gltf")
                .withoutWriteFlags()
                .classPath(least)
                .output())
        .containsPattern("crate.glb has [1-9]")
        .containsPattern("worm.glb has [1-9]")
        .contains("hp: 7.0");
  }

  private ModelCache.Builder builder() {
    return ModelCache.builder(work.resolve("cache")).segments(SegmentKind.PLAIN);
  }

  /** Packs a crate of so many triangles, and a model that is named after the pack. */
  private Path pack(String name, int triangles) throws IOException {
    Path sources = work.resolve(name + "-sources");
    Fans.write(sources.resolve(CRATE), triangles);
    Fans.write(sources.resolve(name + ".obj"), 1);
    try (ModelCache cache =
        ModelCache.builder(work.resolve("packer")).segments(SegmentKind.PLAIN).open()) {
      cache.pack(sources, work.resolve(name));
    }
    return work.resolve(name);
  }
}
