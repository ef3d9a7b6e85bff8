package dev.meshcache.jme;

import com.jme3.asset.AssetLoadException;
import com.jme3.math.Vector3f;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.nio.file.Path;
import java.util.List;

/**
 * A game in a child JVM that saves a close picture of models. Its arguments are the store, the
 * output folder, whether to correct gamma, texture targets joined by commas, and the files.
 */
final class PortraitGame extends Studio {
  private final List<String> args;

  private PortraitGame(List<String> args) {
    super(320);
    this.args = args;
  }

  public static void main(String[] args) {
    new PortraitGame(List.of(args)).open(Boolean.parseBoolean(args[2]));
  }

  @Override
  void shoot() {
    cam.setLocation(new Vector3f(-2.5f, 2, 6));
    cam.lookAt(Vector3f.ZERO, Vector3f.UNIT_Y);
    for (String name : args.get(3).split(",", -1)) {
      TextureTarget target = TextureTarget.valueOf(name);
      System.out.println(
          "supports " + target + ": " + CachedModelLoader.supports(renderer, target));
      ImportOptions options = ImportOptions.DEFAULT.withTextures(target);
      try (ModelCache cache =
          ModelCache.builder(Path.of(args.get(0))).importOptions(options).open()) {
        for (String file : args.subList(4, args.size())) {
          draw(fitted(CachedModelLoader.toSpatial(assetManager, cache.loadModel(Path.of(file)))));
          save(Path.of(args.get(1), name, Path.of(file).getFileName() + ".png"));
        }
      } catch (AssetLoadException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
