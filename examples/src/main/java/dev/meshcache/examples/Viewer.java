package dev.meshcache.examples;

import dev.meshcache.instancing.Fallback;
import dev.meshcache.instancing.Instances;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.LoadResult;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.loader.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3f;

/** Streams a folder's models into a field of instances, and reloads those that change. */
public final class Viewer {
  private static final String USAGE =
      "usage: examples/run [FOLDER] [--picture FILE.png] [--cache DIR]"
          + " [--textures rgba8|bc|bc7|astc] [--max-texture-size N]";
  private static final int WIDTH = 1280;
  private static final int HEIGHT = 640;
  private static final float ORBIT_RADIUS = 30;
  private static final float ORBIT_HEIGHT = 11;
  private static final double RADIANS_PER_SECOND = 0.08;

  private final ModelCache cache;
  private final Path folder;
  private final Instances world = new Instances(Field.PLOTS + 1, GlRenderer.USER_FLOATS);
  private final Vector3f eye = new Vector3f();
  private final Stage stage = new Stage();
  private final List<Path> files;
  private final Field field;

  private Viewer(ModelCache cache, Path folder) {
    this.cache = cache;
    this.folder = folder;
    this.files = cache.findModels(List.of(folder));
    if (files.isEmpty()) {
      throw new IllegalArgumentException("there are no models in " + folder);
    }
    this.field = new Field(world, files.size());
  }

  public static void main(String[] args) {
    try {
      run(args);
    } catch (IllegalArgumentException | IllegalStateException | IOException e) {
      report(e);
      System.exit(1);
    }
  }

  private static void run(String[] args) throws IOException {
    Path folder = Path.of(System.getProperty("meshcache.home", ""), "samples");
    Path store = Path.of(".meshcache");
    Path picture = null;
    ImportOptions options = ImportOptions.DEFAULT.withLods(0.5, 0.2);
    Iterator<String> rest = List.of(args).iterator();
    while (rest.hasNext()) {
      String arg = rest.next();
      if (arg.equals("--picture") && rest.hasNext()) {
        picture = Path.of(rest.next());
      } else if (arg.equals("--cache") && rest.hasNext()) {
        store = Path.of(rest.next());
      } else if (arg.equals("--textures") && rest.hasNext()) {
        options = options.withTextures(target(rest.next()));
      } else if (arg.equals("--max-texture-size") && rest.hasNext()) {
        options = options.withMaxTextureSize(size(rest.next()));
      } else if (arg.startsWith("-")) {
        throw new IllegalArgumentException(USAGE);
      } else {
        folder = Path.of(arg);
      }
    }
    if (options.maxTextureSize() > 0 && options.textures() == TextureTarget.SOURCE) {
      throw new IllegalArgumentException("--max-texture-size needs --textures");
    }
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    }
    try (Window window = new Window(WIDTH, HEIGHT, picture == null);
        ModelCache cache = ModelCache.builder(store).importOptions(options).open()) {
      GpuFormats.require(options.textures());
      Viewer viewer = new Viewer(cache, folder.toAbsolutePath().normalize());
      if (picture == null) {
        viewer.show(window);
      } else {
        viewer.photograph(picture);
      }
      viewer.summarize();
    }
  }

  private static TextureTarget target(String name) {
    for (TextureTarget target : TextureTarget.values()) {
      if (target.name().equalsIgnoreCase(name)) {
        return target;
      }
    }
    throw new IllegalArgumentException("--textures takes rgba8, bc, bc7 or astc, not " + name);
  }

  private static int size(String texels) {
    if (!texels.matches("[0-9]{1,9}")) {
      throw new IllegalArgumentException("--max-texture-size takes a number, not " + texels);
    }
    return Integer.parseInt(texels);
  }

  @SuppressWarnings("try") // The watch only has to be closed.
  private void show(Window window) {
    stream();
    try (Watch watch = cache.watchFolder(folder, this::reload)) {
      long start = System.nanoTime();
      while (window.poll()) {
        field.plantNext();
        double seconds = (System.nanoTime() - start) * 1e-9;
        orbit(seconds);
        stage.setTime(seconds);
        stage.draw(world, eye, window.width(), window.height()).show();
        window.swap();
      }
    }
  }

  private void photograph(Path png) throws IOException {
    stream().forEach(CompletableFuture::join);
    for (int i = 0; i < files.size(); i++) {
      field.plantNext();
    }
    orbit(0);
    stage.draw(world, eye, WIDTH, HEIGHT).save(png);
  }

  /** Asks for every model. Each future ends when its model has arrived or been reported. */
  private List<CompletableFuture<?>> stream() {
    CompletableFuture<?>[] loads = new CompletableFuture<?>[files.size()];
    for (int i = 0; i < loads.length; i++) {
      int kind = i;
      loads[i] =
          cache
              .loadModelAsync(files.get(i))
              .thenAcceptAsync(model -> field.offer(kind, model))
              .exceptionally(
                  failure -> {
                    report(Objects.requireNonNullElse(failure.getCause(), failure));
                    return null;
                  });
    }
    return List.of(loads);
  }

  private void reload(LoadResult result) {
    int kind = files.indexOf(result.path());
    RuntimeException failure = result.failure();
    if (failure != null) {
      report(failure);
    } else if (kind >= 0) {
      field.replace(kind, result.model());
    }
  }

  private void orbit(double seconds) {
    double angle = 0.5 + seconds * RADIANS_PER_SECOND;
    eye.set(ORBIT_RADIUS * Math.sin(angle), ORBIT_HEIGHT, ORBIT_RADIUS * Math.cos(angle));
  }

  private void summarize() {
    System.out.printf(
        "%d models (%d imported), %d instances%n",
        files.size(), cache.stats().imports(), world.size());
    System.out.println(stage.uploads());
    for (Fallback reason : Fallback.values()) {
      if (world.fallbacks(reason) > 0) {
        System.out.printf("%d drawn individually: %s%n", world.fallbacks(reason), reason);
      }
    }
  }

  private static void report(Throwable failure) {
    if (!(failure instanceof CancellationException)) {
      // Messages quote file names, which must not steer the terminal.
      System.err.println(String.valueOf(failure.getMessage()).replaceAll("\\p{Cc}", "?"));
    }
  }
}
