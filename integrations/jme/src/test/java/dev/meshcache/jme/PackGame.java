package dev.meshcache.jme;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.scene.Spatial;
import com.jme3.system.NullRenderer;
import dev.meshcache.ModelStore;

/** A game in a child JVM that loads its arguments from the pack on its class path. */
final class PackGame {
  private PackGame() {}

  public static void main(String[] names) {
    try (ModelStore pack = ModelStore.openResource("models")) {
      AssetManager assets = new DesktopAssetManager(true);
      CachedModelLoader.register(assets, pack);
      for (String name : names) {
        Spatial model = assets.loadModel(name);
        model.updateLogicalState(0.1f);
        System.out.println(name + " has " + model.getTriangleCount() + " triangles");
        System.out.println("hp: " + model.getUserData("hp"));
      }
      CachedModelLoader.setRenderer(assets, new NullRenderer());
    }
  }
}
