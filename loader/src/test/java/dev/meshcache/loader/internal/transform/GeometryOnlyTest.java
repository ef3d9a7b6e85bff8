package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Animation;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeometryOnlyTest {
  /** Returns an avatar of both versions of VRM, with these parts in their places. */
  private static Metadata avatar(String image, String binds, String texture, String values) {
    String json =
        "{'VRMC_vrm':{'meta':{'name':'a'%s},'expressions':{'custom':{'Hat':{'isBinary':true%s}}}},"
            + "'VRM':{'meta':{'title':'a'%s,'blendShapeMaster':{'blendShapeGroups':[{'binds':[]%s},7]}}}";
    return new Metadata("", json.formatted(image, binds, texture, values).replace('\'', '"'), null);
  }

  @Test
  void anAvatarLosesOnlyWhatPointsAtRemovedObjects() {
    String binds = ",'materialColorBinds':[{'material':0}],'textureTransformBinds':[]";
    String texture = ",'texture':0},'materialProperties':[{'name':'skin'}]";
    String values = ",'materialValues':[{'materialName':'skin'}]";
    ModelData source =
        ModelData.builder().metadata(avatar(",'thumbnailImage':0", binds, texture, values)).build();

    assertThat(GeometryOnly.apply(source).metadata()).isEqualTo(avatar("", "", "}", ""));
    assertThat(DropImages.apply(source).metadata()).isEqualTo(avatar("", binds, texture, values));
  }

  @Test
  void keepsNodesNamesExtrasAndOtherExtensions() {
    String variants = "\"KHR_materials_variants\": {\"mappings\": [{\"material\": 0}]}";
    String others = "\"A_text\":\"é\\\"}\",\"A_mass\":1.50,\"A_shape\":{\"box\": [1, 2]}";
    Geometry hill = Samples.hill(3);
    PrimitiveData primitive =
        new PrimitiveData(new Metadata("", "{" + variants + ", " + others + "}", "[1]"), hill, 0);
    ModelData source =
        ModelData.builder()
            .metadata(new Metadata("", "{" + variants + "}", "2"))
            .extensionsUsed(List.of("A_shape", "KHR_materials_variants", "KHR_texture_basisu"))
            .extensionsRequired(List.of("KHR_texture_basisu"))
            .images(List.of(Image.of(Metadata.NONE, "image/png", "", ByteBuffer.allocate(9))))
            .textures(List.of(new Texture(Metadata.NONE, 0, -1)))
            .materials(List.of(Material.ofColor("red", 1, 0, 0, 1)))
            .animations(List.of(new Animation(Metadata.NONE, List.of(), List.of())))
            .meshes(List.of(MeshData.of("hill", primitive)))
            .nodes(List.of(NodeData.of("spawn", Transform.translation(1, 2, 3), 0)))
            .build();

    ModelData result = GeometryOnly.apply(source);

    assertThat(List.of(result.images(), result.textures(), result.materials(), result.animations()))
        .allMatch(List::isEmpty);
    assertThat(result.nodes()).isEqualTo(source.nodes());
    assertThat(result.meshes())
        .containsExactly(
            MeshData.of(
                "hill", new PrimitiveData(new Metadata("", "{" + others + "}", "[1]"), hill, -1)));
    assertThat(result.metadata()).isEqualTo(new Metadata("", null, "2"));
    assertThat(result.extensionsUsed()).containsExactly("A_shape");
    assertThat(result.extensionsRequired()).isEmpty();
  }
}
