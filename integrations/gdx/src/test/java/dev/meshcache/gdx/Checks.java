package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tests that need a window, and so share one in a child JVM. Each gets a new folder and manager,
 * and must leave no OpenGL object behind. The arguments are the GL version, a folder, and
 * subclasses.
 */
abstract class Checks {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Check {}

  static final String PASSED = "passed: ";

  static Studio studio;
  final AssetManager assets = new AssetManager();
  Path folder;
  private final List<AutoCloseable> opened = new ArrayList<>();
  private ModelStore store;

  public static void main(String[] args) {
    Game.play(
        Integer.parseInt(args[0]),
        () -> {
          studio = new Studio();
          for (String name : List.of(args).subList(2, args.length)) {
            Class<? extends Checks> type = Class.forName(name).asSubclass(Checks.class);
            for (Method check : in(type)) {
              Checks checks = type.getDeclaredConstructor().newInstance();
              checks.run(check, Files.createDirectories(Path.of(args[1], check.getName())));
            }
          }
        });
  }

  static List<Method> in(Class<? extends Checks> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(Check.class))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  private void run(Method check, Path own) throws Exception {
    folder = own;
    int before = glObjects();
    try {
      try {
        check.invoke(this);
      } finally {
        assets.dispose();
        for (AutoCloseable closeable : opened) {
          closeable.close();
        }
      }
      assertThat(glObjects()).as("OpenGL objects").isEqualTo(before);
      System.out.println(PASSED + check.getName() + ";");
    } catch (InvocationTargetException | AssertionError e) {
      System.out.println("FAILED: " + check.getName());
      (e.getCause() == null ? e : e.getCause()).printStackTrace(System.out);
    }
  }

  /** Asks the driver how many buffers, textures and vertex arrays there are. */
  static int glObjects() {
    int newest = Gdx.gl.glGenBuffer();
    Gdx.gl.glDeleteBuffer(newest);
    return IntStream.range(1, newest + 2000)
        .map(
            id ->
                (Gdx.gl.glIsBuffer(id) ? 1 : 0)
                    + (Gdx.gl.glIsTexture(id) ? 1 : 0)
                    + (Gdx.gl30 != null && Gdx.gl30.glIsVertexArray(id) ? 1 : 0))
        .sum();
  }

  /** Returns a store that the manager loads from. */
  ModelStore store() {
    if (store == null) {
      store = ModelStore.builder(folder.resolve("store")).segments(SegmentKind.PLAIN).open();
      opened.add(store);
      CachedModelLoader.register(assets, store);
    }
    return store;
  }

  ModelCache.Builder cache() {
    return ModelCache.builder(folder.resolve("cache")).segments(SegmentKind.PLAIN);
  }

  /** Makes the manager load from a folder. */
  ModelCache register(ModelCache.Builder builder, Path root) {
    ModelCache cache = builder.assetRoot(root).open();
    opened.add(cache);
    CachedModelLoader.register(assets, cache, root);
    return cache;
  }

  ModelCache register(ImportOptions options, Path root) {
    return register(cache().importOptions(options), root);
  }

  Model load(String name) {
    assets.load(name, Model.class);
    assets.finishLoading();
    return assets.get(name, Model.class);
  }

  Model load(String name, ModelData data) {
    store().put(name, data);
    return load(name);
  }

  ModelInstance instance(ModelData data) {
    return new ModelInstance(load("model" + assets.getLoadedAssets(), data));
  }

  int[] picture(ModelData data) {
    return studio.front(instance(data));
  }
}
