package dev.meshcache.benchmarks.level;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.utils.Array;
import dev.meshcache.gdx.CachedModelLoader;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A game that starts, loads and uploads models, prints what that took, and ends. Its arguments are
 * a texture target, the store, the folder, and the models in it.
 */
public final class GdxGame extends ApplicationAdapter {
  private final List<String> arguments;

  private GdxGame(List<String> arguments) {
    this.arguments = arguments;
  }

  public static void main(String[] args) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.disableAudio(true);
    config.setInitialVisible(false);
    new Lwjgl3Application(new GdxGame(List.of(args)), config);
  }

  @Override
  public void create() {
    Path folder = Path.of(arguments.get(2));
    AssetManager assets = new AssetManager();
    assets.setErrorListener((asset, failure) -> GameOutput.failed(asset.fileName, failure));
    long start = System.nanoTime();
    ImportOptions options =
        ImportOptions.DEFAULT.withTextures(TextureTarget.valueOf(arguments.get(0)));
    try (ModelCache cache =
        ModelCache.builder(Path.of(arguments.get(1)))
            .assetRoot(folder)
            .importOptions(options)
            .open()) {
      CachedModelLoader.register(assets, cache, folder);
      for (String name : arguments.subList(3, arguments.size())) {
        assets.load(name, Model.class);
      }
      assets.finishLoading();
      Gdx.gl.glFinish();
      long nanos = System.nanoTime() - start;
      GameOutput.loaded(nanos, textures(assets).size(), cache.stats().imports());
    }
    System.exit(0);
  }

  private static Set<Texture> textures(AssetManager assets) {
    Set<Texture> textures = new HashSet<>();
    for (Model model : assets.getAll(Model.class, new Array<>())) {
      for (Material material : model.materials) {
        for (Attribute attribute : material) {
          if (attribute instanceof TextureAttribute slot) {
            textures.add(slot.textureDescription.texture);
          }
        }
      }
    }
    return textures;
  }
}
