package dev.meshcache.gdx;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Node;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.ModelCache;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes an asset manager get its models from a cache or a pack.
 *
 * <pre>{@code
 * CachedModelLoader.register(assets, cache, Path.of("assets"));
 * assets.load("characters/Knight.glb", Model.class);
 * }</pre>
 *
 * <p>Register on the render thread. A model is converted on the manager's thread, and uploaded in
 * {@link AssetManager#update()}. Equal meshes and textures of all models are one object, so do not
 * change or dispose them: they go when their last model is unloaded.
 *
 * <p>libGDX's own loaders keep {@code .g3db} and {@code .g3dj}, and an {@code .obj} that nothing
 * registered has. Of several registrations, the last that has a model serves it. A store too
 * damaged to say whether it has one fails the load.
 */
public final class CachedModelLoader {
  private CachedModelLoader() {}

  /**
   * Loads names as paths in this folder, through the cache: from the source while it exists, and
   * else from the cache's packs. A source that is saved is reloaded; see {@link #refresh}. The
   * caller closes the cache.
   */
  public static void register(AssetManager assets, ModelCache cache, Path folder) {
    SourceLoader.register(assets, new FolderSource(requireNonNull(cache, "cache"), folder));
  }

  /**
   * Loads names as keys of a pack or another store. This needs the engine's jar, and not the
   * loader's. The caller closes the store.
   */
  public static void register(AssetManager assets, ModelStore store) {
    SourceLoader.register(assets, new StoreSource(requireNonNull(store, "store")));
  }

  /**
   * Makes an instance show its model as it is now, if that has been reloaded. Until then it goes on
   * showing the old one. Call it on the render thread, outside a batch; it costs next to nothing
   * when there is no change, so every frame will do.
   *
   * <p>The instance keeps its transform, its user data and its animation controllers. Its nodes and
   * materials are new.
   *
   * @return whether the instance was changed
   */
  public static boolean refresh(ModelInstance instance) {
    return Refresh.apply(instance);
  }

  /**
   * Returns what a model was made from, with its extras, cameras and attachments; or null if it did
   * not come from here.
   */
  public static dev.meshcache.@Nullable Model source(Model model) {
    LoadedModel loaded = LoadedModel.of(model);
    return loaded == null ? null : loaded.current().source();
  }

  /**
   * Returns what a node of a model or an instance was made from, with its extras, camera and
   * extensions; or null if the file has no such node.
   */
  public static dev.meshcache.@Nullable Node source(Node node) {
    return node instanceof SourceNode ours ? ours.source() : null;
  }
}
