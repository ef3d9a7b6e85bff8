package game;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.nio.file.Path;
import java.time.Duration;

/** What every project does with meshcache. It is copied into each before the build. */
public final class Assets {
  private Assets() {}

  public static void main(String[] args) {
    load();
  }

  static void load() {
    try (ModelStore pack = ModelStore.openReadOnly(Path.of("game.pack"))) {
      print("pack", pack.require("tree.glb"));
    }
    ModelCache.Builder builder = ModelCache.builder(Path.of("cache"));
    if (Boolean.getBoolean("isolate")) {
      builder.isolateImports(Duration.ofMinutes(2));
    }
    try (ModelCache cache = builder.open()) {
      print("fbx", cache.loadModel(Path.of("rig.fbx")));
      print("draco", cache.loadModel(Path.of("draco-grid.gltf")));
      boolean plain = cache.stats().store().segments(SegmentKind.PLAIN) > 0;
      System.out.println(cache.keys().size() + " stored, " + (plain ? "plain" : "Chronicle"));
    } catch (ImportException e) {
      System.out.println(e.getMessage());
    }
    builder.importOptions(
        ImportOptions.DEFAULT.withTextures(TextureTarget.BC7).withMaxTextureSize(64));
    try (ModelCache cache = builder.open()) {
      Model fern = cache.loadModel(Path.of("fern.glb"));
      System.out.println("texture " + fern.images().get(0).pixels().format());
    } catch (ImportException e) {
      System.out.println(e.getMessage());
    }
  }

  private static void print(String name, Model model) {
    Geometry geometry = model.meshes().get(0).primitives().get(0).geometry();
    System.out.println(name + " " + geometry.attribute("POSITION").floats().hashCode());
  }
}
