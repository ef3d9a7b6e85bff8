package dev.meshcache.loader.internal.transform;

import dev.meshcache.ModelData;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps a model's lists of used and required extensions true. */
final class ExtensionLists {
  static final String MESH_QUANTIZATION = "KHR_mesh_quantization";

  private ExtensionLists() {}

  static ModelData.Builder without(ModelData data, Predicate<String> gone) {
    return data.toBuilder()
        .extensionsUsed(data.extensionsUsed().stream().filter(gone.negate()).toList())
        .extensionsRequired(data.extensionsRequired().stream().filter(gone.negate()).toList());
  }

  static ModelData.Builder requiring(ModelData data, String name) {
    return data.toBuilder()
        .extensionsUsed(with(data.extensionsUsed(), name))
        .extensionsRequired(with(data.extensionsRequired(), name));
  }

  private static List<String> with(List<String> names, String name) {
    return Stream.concat(names.stream(), Stream.of(name)).distinct().toList();
  }
}
