package dev.meshcache.benchmarks.level;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.material.MatParam;
import com.jme3.renderer.TextureUnitException;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.system.AppSettings;
import com.jme3.system.JmeContext;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import dev.meshcache.jme.CachedModelLoader;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL11C;

/**
 * A game that starts, loads models, uploads their textures, prints what that took, and ends. Its
 * arguments are {@code jme} or a texture target, the store, the folder, and the models in it.
 */
public final class JmeGame extends SimpleApplication {
  static final String OWN_LOADER = "jme";

  private final List<String> arguments;
  private final Set<Image> uploaded = Collections.newSetFromMap(new IdentityHashMap<>());

  private JmeGame(List<String> arguments) {
    super(new AppState[0]);
    this.arguments = arguments;
  }

  public static void main(String[] args) {
    AppSettings settings = new AppSettings(true);
    settings.setAudioRenderer(null);
    JmeGame game = new JmeGame(List.of(args));
    game.setSettings(settings);
    game.start(JmeContext.Type.OffscreenSurface);
  }

  @Override
  public void simpleInitApp() {
    Path folder = Path.of(arguments.get(2));
    long start = System.nanoTime();
    try (ModelCache cache = register(folder)) {
      for (String name : arguments.subList(3, arguments.size())) {
        try {
          Spatial model = assetManager.loadModel(name);
          rootNode.attachChild(model);
          upload(model);
        } catch (RuntimeException | TextureUnitException e) {
          GameOutput.failed(name, e);
        }
      }
      GL11C.glFinish();
      long nanos = System.nanoTime() - start;
      long imports = cache == null ? 0 : cache.stats().imports();
      GameOutput.loaded(nanos, uploaded.size(), imports);
    }
    System.exit(0);
  }

  /** Ends the process, where the engine would wait for a click on a dialog. */
  @Override
  public void handleError(String message, @Nullable Throwable cause) {
    System.err.println(message + ": " + cause);
    System.exit(1);
  }

  private @Nullable ModelCache register(Path folder) {
    if (arguments.get(0).equals(OWN_LOADER)) {
      assetManager.registerLocator(folder.toString(), FileLocator.class);
      return null;
    }
    ModelCache cache =
        ModelCache.builder(Path.of(arguments.get(1)))
            .assetRoot(folder)
            .importOptions(
                ImportOptions.DEFAULT.withTextures(TextureTarget.valueOf(arguments.get(0))))
            .open();
    CachedModelLoader.register(assetManager, cache, folder);
    CachedModelLoader.setRenderer(assetManager, renderer);
    return cache;
  }

  private void upload(Spatial spatial) throws TextureUnitException {
    if (spatial instanceof Node node) {
      for (Spatial child : node.getChildren()) {
        upload(child);
      }
    } else if (spatial instanceof Geometry geometry) {
      for (MatParam parameter : geometry.getMaterial().getParams()) {
        if (parameter.getValue() instanceof Texture texture) {
          renderer.setTexture(0, texture);
          uploaded.add(texture.getImage());
        }
      }
    }
  }
}
