package game;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ModelCache;
import java.nio.file.Path;

/** Loads a model file, keeps a copy under a key of its own, and says what that took. */
public final class ModularGame {
  private ModularGame() {}

  public static void main(String[] args) {
    try (ModelCache cache = ModelCache.open(Path.of("cache"));
        ModelStore store = ModelStore.open(Path.of("store"))) {
      Model model = cache.loadModel(Path.of(args[0]));
      if (store.get("copy") == null) {
        store.put("copy", model.toData());
      }
      System.out.printf(
          "%d imported, %d restored, %d found, %d plain, %d Chronicle",
          cache.stats().imports(),
          cache.stats().restores(),
          store.stats().hits(),
          segments(cache, store, SegmentKind.PLAIN),
          segments(cache, store, SegmentKind.CHRONICLE));
    }
  }

  private static int segments(ModelCache cache, ModelStore store, SegmentKind kind) {
    return cache.stats().store().segments(kind) + store.stats().segments(kind);
  }
}
