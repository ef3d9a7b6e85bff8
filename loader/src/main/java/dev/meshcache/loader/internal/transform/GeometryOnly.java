package dev.meshcache.loader.internal.transform;

import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.SceneData;
import java.util.List;

/**
 * Leaves out materials, textures, images, animations and cameras, and the extensions that refer to
 * them. Meshes, skins, nodes, names, extras and other extensions stay.
 */
public final class GeometryOnly {
  /** Changes with the output of this and of {@link DropImages}. */
  public static final String VERSION = "drop/2";

  private GeometryOnly() {}

  public static ModelData apply(ModelData data) {
    return ExtensionLists.without(data, GeometryOnly::goes)
        .metadata(VrmReferences.withoutAppearance(strip(data.metadata())))
        .scenes(
            data.scenes().stream()
                .map(scene -> new SceneData(strip(scene.metadata()), scene.roots()))
                .toList())
        .nodes(data.nodes().stream().map(GeometryOnly::strip).toList())
        .meshes(data.meshes().stream().map(GeometryOnly::strip).toList())
        .materials(List.of())
        .textures(List.of())
        .samplers(List.of())
        .images(List.of())
        .animations(List.of())
        .cameras(List.of())
        .build();
  }

  private static boolean goes(String extension) {
    return extension.contains("_materials_")
        || extension.contains("_texture_")
        || extension.equals("KHR_animation_pointer")
        || extension.equals("EXT_lights_image_based");
  }

  private static Metadata strip(Metadata metadata) {
    return ExtensionLists.without(metadata, GeometryOnly::goes);
  }

  private static NodeData strip(NodeData node) {
    return new NodeData(
        node.metadata(),
        node.transform(),
        node.mesh(),
        node.skin(),
        -1,
        node.children(),
        node.weights(),
        node.instances());
  }

  private static MeshData strip(MeshData mesh) {
    List<PrimitiveData> primitives =
        mesh.primitives().stream()
            .map(
                primitive ->
                    new PrimitiveData(strip(primitive.metadata()), primitive.geometry(), -1))
            .toList();
    return new MeshData(mesh.metadata(), primitives, mesh.weights());
  }
}
