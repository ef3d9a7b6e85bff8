package dev.meshcache.loader;

import dev.meshcache.Compression;
import dev.meshcache.ModelData;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.ProcessorFailure;
import dev.meshcache.loader.internal.transform.DropImages;
import dev.meshcache.loader.internal.transform.FlatNormals;
import dev.meshcache.loader.internal.transform.FloatTriangles;
import dev.meshcache.loader.internal.transform.GenerateLods;
import dev.meshcache.loader.internal.transform.GenerateTangents;
import dev.meshcache.loader.internal.transform.GeometryOnly;
import dev.meshcache.loader.internal.transform.KeepAttributes;
import dev.meshcache.loader.internal.transform.NarrowIndices;
import dev.meshcache.loader.internal.transform.Optimize;
import dev.meshcache.loader.internal.transform.Quantize;
import dev.meshcache.loader.internal.transform.Split16;
import dev.meshcache.loader.internal.transform.StreamBudget;
import dev.meshcache.loader.internal.transform.TransformChain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The transforms that the options select, then the user's processors, each held to the limits. */
final class ProcessorChain implements TransformChain {
  /** A built-in processor, which pays for each stream before it makes it. */
  private record Transform(
      String id, Limits limits, BiFunction<ModelData, StreamBudget, ModelData> step)
      implements Processor {
    @Override
    public ModelData process(ModelData model) {
      StreamBudget budget = new StreamBudget(model, limits, "with these import options");
      ModelData result = step.apply(model, budget);
      budget.check(result);
      return result;
    }
  }

  /** A user's processor, whose result can only be measured afterwards. */
  private record Limited(String id, Limits limits, Processor processor) implements Processor {
    @Override
    public ModelData process(ModelData model) {
      ModelData result = processor.process(model);
      try {
        StreamBudget budget = new StreamBudget(model, limits, "after processor \"" + id + "\"");
        budget.checkObjects(result);
        budget.check(result);
      } catch (IllegalArgumentException tooLarge) {
        throw new ProcessorFailure(String.valueOf(tooLarge.getMessage()), null);
      }
      return result;
    }
  }

  private final String keySuffix;
  private final String version;
  private final Limits limits;
  private final List<Processor> processors = new ArrayList<>();

  /** Callers see only the interface, so that verifying them for a hit loads neither type. */
  static TransformChain of(ImportOptions options, List<UserProcessor> users, Limits limits) {
    return new ProcessorChain(options, users, limits);
  }

  private ProcessorChain(ImportOptions options, List<UserProcessor> users, Limits limits) {
    this.keySuffix = options.keySuffix(users);
    this.version = options.version();
    this.limits = limits;
    addTransforms(options);
    for (Processor user : users) {
      addTrees(options);
      processors.add(new Limited(user.id(), limits, user));
    }
    // Last, as a processor may build its result from nothing.
    Compression compression = options.compression();
    if (compression != Compression.NONE) {
      add("compress", (data, budget) -> data.toBuilder().compression(compression).build());
    }
    addTrees(options);
  }

  /** Only asks for them, so that a processor can cast rays too. They are built on encoding. */
  private void addTrees(ImportOptions options) {
    if (options.raycast()) {
      add("raycast", (data, budget) -> ModelAccess.withTrees(data));
    }
  }

  /** They are lambdas, so that a missing library fails a step, and not this. */
  private void addTransforms(ImportOptions options) {
    // First, while the materials and all coordinates are there, and nothing is rounded.
    if (options.tangents() && (keeps(options, "NORMAL") || keeps(options, "TANGENT"))) {
      add("normals", (data, budget) -> FlatNormals.apply(data, budget));
    }
    if (options.tangents() && keeps(options, "TANGENT")) {
      add("tangents", (data, budget) -> GenerateTangents.apply(data, budget));
    }
    if (options.geometryOnly()) {
      add("geometry-only", (data, budget) -> GeometryOnly.apply(data));
    }
    if (!options.images()) {
      add("no-images", (data, budget) -> DropImages.apply(data));
    }
    if (!options.attributes().isEmpty()) {
      add("attributes", (data, budget) -> KeepAttributes.apply(data, options.attributes()));
    }
    // Rounding comes before welding, which then finds more equal vertices.
    if (options.quantize()) {
      add("quantize", (data, budget) -> Quantize.apply(data, budget));
    }
    if (options.floatTriangles()) {
      add("float-triangles", (data, budget) -> FloatTriangles.apply(data, budget));
    }
    if (options.optimize()) {
      add("optimize", (data, budget) -> Optimize.apply(data, budget));
    }
    if (options.split16()) {
      add("split-16", (data, budget) -> Split16.apply(data, budget));
    }
    if (!options.lods().isEmpty()) {
      add("lods", (data, budget) -> GenerateLods.apply(data, options.lods(), budget));
    }
    if (options.narrow()) {
      add("narrow", (data, budget) -> NarrowIndices.apply(data, budget));
    }
  }

  private static boolean keeps(ImportOptions options, String attribute) {
    return options.attributes().isEmpty() || options.attributes().contains(attribute);
  }

  private void add(String id, BiFunction<ModelData, StreamBudget, ModelData> step) {
    processors.add(new Transform(id, limits, step));
  }

  @Override
  public String keySuffix() {
    return keySuffix;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public ModelData apply(ModelData data) {
    ModelData result = data;
    for (Processor processor : processors) {
      result = processor.process(result);
    }
    return result;
  }
}
