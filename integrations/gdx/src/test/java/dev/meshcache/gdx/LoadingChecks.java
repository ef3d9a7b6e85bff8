package dev.meshcache.gdx;

import static dev.meshcache.gdx.Made.GREEN;
import static dev.meshcache.gdx.Made.RED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.utils.Array;
import com.sun.management.ThreadMXBean;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.StreamSupport;

/** Where models come from, and how long their meshes and textures live. */
final class LoadingChecks extends Checks {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  static ModelData square(int color) {
    return Made.painted(Made.square(), Made.textured(0, null), Made.plain(color)).build();
  }

  @Check
  void equalMeshesAndTexturesLiveUntilTheirLastUserGoes() {
    load("first", square(RED));
    int forOne = glObjects();
    AssetManager other = new AssetManager();
    CachedModelLoader.register(other, store());
    store().put("second", square(RED));
    other.load("second", Model.class);
    Model second = other.finishLoadingAsset("second");
    assertThat(glObjects()).isEqualTo(forOne);
    Model green = load("green", square(GREEN));
    assertThat(glObjects()).isEqualTo(forOne + 1);

    green.dispose();
    assets.clear();

    assertThat(glObjects()).isEqualTo(forOne);
    assertThat(studio.front(new ModelInstance(second))).containsOnly(RED);
    assertThat(other.containsAsset(second)).isTrue();
    other.dispose();
  }

  @Check
  void loadsMayBeCancelledAndUnloadedInAnyOrder() {
    Map<String, Integer> colors = Map.of("a", RED, "b", RED, "c", GREEN, "d", GREEN);
    colors.forEach((name, color) -> store().put(name, square(color)));
    assets.setErrorListener((asset, cause) -> assertThat(asset.fileName).isEqualTo("e"));
    Random random = new Random(2);
    for (int step = 0; step < 3000; step++) {
      String name = String.valueOf((char) ('a' + random.nextInt(5)));
      switch (random.nextInt(4)) {
        case 0 -> {
          if (assets.contains(name)) {
            assets.unload(name);
          } else {
            assets.load(name, Model.class);
          }
        }
        case 1 -> Thread.yield();
        default -> assets.update();
      }
      if (step % 300 == 0) {
        assets.finishLoading();
        for (String loaded : assets.getAssetNames()) {
          int[] picture = studio.front(new ModelInstance(assets.get(loaded, Model.class)));
          assertThat(Studio.at(picture, 0.5, 0.5)).isEqualTo(colors.get(loaded));
        }
      }
    }
  }

  @Check
  void whatWasSharedMayGoBetweenConversionAndUpload() {
    load("old", square(RED));
    Revision next = new Revision(Gdx.app, "new", square(RED).toModel(), null);
    assets.unload("old");

    Model model = LoadedModel.upload(next);

    assertThat(studio.front(new ModelInstance(model))).containsOnly(RED);
    model.dispose();
  }

  /** The comparator stands in for the manager's thread, which may run at any point of a sort. */
  @Check
  void aConversionLeavesABatchsSortAlone() {
    Array<Integer> numbers = new Array<>();
    new Random(4).ints(1000).forEach(numbers::add);
    dev.meshcache.Model source = square(RED).toModel();
    int[] comparisons = {0};

    numbers.sort(
        (a, b) -> {
          if (++comparisons[0] == 3000) {
            new Revision(Gdx.app, "meanwhile", source, null).dispose();
          }
          return a.compareTo(b);
        });

    assertThat(comparisons[0]).isGreaterThan(3000);
    assertThat(StreamSupport.stream(numbers.spliterator(), false).toList()).isSorted();
  }

  @Check
  void aFailedUploadGivesBackWhatItTook() {
    Material twoImages =
        new Material(
            Metadata.NONE,
            List.of(1f, 1f, 1f, 1f),
            new TextureRef(Metadata.NONE, 0, 0, 1),
            0,
            1,
            null,
            new TextureRef(Metadata.NONE, 1, 0, 1),
            null,
            null,
            List.of(0f, 0f, 0f),
            AlphaMode.OPAQUE,
            0.5f,
            false,
            Metadata.NONE);
    byte[] tooWide = Made.png(new BufferedImage(70_000, 1, BufferedImage.TYPE_INT_RGB));
    ModelData data = Made.painted(Made.square(), twoImages, Made.plain(RED), tooWide).build();

    assertThatThrownBy(() -> load("wide", data))
        .hasMessageContaining("wide: this GPU cannot take a texture of 70000 by 1");
  }

  @Check
  void theRenderThreadOnlyUploads() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    load("warm", square(RED));
    byte[] noise = new byte[1 << 19];
    new Random(3).nextBytes(noise);
    BufferedImage image = new BufferedImage(1024, 512, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, 1024, 512, noise);
    store()
        .put(
            "large", Made.painted(Made.grid(200), Made.textured(0, null), Made.png(image)).build());
    long before = threads.getCurrentThreadAllocatedBytes();

    load("large");

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }

  @Check
  void aSourceWinsWhileItExistsAndThenTheLastPack() throws IOException {
    Path root = folder.resolve("assets");
    Path base = pack("base", Map.of("props/a.glb", RED, "props/b.glb", RED, "props/c.glb", RED));
    Path patch = pack("patch", Map.of("props/b.glb", GREEN));
    write(root, Map.of("props/c.glb", Made.YELLOW));
    register(cache().pack(base).pack(patch), root);

    Map<String, Integer> seen = new HashMap<>();
    for (String name : List.of("a", "b", "c")) {
      seen.put(name, studio.front(new ModelInstance(load("props/" + name + ".glb")))[0]);
    }

    assertThat(seen).isEqualTo(Map.of("a", RED, "b", GREEN, "c", Made.YELLOW));
  }

  /** One run is under LC_ALL=C, where a path cannot be made of such a name. */
  @Check
  void aNameWithAnAccentLoadsInAnyLocale() throws IOException {
    String name = "caf\u00e9/cr\u00e8me.glb";
    Path root = folder.resolve("assets");
    try (ModelCache cache = cache().assetRoot(folder).open()) {
      Path file = cache.resolve("assets/" + name);
      Files.createDirectories(file.getParent());
      Glb.write(square(GREEN).toModel(), folder.resolve("made.glb"));
      Files.move(folder.resolve("made.glb"), file);
      cache.pack(root, folder.resolve("pack"));
      // With an earlier registration, the folder is asked whether it has the name.
      store();
      CachedModelLoader.register(assets, cache, root);
      assertThat(studio.front(new ModelInstance(load(name)))).containsOnly(GREEN);
      assets.unload(name);
    }
    register(cache().pack(folder.resolve("pack")), folder.resolve("absent"));
    assertThat(studio.front(new ModelInstance(load(name)))).containsOnly(GREEN);
  }

  @Check
  void aNameThatFindsASourceOnSomeSystemFindsItsKey() {
    store().put("props/a.glb", square(RED));
    store().put("cafe\u0301.glb", square(GREEN));

    for (String name :
        List.of("./props/a.glb", "props//a.glb", "levels/../props/a.glb", "props\\a.glb")) {
      assertThat(studio.front(new ModelInstance(load(name)))).as(name).containsOnly(RED);
    }
    assertThat(studio.front(new ModelInstance(load("caf\u00e9.glb")))).containsOnly(GREEN);
    for (String name : List.of("../props/a.glb", "/props/a.glb", "\\props\\a.glb")) {
      assertThatThrownBy(() -> load(name)).hasStackTraceContaining(name);
    }
  }

  @Check
  void aPatchThatCannotSayWhatItHasFailsTheLoad() throws IOException {
    store().put("props/a.glb", square(RED));
    Path patch = pack("patch", Map.of("props/a.glb", GREEN));
    try (DirectoryStream<Path> catalogs = Files.newDirectoryStream(patch, "catalog-*")) {
      for (Path catalog : catalogs) {
        byte[] whole = Files.readAllBytes(catalog);
        Files.write(catalog, Arrays.copyOf(whole, whole.length / 2));
      }
    }

    try (ModelStore damaged = ModelStore.openReadOnly(patch)) {
      CachedModelLoader.register(assets, damaged);
      assertThatThrownBy(() -> load("props/a.glb")).hasStackTraceContaining("the catalog has");
    }
  }

  @Check
  void aNameThatNoFileCanHaveIsLeftToOtherSources() {
    store().put("a\0.glb", square(RED));
    register(ImportOptions.DEFAULT, folder);

    assertThat(studio.front(new ModelInstance(load("a\0.glb")))).containsOnly(RED);
  }

  @Check
  void otherLoadersKeepWhatIsNotOurs() throws IOException {
    Path root = Files.createDirectory(folder.resolve("assets"));
    Files.writeString(root.resolve("ours.obj"), TRIANGLE);
    Files.writeString(root.resolve("CAPITALS.OBJ"), TRIANGLE);
    Path theirs = Files.writeString(folder.resolve("theirs.obj"), TRIANGLE);
    Path g3dj =
        Files.writeString(root.resolve("a.g3dj"), "{version: [0, 1], nodes: [{id: \"theirs\"}]}");
    store().put("stored.obj", square(RED));
    register(ImportOptions.DEFAULT, root);

    for (String name : List.of("ours.obj", "CAPITALS.OBJ", "stored.obj")) {
      assertThat(CachedModelLoader.source(load(name))).as(name).isNotNull();
    }
    assertThat(CachedModelLoader.source(load(theirs.toString()))).isNull();
    assertThat(load(g3dj.toString()).getNode("theirs")).isNotNull();
  }

  @Check
  void aFailureNamesTheFileAndTheCause() throws IOException {
    Files.writeString(folder.resolve("broken.gltf"), "{");
    register(ImportOptions.DEFAULT, folder);

    assertThatThrownBy(() -> load("broken.gltf")).hasStackTraceContaining("broken.gltf: ");
    assertThatThrownBy(() -> load("absent.glb")).hasStackTraceContaining("absent.glb: ");
    assertThatThrownBy(() -> load("../a.glb")).hasStackTraceContaining("../a.glb is outside");
  }

  private Path pack(String name, Map<String, Integer> colors) throws IOException {
    Path sources = folder.resolve(name + "-sources");
    write(sources, colors);
    try (ModelCache cache = cache().assetRoot(sources).open()) {
      cache.pack(sources, folder.resolve(name));
    }
    return folder.resolve(name);
  }

  private static void write(Path root, Map<String, Integer> colors) throws IOException {
    Files.createDirectories(root.resolve("props"));
    for (Map.Entry<String, Integer> entry : colors.entrySet()) {
      Glb.write(square(entry.getValue()).toModel(), root.resolve(entry.getKey()));
    }
  }
}
