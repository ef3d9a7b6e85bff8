package garden;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.meshcache.gdx.CachedModelLoader;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;

/**
 * Walk a gnome round his garden with the arrow keys. Given the names of PNG files, the game saves a
 * picture into each, a second of its time apart, and ends.
 */
public final class Garden extends ApplicationAdapter {
  // The shipped jar has no importers, so it must find no sources, even if it is started among them.
  private static final Path ASSETS = Path.of(System.getProperty("garden.sources", "no-sources"));

  private final ModelCache cache;
  private final List<String> pictures;
  private AssetManager assets;
  private Scene scene;

  private Garden(ModelCache cache, List<String> pictures) {
    this.cache = cache;
    this.pictures = pictures;
  }

  public static void main(String[] args) {
    // Spares macOS the flag -XstartOnFirstThread.
    Lwjgl3ApplicationConfiguration.useGlfwAsync();
    Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
    window.setTitle("Garden");
    window.setWindowedMode(800, 500);
    window.disableAudio(true);
    // A model comes from its source while that is there, and else from the pack in the jar.
    try (ModelCache cache =
        ModelCache.builder(Path.of(".meshcache"))
            .assetRoot(ASSETS)
            .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.RGBA8))
            .packResource("models")
            .open()) {
      new Lwjgl3Application(new Garden(cache, List.of(args)), window);
    }
  }

  @Override
  public void create() {
    assets = new AssetManager();
    CachedModelLoader.register(assets, cache, ASSETS);
    Scene.load(assets);
  }

  @Override
  public void render() {
    // This also uploads a model whose file was saved.
    boolean loaded = assets.update();
    if (scene == null && loaded) {
      scene = new Scene(assets);
    }
    if (scene == null) {
      ScreenUtils.clear(Scene.SKY);
    } else if (pictures.isEmpty()) {
      scene.advance(Gdx.graphics.getDeltaTime());
      scene.draw();
    } else {
      pictures.forEach(this::savePicture);
      Gdx.app.exit();
    }
  }

  private void savePicture(String name) {
    scene.advance(1);
    scene.draw();
    Pixmap picture =
        Pixmap.createFromFrameBuffer(
            0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
    PixmapIO.writePNG(
        Gdx.files.absolute(new File(name).getAbsolutePath()), picture, Deflater.BEST_SPEED, true);
    picture.dispose();
  }

  @Override
  public void dispose() {
    if (scene != null) {
      scene.dispose();
    }
    assets.dispose();
  }
}
