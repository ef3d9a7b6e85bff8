package dev.meshcache.cli.internal.flag;

import dev.meshcache.Compression;
import dev.meshcache.loader.ImportLimits;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that loads models: where from, how, and within which limits. */
public final class ImportFlags implements Closeable {
  @Mixin final RootFlag root = new RootFlag();

  @Option(
      names = "--compress",
      paramLabel = "none|indices|all",
      description = "Store these streams compressed. Exact, but not zero-copy.")
  Compression compression = Compression.NONE;

  @Option(names = "--narrow", description = "Store 32-bit indices in 16 bits where they fit.")
  boolean narrow;

  @Option(names = "--optimize", description = "Weld vertices, and reorder them for the GPU.")
  boolean optimize;

  @Option(names = "--quantize", description = "Round attributes and animations. Lossy.")
  boolean quantize;

  @Option(
      names = "--lods",
      split = ",",
      paramLabel = "SHARE",
      description = "Add levels of detail with these shares of the triangles, as in 0.5,0.25")
  double[] lods = {};

  @Option(names = "--split-16", description = "Split primitives so that all indices have 16 bits.")
  boolean split16;

  @Option(names = "--float-triangles", description = "Make indexed triangle lists of tight floats.")
  boolean floatTriangles;

  @Option(
      names = "--attributes",
      split = ",",
      paramLabel = "NAME",
      description = "Keep only these vertex attributes, and POSITION.")
  String[] attributes = {};

  @Option(
      names = "--geometry-only",
      description = "Drop materials, images, animations and cameras.")
  boolean geometryOnly;

  @Option(names = "--tangents", description = "Add MikkTSpace tangents and normals where missing.")
  boolean tangents;

  @Option(names = "--no-images", description = "Drop the images alone.")
  boolean noImages;

  @Option(names = "--raycast", description = "Store the trees that ray and box queries need.")
  boolean raycast;

  @Option(
      names = "--textures",
      paramLabel = "source|rgba8|bc|bc7|astc",
      description = "Store images as mip levels in this GPU format. Default: source")
  TextureTarget textures = TextureTarget.SOURCE;

  @Option(
      names = "--max-texture-size",
      paramLabel = "N",
      description = "With --textures, halve each until no side is longer. Lossy.")
  int maxTextureSize;

  @Option(
      names = "--max-file-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Refuse larger files. Default and most: 2GiB")
  long maxFileBytes = ImportLimits.DEFAULT.maxFileBytes();

  @Option(
      names = "--max-decoded-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Refuse models that decode to more. Default: 8GiB")
  long maxDecodedBytes = ImportLimits.DEFAULT.maxDecodedBytes();

  @Option(
      names = "--max-json-depth",
      paramLabel = "N",
      description = "Refuse JSON that nests deeper. Default: 256")
  int maxJsonDepth = ImportLimits.DEFAULT.maxJsonDepth();

  @Option(
      names = "--max-objects",
      paramLabel = "N",
      description = "Refuse models with more objects of one kind. Default: 4000000")
  int maxObjects = ImportLimits.DEFAULT.maxObjects();

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      converter = TimeSpan.class,
      description = "Stop after this long on one model or image. Default: 5m")
  @Nullable Duration timeLimit;

  @Option(
      names = "--no-isolation",
      description = "Run the importers and the image decoders in this JVM, with no time limit.")
  boolean noIsolation;

  @Option(
      names = "--unchecked-formats",
      split = ",",
      paramLabel = "EXTENSION",
      description = "Also read these formats, with Assimp alone, as in x,dxf")
  String[] unchecked = {};

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Use the processors and importers that this jar or class path offers.")
  String[] plugins = {};

  private final List<Plugin> opened = new ArrayList<>();

  public ModelCache.Builder builder(Path cache) {
    if (noIsolation && timeLimit != null) {
      throw new UsageException("--time-limit needs the child JVM that --no-isolation turns off");
    }
    if (maxTextureSize > 0 && textures == TextureTarget.SOURCE) {
      throw new UsageException("--max-texture-size needs --textures rgba8, bc, bc7 or astc");
    }
    try {
      ModelCache.Builder builder =
          root.builder(cache).importOptions(options()).limits(limits()).uncheckedFormats(unchecked);
      for (String classPath : plugins) {
        Plugin plugin = new Plugin(classPath);
        opened.add(plugin);
        plugin.addTo(builder);
      }
      return noIsolation
          ? builder
          : builder.isolateImports(timeLimit != null ? timeLimit : Duration.ofMinutes(5));
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(wrong.getMessage());
    }
  }

  public ImportOptions options() {
    return ImportOptions.DEFAULT
        .withCompression(compression)
        .withNarrow(narrow)
        .withOptimize(optimize)
        .withQuantize(quantize)
        .withLods(lods)
        .withSplit16(split16)
        .withFloatTriangles(floatTriangles)
        .withAttributes(attributes)
        .withGeometryOnly(geometryOnly)
        .withTangents(tangents)
        .withImages(!noImages)
        .withRaycast(raycast)
        .withTextures(textures)
        .withMaxTextureSize(maxTextureSize);
  }

  private ImportLimits limits() {
    return ImportLimits.DEFAULT
        .withMaxFileBytes(maxFileBytes)
        .withMaxDecodedBytes(maxDecodedBytes)
        .withMaxJsonDepth(maxJsonDepth)
        .withMaxObjects(maxObjects);
  }

  /** Returns whether a model would be stored otherwise than by default. */
  public boolean changesModels() {
    return plugins.length > 0 || !options().equals(ImportOptions.DEFAULT);
  }

  public boolean quantizes() {
    return quantize;
  }

  /** Closes the plugins' jars. */
  @Override
  public void close() throws IOException {
    for (Plugin plugin : opened) {
      plugin.close();
    }
  }
}
