package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Waiting;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
  @TempDir Path store;
  @TempDir Path folder;
  private final AssetManager assets = Spatials.assets();
  private ModelCache cache;
  private Path file;
  // The manager keeps a model only while a clone of it lives.
  private Spatial shown;

  @BeforeEach
  void load() throws IOException {
    cache = ModelCache.open(store);
    CachedModelLoader.register(assets, cache, folder);
    file = Fans.write(folder.resolve("fan.obj"), 1);
    shown = assets.loadModel("fan.obj");
  }

  @AfterEach
  void close() {
    cache.close();
  }

  @Test
  void theLoadAfterEachSaveGivesTheNewModel() throws IOException {
    for (int triangles = 2; triangles < 5; triangles++) {
      Fans.write(file, triangles);
      Spatial next = assets.loadModel("fan.obj");

      assertThat(next.getTriangleCount()).isEqualTo(triangles);
      assertThat(shown.getTriangleCount()).isEqualTo(triangles - 1);
      assertThat(mesh(assets.loadModel("fan.obj"))).isSameAs(mesh(next));
      shown = next;
    }
  }

  @Test
  void aFileThatTheModelRefersToCountsToo() throws IOException {
    Files.writeString(file, "mtllib fan.mtl\nusemtl paint\n" + Files.readString(file));
    Files.writeString(folder.resolve("fan.mtl"), "newmtl paint\nKd 1 0 0\n");
    shown = assets.loadModel("fan.obj");

    Files.writeString(folder.resolve("fan.mtl"), "newmtl paint\nKd 0 1 0\n");

    assertThat(color(assets.loadModel("fan.obj"))).isEqualTo(ColorRGBA.Green);
    assertThat(color(shown)).isEqualTo(ColorRGBA.Red);
  }

  @Test
  void aBadSaveLeavesTheOldModelUntilAGoodOne() throws IOException {
    Files.writeString(file, "v 0 0 0\nf 1 2 3\n");
    assertThat(mesh(assets.loadModel("fan.obj"))).isSameAs(mesh(shown));

    Fans.write(file, 2);
    assertThat(assets.loadModel("fan.obj").getTriangleCount()).isEqualTo(2);
  }

  @Test
  void closingTheCacheEndsItAndLeavesWhatWasLoaded() throws IOException {
    cache.close();
    Fans.write(file, 2);

    assertThat(mesh(assets.loadModel("fan.obj"))).isSameAs(mesh(shown));
  }

  @Test
  void aModelThatCannotBeStoredIsImportedOncePerSave() throws IOException {
    try (ModelCache unwritable = ModelCache.open(file.resolve("below-a-file"))) {
      AssetManager other = Spatials.assets();
      CachedModelLoader.register(other, unwritable, folder);
      Spatial first = other.loadModel("fan.obj");
      assertThat(mesh(other.loadModel("fan.obj"))).isSameAs(mesh(first));

      Files.setLastModifiedTime(Fans.write(file, 2), FileTime.fromMillis(1000));
      assertThat(other.loadModel("fan.obj").getTriangleCount())
          .isEqualTo(first.getTriangleCount() + 1);
    }
  }

  @Test
  void anOpenCacheKeepsNoManagerAlive() throws Exception {
    // The engine's own loaders keep a manager for as long as a thread that used it lives.
    FutureTask<WeakReference<AssetManager>> use = new FutureTask<>(this::useAManager);
    new Thread(use).start();
    WeakReference<AssetManager> dropped = use.get();

    Waiting.until(
        "the manager is collected",
        () -> {
          System.gc();
          return dropped.refersTo(null);
        });
  }

  private WeakReference<AssetManager> useAManager() {
    AssetManager other = Spatials.assets();
    CachedModelLoader.register(other, cache, folder);
    assertThat(other.loadModel("fan.obj").getTriangleCount()).isOne();
    return new WeakReference<>(other);
  }

  private static Mesh mesh(Spatial model) {
    return Spatials.geometries(model).get(0).getMesh();
  }

  private static ColorRGBA color(Spatial model) {
    return Spatials.geometries(model).get(0).getMaterial().getParamValue("BaseColor");
  }
}
