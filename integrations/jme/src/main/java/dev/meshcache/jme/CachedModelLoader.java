package dev.meshcache.jme;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetLoader;
import com.jme3.asset.AssetManager;
import com.jme3.renderer.Renderer;
import com.jme3.scene.Node;
import com.jme3.scene.plugins.OBJLoader;
import com.jme3.scene.plugins.fbx.FbxLoader;
import com.jme3.scene.plugins.gltf.GlbLoader;
import com.jme3.scene.plugins.gltf.GltfLoader;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.IOException;
import java.nio.file.Path;

/**
 * An asset loader that gets its models from a cache or a pack.
 *
 * <pre>{@code
 * CachedModelLoader.register(assetManager, cache, Path.of("assets"));
 * Spatial knight = assetManager.loadModel("characters/Knight.glb");
 * }</pre>
 *
 * <p>The cache's import options apply. With a {@link TextureTarget}, no image is decoded.
 *
 * <p>jMonkeyEngine writes to its buffers, so the geometry is copied out of the mapping. Any thread
 * may load, but loading reads files, decodes images and allocates: keep it off the frame thread.
 */
public final class CachedModelLoader implements AssetLoader {
  /** For the asset manager, which makes its own loaders. Call {@link #register} instead. */
  public CachedModelLoader() {}

  /**
   * Makes the manager find assets in this folder, and load the glTF, VRM, OBJ, FBX, Collada, PLY,
   * STL, 3DS, OFF and 3MF models among them through the cache. A model that is in no registered
   * folder, such as one on the class path, is still loaded by the engine's own loader. Of several
   * folders, the first that has the model serves it.
   *
   * <p>A model comes from its source while that exists, and else from the cache's packs. Once the
   * source or a file that it refers to is saved, the next load gives the new model. The caller
   * closes the cache.
   *
   * @throws IllegalArgumentException if the folder is not a directory, and no pack stands in for it
   */
  public static void register(AssetManager assets, ModelCache cache, Path folder) {
    FolderSource source = FolderSource.of(requireNonNull(cache, "cache"), folder);
    Sources.add(assets, source);
    install(assets, source);
  }

  /**
   * Makes the manager load names as keys of a pack or another store. This needs the engine's jar,
   * and not the loader's. A later store overrides an earlier one, and a registered folder overrides
   * both. The caller closes the store.
   */
  public static void register(AssetManager assets, ModelStore store) {
    StoreSource source = new StoreSource(requireNonNull(store, "store"));
    Sources.add(assets, source);
    install(assets, source);
  }

  private static void install(AssetManager assets, Source source) {
    assets.registerLocator(source.locatorRoot(), CachedModelLocator.class);
    assets.registerLoader(CachedModelLoader.class, Sources.EXTENSIONS.toArray(new String[0]));
    Reloader.addTo(assets);
  }

  /**
   * Returns whether the engine and this renderer's GPU can draw textures that were imported with a
   * target. No renderer can draw {@link TextureTarget#ASTC}.
   */
  public static boolean supports(Renderer renderer, TextureTarget target) {
    return Gpu.of(renderer).supports(target);
  }

  /**
   * Says which renderer will draw the manager's models. A model whose textures its GPU cannot take
   * then fails when it is loaded, with the import option that would do, and not in a later frame.
   * BC7 textures need this call if gamma correction is off. Call it on the render thread.
   */
  public static void setRenderer(AssetManager assets, Renderer renderer) {
    Images.of(assets).setGpu(Gpu.of(renderer));
  }

  /**
   * Returns a new scene graph of the model's scene, as for a model from a pack, an asynchronous
   * load or a hot reload. Copies its geometry and decodes images that are not in use already.
   *
   * @throws AssetLoadException if the model's skins, animations or extensions are malformed, or if
   *     the engine or the GPU lacks the format of its textures
   */
  public static Node toSpatial(AssetManager assets, Model model) {
    return SceneGraph.of(assets, model, "model", false);
  }

  /**
   * Returns the located model as a {@link Node}. The asset manager calls this.
   *
   * @throws AssetLoadException if it cannot be imported or converted
   */
  @Override
  public Object load(AssetInfo info) throws IOException {
    Source source = Sources.find(info.getManager(), info.getKey());
    if (source == null) {
      return engineLoader(info).load(info);
    }
    String name = info.getKey().getName();
    Source.Loaded loaded = source.load(name);
    Node template = SceneGraph.of(info.getManager(), loaded.model(), name, true);
    Reloader.follow(template, source, loaded.isOutdated());
    return template;
  }

  private static AssetLoader engineLoader(AssetInfo info) {
    return switch (info.getKey().getExtension()) {
      case "glb", "vrm" -> new GlbLoader();
      case "gltf" -> new GltfLoader();
      case "obj" -> new OBJLoader();
      case "fbx" -> new FbxLoader();
      default ->
          throw new AssetLoadException(
              info.getKey().getName()
                  + " is in no folder or store given to CachedModelLoader.register");
    };
  }
}
