package game;

import dev.meshcache.loader.ModelCache;
import java.nio.file.Path;

public final class Game {
  public static void main(String[] args) {
    Path sources = Path.of(System.getProperty("game.sources", "no-sources"));
    ModelCache models =
        ModelCache.builder(sources.resolveSibling(".meshcache"))
            .assetRoot(sources)
            .packResource("models")
            .open();
    try (models) {
      System.out.println("meshes: " + models.loadModel("old props/fern.glb").meshes().size());
    }
  }
}
