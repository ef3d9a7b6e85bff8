package dev.meshcache.loader.internal.transform;

import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.util.List;
import java.util.Map;

/**
 * Takes out of an avatar's description what points at objects that a transform removes. Its bones,
 * licence and morph expressions stay.
 */
final class VrmReferences {
  // Paths below the model's extensions. A star is every member or item.
  private static final List<String> TO_IMAGES = List.of("VRMC_vrm/meta/thumbnailImage");
  private static final List<String> TO_MATERIALS_AND_TEXTURES =
      List.of(
          "VRMC_vrm/expressions/*/*/materialColorBinds",
          "VRMC_vrm/expressions/*/*/textureTransformBinds",
          "VRM/meta/texture",
          "VRM/materialProperties",
          "VRM/blendShapeMaster/blendShapeGroups/*/materialValues");

  private VrmReferences() {}

  static Metadata withoutImages(Metadata model) {
    return without(model, TO_IMAGES);
  }

  static Metadata withoutAppearance(Metadata model) {
    return without(withoutImages(model), TO_MATERIALS_AND_TEXTURES);
  }

  private static Metadata without(Metadata model, List<String> paths) {
    String extensions = model.extensions();
    if (extensions == null) {
      return model;
    }
    for (String path : paths) {
      extensions = without(extensions, List.of(path.split("/")));
    }
    return new Metadata(model.name(), extensions, model.extras());
  }

  /** Returns the text as it is if nothing lies at the path. */
  private static String without(String json, List<String> path) {
    String step = path.get(0);
    List<String> rest = path.subList(1, path.size());
    List<String> items = step.equals("*") ? JsonMembers.items(json) : null;
    if (items != null) {
      List<String> kept = items.stream().map(item -> without(item, rest)).toList();
      return kept.equals(items) ? json : "[" + String.join(",", kept) + "]";
    }
    Map<String, String> members = JsonMembers.readOrEmpty(json);
    Map<String, String> before = Map.copyOf(members);
    if (rest.isEmpty()) {
      members.remove(step);
    } else {
      members.replaceAll(
          (name, value) -> step.equals("*") || step.equals(name) ? without(value, rest) : value);
    }
    return members.equals(before) ? json : JsonMembers.write(members);
  }
}
