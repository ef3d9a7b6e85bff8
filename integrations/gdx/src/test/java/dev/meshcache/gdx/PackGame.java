package dev.meshcache.gdx;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import dev.meshcache.ModelStore;
import java.nio.file.Path;

/** A shipped game, which has no loader. Its arguments are a pack and a key. */
final class PackGame {
  private PackGame() {}

  public static void main(String[] args) {
    Game.play(
        2,
        () -> {
          AssetManager assets = new AssetManager();
          CachedModelLoader.register(assets, ModelStore.openReadOnly(Path.of(args[0])));
          System.out.println("types registered: " + (Attribute.getAttributeType("cullface") != 0));
          assets.load(args[1], Model.class);
          Model model = assets.finishLoadingAsset(args[1]);
          ModelInstance instance = new ModelInstance(model);
          CachedModelLoader.refresh(instance);
          System.out.println("drawn: " + new Studio().showsAnything(instance));
          assets.dispose();
        });
  }
}
