package dev.meshcache.loader.internal.transform;

import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Removes extensions, and keeps a model's lists of used and required ones true. */
public final class ExtensionLists {
  static final String MESH_QUANTIZATION = "KHR_mesh_quantization";

  private ExtensionLists() {}

  public static Metadata without(Metadata metadata, Predicate<String> gone) {
    String extensions = metadata.extensions();
    if (extensions == null) {
      return metadata;
    }
    Map<String, String> members = JsonMembers.readOrEmpty(extensions);
    if (!members.keySet().removeIf(gone)) {
      return metadata;
    }
    return new Metadata(
        metadata.name(), members.isEmpty() ? null : JsonMembers.write(members), metadata.extras());
  }

  public static ModelData.Builder without(ModelData data, Predicate<String> gone) {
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
