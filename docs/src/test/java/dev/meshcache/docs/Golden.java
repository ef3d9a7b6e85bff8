package dev.meshcache.docs;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.Node;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.Processor;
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
 * never again. It need only hold what the older folders do not.
 */
final class Golden {
  private static final Pattern FLOAT = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");
  private static final int SMALL_SEGMENTS_BUDGET = 1 << 20;
  private static final List<String> SAMPLES = List.of("crate.glb", "worm.glb");
  private static final Processor PROCESSOR = new GoldenDerived();
  private static final ImportOptions DERIVED =
      ImportOptions.DEFAULT.withTangents(true).withRaycast(true);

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

  /** Writes the folder that the argument names, from the samples and from procedural models. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectory(Path.of(args[0]));
    Path samples = Files.createTempDirectory("golden");
    for (String name : SAMPLES) {
      Files.copy(Corpus.home().resolve("samples").resolve(name), samples.resolve(name));
    }
    writeStore(samples, folder.resolve("store"));
    writePack(samples, folder.resolve("pack"));
    Folders.delete(samples);
    for (String name : List.of("store", "pack")) {
      try (ModelStore store = ModelStore.openReadOnly(folder.resolve(name))) {
        Files.write(folder.resolve(name + ".txt"), contents(store));
        Files.write(folder.resolve(name + "-rays.txt"), GoldenDerived.rays(store));
      }
    }
  }

  private static void writeStore(Path samples, Path folder) {
    load(samples, ModelCache.builder(folder));
    for (ImportOptions options :
        List.of(
            DERIVED,
            DERIVED.withCompression(Compression.ALL),
            DERIVED.withMaxTextureSize(32).withTextures(TextureTarget.BC7))) {
      load(samples, ModelCache.builder(folder).importOptions(options).processor(PROCESSOR));
    }
    try (ModelStore store = ModelStore.open(folder)) {
      for (int seed = 0; seed < 3; seed++) {
        store.put("random/" + seed, Meshes.random(seed));
      }
      store.put("random/0", Meshes.model(9, 0));
      store.remove("random/1");
    }
    ModelStore.builder(folder).maxBytes(1 << 30).open().close();
  }

  private static void load(Path samples, ModelCache.Builder settings) {
    try (ModelCache cache = settings.assetRoot(samples).maxBytes(SMALL_SEGMENTS_BUDGET).open()) {
      SAMPLES.forEach(name -> cache.loadModel(samples.resolve(name)));
    }
  }

  private static void writePack(Path samples, Path folder) throws IOException {
    Path scratch = Files.createTempDirectory("golden");
    ImportOptions small =
        DERIVED
            .withMaxTextureSize(32)
            .withTextures(TextureTarget.BC)
            .withOptimize(true)
            .withQuantize(true)
            .withLods(0.1)
            .withCompression(Compression.ALL);
    try (ModelCache cache =
        ModelCache.builder(scratch)
            .assetRoot(samples)
            .importOptions(small)
            .processor(PROCESSOR)
            .open()) {
      cache.pack(samples, folder);
    }
    Folders.delete(scratch);
  }
}
