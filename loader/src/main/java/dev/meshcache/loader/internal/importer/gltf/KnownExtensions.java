package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.loader.internal.importer.gltf.buffer.MeshoptSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which extensions a file may require, and which of them outlast the import. */
final class KnownExtensions {
  static final String DRACO = "KHR_draco_mesh_compression";
  static final String INSTANCING = "EXT_mesh_gpu_instancing";

  /** These add JSON or an image format, which is the renderer's business. */
  private static final List<String> PASSED_ON_PREFIXES =
      List.of(
          "KHR_materials_",
          "KHR_texture_",
          "KHR_lights_",
          "EXT_texture_",
          "EXT_lights_image_based",
          "KHR_node_",
          "KHR_xmp");

  private static final Set<String> PASSED_ON =
      Set.of("KHR_mesh_quantization", "KHR_animation_pointer", "MSFT_texture_dds", INSTANCING);

  private KnownExtensions() {}

  static void checkRequired(List<String> required) {
    List<String> unknown = new ArrayList<>();
    for (String name : required) {
      if (!isDecoded(name)
          && !PASSED_ON.contains(name)
          && PASSED_ON_PREFIXES.stream().noneMatch(name::startsWith)) {
        unknown.add(name);
      }
    }
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException(
          "requires the unknown extension"
              + (unknown.size() > 1 ? "s " : " ")
              + String.join(", ", unknown));
    }
  }

  /** Returns the names without those of compression, of which no trace is left in the model. */
  static List<String> afterDecoding(List<String> names) {
    Set<String> kept = new LinkedHashSet<>();
    for (String name : names) {
      if (!isDecoded(name)) {
        kept.add(name);
      }
    }
    return List.copyOf(kept);
  }

  private static boolean isDecoded(String name) {
    return MeshoptSpec.isExtension(name) || name.equals(DRACO);
  }
}
