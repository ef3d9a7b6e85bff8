package dev.meshcache.jme;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What is registered with each asset manager. The engine makes loaders and locators by reflection,
 * one per thread, and gives them only the manager.
 */
final class Sources {
  static final List<String> EXTENSIONS =
      List.of("glb", "gltf", "vrm", "obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf");

  private record Lists(List<FolderSource> folders, List<StoreSource> stores) {}

  private static final Map<AssetManager, Lists> ALL = new WeakHashMap<>();

  private Sources() {}

  static synchronized void add(AssetManager assets, FolderSource folder) {
    List<FolderSource> folders = listsOf(assets).folders();
    folders.removeIf(known -> known.root().equals(folder.root()));
    folders.add(folder);
  }

  static synchronized void add(AssetManager assets, StoreSource store) {
    List<StoreSource> stores = listsOf(assets).stores();
    stores.remove(store);
    stores.add(0, store);
  }

  /** Returns the first folder that has the model, or else the last store that has. */
  static @Nullable Source find(AssetManager assets, AssetKey<?> key) {
    for (Source source : inOrder(assets)) {
      if (source.has(key.getName())) {
        return source;
      }
    }
    return null;
  }

  private static synchronized List<Source> inOrder(AssetManager assets) {
    List<Source> sources = new ArrayList<>();
    Lists lists = ALL.get(assets);
    if (lists != null) {
      sources.addAll(lists.folders());
      sources.addAll(lists.stores());
    }
    return sources;
  }

  private static Lists listsOf(AssetManager assets) {
    return ALL.computeIfAbsent(assets, key -> new Lists(new ArrayList<>(), new ArrayList<>()));
  }
}
