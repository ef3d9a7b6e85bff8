package dev.meshcache.loader.internal.transform;

import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.SceneData;
import dev.meshcache.Texture;
import java.util.List;

/**
 * Leaves out the images, and the extensions that refer to them. Materials and textures stay, and
 * each texture has no image.
 */
public final class DropImages {
  private DropImages() {}

  public static ModelData apply(ModelData data) {
    return ExtensionLists.without(data, DropImages::goes)
        .metadata(VrmReferences.withoutImages(strip(data.metadata())))
        .scenes(
            data.scenes().stream()
                .map(scene -> new SceneData(strip(scene.metadata()), scene.roots()))
                .toList())
        .textures(
            data.textures().stream()
                .map(texture -> new Texture(strip(texture.metadata()), -1, texture.sampler()))
                .toList())
        .images(List.of())
        .build();
  }

  private static boolean goes(String extension) {
    return (extension.contains("_texture_") && !extension.equals("KHR_texture_transform"))
        || extension.equals("EXT_lights_image_based");
  }

  private static Metadata strip(Metadata metadata) {
    return ExtensionLists.without(metadata, DropImages::goes);
  }
}
