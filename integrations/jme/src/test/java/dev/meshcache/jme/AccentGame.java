package dev.meshcache.jme;

import com.jme3.asset.AssetManager;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;

/** A game in a child JVM that loads a model with accents in its name and extras, in every way. */
final class AccentGame {
  private static final String NAME = "décor/café.gltf";
  private static final String SIGN = "Café 喫茶 🍵";

  private AccentGame() {}

  public static void main(String[] args) throws IOException {
    Path work = Path.of(args[0]);
    Path root = work.resolve("assets");
    Path pack = work.resolve("pack");
    ModelCache.Builder builder =
        ModelCache.builder(work.resolve("cache")).segments(SegmentKind.PLAIN).assetRoot(root);
    try (ModelCache cache = builder.open()) {
      Path source = cache.resolve("props/" + NAME);
      Files.createDirectories(source.getParent());
      Files.writeString(
          source,
          """
          {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0], "extras": {"sign": "%s"}}], "nodes": [{}]}
          """
              .formatted(SIGN));
      load("source", cache, root.resolve("props"));
      cache.pack(root, pack);
      Files.delete(source);
    }
    try (ModelCache cache = builder.pack(pack).open();
        ModelStore store = ModelStore.openReadOnly(pack)) {
      load("pack", cache, root.resolve("props"));
      AssetManager assets = Spatials.assets();
      CachedModelLoader.register(assets, store);
      load("store", assets, "props//" + NAME);
      load("store, decomposed", assets, Normalizer.normalize("props/" + NAME, Normalizer.Form.NFD));
    }
  }

  private static void load(String label, ModelCache cache, Path folder) {
    AssetManager assets = Spatials.assets();
    CachedModelLoader.register(assets, cache, folder);
    load(label, assets, NAME);
  }

  private static void load(String label, AssetManager assets, String name) {
    String sign = assets.loadModel(name).getUserData("sign");
    System.out.println(label + ": " + SIGN.equals(sign));
  }
}
