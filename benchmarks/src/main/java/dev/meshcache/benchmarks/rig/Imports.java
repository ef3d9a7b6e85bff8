package dev.meshcache.benchmarks.rig;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The surveyed models as a cache and as a pack, for each import option. */
public final class Imports {
  /** The names of the options, each with the command line's flags for it. */
  public static final Map<String, String> FLAGS = flags();

  private Imports() {}

  private static Map<String, String> flags() {
    Map<String, String> flags = new LinkedHashMap<>();
    flags.put("default", "no option");
    flags.put("narrow", "--narrow");
    flags.put("indices", "--compress indices");
    flags.put("all", "--compress all");
    flags.put("optimize", "--optimize");
    flags.put("quantize", "--quantize");
    flags.put("lods", "--lods 0.5,0.25,0.1");
    flags.put("split", "--split-16");
    flags.put("floats", "--float-triangles");
    flags.put("positions", "--attributes POSITION");
    flags.put("geometry", "--geometry-only");
    flags.put("smallest", "--optimize --quantize --compress all");
    return Collections.unmodifiableMap(flags);
  }

  public static ModelCache open(String options, Path fixture) {
    return ModelCache.builder(fixture.resolve("cache"))
        .assetRoot(Settings.models())
        .importOptions(options(options))
        .open();
  }

  private static ImportOptions options(String name) {
    ImportOptions none = ImportOptions.DEFAULT;
    return switch (name) {
      case "default" -> none;
      case "narrow" -> none.withNarrow(true);
      case "indices" -> none.withCompression(Compression.INDICES);
      case "all" -> none.withCompression(Compression.ALL);
      case "optimize" -> none.withOptimize(true);
      case "quantize" -> none.withQuantize(true);
      case "lods" -> none.withLods(0.5, 0.25, 0.1);
      case "split" -> none.withSplit16(true);
      case "floats" -> none.withFloatTriangles(true);
      case "positions" -> none.withAttributes("POSITION");
      case "geometry" -> none.withGeometryOnly(true);
      case "smallest" ->
          none.withOptimize(true).withQuantize(true).withCompression(Compression.ALL);
      default -> throw new IllegalArgumentException("there are no options named " + name);
    };
  }

  static void write(String options, Path directory) throws Exception {
    List<String> files = Survey.get().files();
    Map<String, Model> models = new LinkedHashMap<>();
    try (ModelCache cache = open(options, directory)) {
      files.forEach(file -> models.put(file, cache.loadModel(Settings.models().resolve(file))));
    }
    Packs.write(directory.resolve("pack"), models);
    try (ModelCache cache = open(options, directory)) {
      files.forEach(file -> cache.loadModel(Settings.models().resolve(file)));
      if (cache.stats().imports() != 0) {
        throw new IllegalStateException("a second load imported again: " + cache.stats());
      }
    }
  }
}
