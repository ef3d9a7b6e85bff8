package dev.meshcache.jme;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetLoader;
import com.jme3.asset.AssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.renderer.Renderer;
import com.jme3.scene.Node;
import com.jme3.scene.plugins.OBJLoader;
import com.jme3.scene.plugins.fbx.FbxLoader;
import com.jme3.scene.plugins.gltf.GlbLoader;
import com.jme3.scene.plugins.gltf.GltfLoader;
import dev.meshcache.Model;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * An asset loader that gets its models from a cache.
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
  private static final String[] EXTENSIONS = {
    "glb", "gltf", "obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf"
  };

  private record Folder(ModelCache cache, Path root) {}

  // The engine makes loaders by reflection, one per thread, and gives them only the manager.
  private static final Map<AssetManager, List<Folder>> FOLDERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** For the asset manager, which makes its own loaders. Call {@link #register} instead. */
  public CachedModelLoader() {}

  /**
   * Makes the manager find assets in this folder, and load the glTF, OBJ, FBX, Collada, PLY, STL,
   * 3DS, OFF and 3MF models among them through the cache. A model that is in no registered folder,
   * such as one on the class path, is still loaded by the engine's own loader. Of several folders,
   * the first that has the file serves it. The caller closes the cache.
   *
   * @throws IllegalArgumentException if the folder is not a directory
   */
  public static void register(AssetManager assets, ModelCache cache, Path folder) {
    Path root = folder.toAbsolutePath().normalize();
    if (!Files.isDirectory(root)) {
      throw new IllegalArgumentException(folder + " is not a directory");
    }
    requireNonNull(cache, "cache");
    synchronized (FOLDERS) {
      List<Folder> folders = new ArrayList<>();
      for (Folder known : FOLDERS.getOrDefault(assets, List.of())) {
        if (!known.root().equals(root)) {
          folders.add(known);
        }
      }
      folders.add(new Folder(cache, root));
      FOLDERS.put(assets, folders);
    }
    assets.registerLocator(root.toString(), FileLocator.class);
    assets.registerLoader(CachedModelLoader.class, EXTENSIONS);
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
    String name = info.getKey().getName();
    for (Folder folder : FOLDERS.getOrDefault(info.getManager(), List.of())) {
      Path file = Path.of(folder.root().toString(), name).normalize();
      if (file.startsWith(folder.root()) && Files.isRegularFile(file)) {
        try {
          return SceneGraph.of(info.getManager(), folder.cache().loadModel(file), name, true);
        } catch (ImportException e) {
          throw new AssetLoadException(e.getMessage(), e);
        }
      }
    }
    return engineLoader(info).load(info);
  }

  private static AssetLoader engineLoader(AssetInfo info) {
    return switch (info.getKey().getExtension()) {
      case "glb" -> new GlbLoader();
      case "gltf" -> new GltfLoader();
      case "obj" -> new OBJLoader();
      case "fbx" -> new FbxLoader();
      default ->
          throw new AssetLoadException(
              info.getKey().getName() + " is in no folder given to CachedModelLoader.register");
    };
  }
}
