package dev.meshcache.docs;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Node;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The stores under docs/golden, one folder per format version and kind of segment, which follows
 * the JVM's flags. A folder is written once, by {@link #main}, when its version is released, and
 * never again.
 */
final class Golden {
  private static final Pattern FLOAT = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");
  private static final int SMALL_SEGMENTS_BUDGET = 1 << 20;

  private static final ImportOptions TEXTURED = ImportOptions.DEFAULT.withMaxTextureSize(32);

  private Golden() {}

  /** Returns a line per model with a hash of all its values, and the IDs that engines rely on. */
  static List<String> contents(ModelStore store) {
    return store.keys().stream().map(key -> line(key, store.require(key))).toList();
  }

  private static String line(String key, Model model) {
    StringBuilder values = new StringBuilder(ModelDigest.of(model));
    float[] world = new float[16];
    for (Node node : model.nodes()) {
      node.worldTransform(world, 0);
      values.append(Arrays.toString(world));
    }
    model.scene().traverse(node -> values.append(' ').append(node.index()));
    model.images().forEach(image -> values.append(' ').append(image.contentId()));
    model
        .meshes()
        .forEach(
            mesh ->
                mesh.primitives()
                    .forEach(part -> values.append(' ').append(part.geometry().contentId())));
    // JDKs print some floats with different digits.
    String exact =
        FLOAT
            .matcher(values)
            .replaceAll(number -> Float.toHexString(Float.parseFloat(number.group())));
    return ModelDigest.sha(StandardCharsets.UTF_8.encode(exact)) + " " + key;
  }

  /** Writes the folder that the argument names, from the samples and from random models. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectory(Path.of(args[0]));
    Path samples = Corpus.home().resolve("samples");
    Path storeFolder = folder.resolve("store");
    for (ImportOptions options :
        List.of(
            ImportOptions.DEFAULT,
            ImportOptions.DEFAULT.withCompression(Compression.ALL),
            TEXTURED.withTextures(TextureTarget.RGBA8),
            TEXTURED.withTextures(TextureTarget.BC7),
            TEXTURED.withTextures(TextureTarget.ASTC))) {
      try (ModelCache cache =
          ModelCache.builder(storeFolder)
              .assetRoot(samples)
              .maxBytes(SMALL_SEGMENTS_BUDGET)
              .importOptions(options)
              .open()) {
        List.of("crate.glb", "fern.glb", "worm.glb")
            .forEach(name -> cache.loadModel(samples.resolve(name)));
      }
    }
    try (ModelStore store = ModelStore.open(storeFolder)) {
      for (int seed = 0; seed < 16; seed++) {
        store.put(
            "random/" + seed,
            Meshes.random(seed).toBuilder().compression(Compression.values()[seed % 3]).build());
      }
      store.put("random/0", Meshes.model(9, 0));
      store.remove("random/1");
    }
    ModelStore.builder(storeFolder).maxBytes(1 << 30).open().close();
    Path scratch = Files.createTempDirectory("golden");
    ImportOptions small =
        TEXTURED
            .withTextures(TextureTarget.BC)
            .withOptimize(true)
            .withQuantize(true)
            .withLods(0.1)
            .withCompression(Compression.ALL);
    try (ModelCache cache =
        ModelCache.builder(scratch).assetRoot(samples).importOptions(small).open()) {
      cache.pack(samples, folder.resolve("pack"));
    }
    Folders.delete(scratch);
    for (String name : List.of("store", "pack")) {
      try (ModelStore store = ModelStore.openReadOnly(folder.resolve(name))) {
        Files.write(folder.resolve(name + ".txt"), contents(store));
      }
    }
  }
}
