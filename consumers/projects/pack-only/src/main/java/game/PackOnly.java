package game;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g3d.Model;
import com.jme3.asset.DesktopAssetManager;
import dev.meshcache.Geometry;
import dev.meshcache.ModelStore;
import dev.meshcache.gdx.CachedModelLoader;
import java.nio.file.Path;

/** Reads a compressed pack, and gives it to each adapter. */
public final class PackOnly {
  private PackOnly() {}

  public static void main(String[] args) {
    try (ModelStore pack = ModelStore.openReadOnly(Path.of("game.pack"))) {
      Geometry tree = pack.require("tree.glb").meshes().get(0).primitives().get(0).geometry();
      System.out.println("pack " + tree.attribute("POSITION").floats().hashCode());

      AssetManager assets = new AssetManager();
      CachedModelLoader.register(assets, pack);
      System.out.println("libGDX asks " + assets.getLoader(Model.class, "tree.glb").getClass());

      DesktopAssetManager jme = new DesktopAssetManager(true);
      dev.meshcache.jme.CachedModelLoader.register(jme, pack);
      System.out.println("jME has " + jme.loadModel("rock.glb").getTriangleCount() + " triangles");
    }
  }
}
