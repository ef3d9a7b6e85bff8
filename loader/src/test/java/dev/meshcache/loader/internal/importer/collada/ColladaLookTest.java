package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.collada.Dae.file;
import static dev.meshcache.loader.internal.importer.collada.Dae.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColladaLookTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource({
    "A_ONE,    1 1 1 1,    0,    1,    true",
    "RGB_ONE,  1 1 1 1,    0,    1,    true",
    "RGB_ZERO, 1 1 1 1,    0,    1,    false",
    "RGB_ZERO, 0 0 0 1,    1,    1,    false",
    "RGB_ZERO, 1 1 1 1,    0.25, 0.75, false",
    "A_ZERO,   0 0 0 0.5,  0.5,  0.75, false",
    "A_ONE,    0 0 0 0.5,  0.5,  0.25, false"
  })
  void transparencyFollowsItsMode(
      String mode, String color, String factor, float alpha, boolean warns) {
    String clear =
        "<transparent opaque='%s'><color>%s</color></transparent><transparency><float>%s</float></transparency>";
    Model model = painted("</diffuse>", "</diffuse>" + clear.formatted(mode, color, factor));
    Material material = model.materials().get(0);
    assertThat(material.baseColorFactor().get(3)).isCloseTo(alpha, within(1e-5f));
    assertThat(material.alphaMode()).isEqualTo(alpha < 1 ? AlphaMode.BLEND : AlphaMode.OPAQUE);
    assertThat(model.warnings()).hasSize(warns ? 1 : 0).allMatch(w -> w.contains("Crème"));
  }

  @ParameterizedTest
  @CsvSource({"6.0.312, 0.75", "7.0.1, 0.75", "7.1.6860, 0.25", "8.0.4811, 0.25"})
  void earlySketchUpMeansHowClearASurfaceIs(String version, float alpha) {
    String tool = "<contributor><authoring_tool>Google SketchUp %s</authoring_tool></contributor>";
    Model model =
        painted(
            "<asset>",
            "<asset>" + tool.formatted(version),
            "</diffuse>",
            "</diffuse><transparency><float>0.25</float></transparency>");
    assertThat(model.materials().get(0).baseColorFactor().get(3)).isEqualTo(alpha);
  }

  @Test
  void aConstantSurfaceReflectsNoLight() {
    Material material =
        painted("lambert>", "constant>", "diffuse>", "emission>").materials().get(0);
    assertThat(material.baseColorFactor()).containsExactly(0f, 0f, 0f, 1f);
    assertThat(material.emissiveTexture()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({"sampler, false", "shadows, true"})
  void theDiffuseTextureIsNoLightMap(String ambient, boolean occludes) {
    Model model =
        painted(
            "</library_images>",
            "<image id='shadows'><init_from>shadows.png</init_from></image></library_images>",
            "<diffuse>",
            "<ambient><texture texture='%s' texcoord='UV'/></ambient><diffuse>".formatted(ambient));
    assertThat(model.materials().get(0).occlusionTexture() != null).isEqualTo(occludes);
  }

  @Test
  void aMaterialMayChooseTheImageOfASampler() {
    Model model =
        painted(
            "</library_images>",
            "<image id='oak'><init_from><ref>oak.png</ref></init_from></image></library_images>",
            "</sampler2D>",
            "<wrap_s>CLAMP</wrap_s></sampler2D>",
            "<instance_effect url=\"#fx\"/>",
            "<instance_effect url='#fx'><setparam ref='sampler'><sampler_image url='#oak'/></setparam></instance_effect>");
    assertThat(model.images()).extracting(Image::uri).containsExactly("oak.png");
    assertThat(model.samplers()).containsExactly(new Sampler(Metadata.NONE, 0, 0, 33071, 10497));
  }

  @ParameterizedTest
  @CsvSource({"slot, ''", "misspelt, Crème"})
  void aBindingThatFitsOneSlotIsNotGivenToOthers(String symbol, String other) {
    String bare = "<lines count='1'><input semantic='VERTEX' source='#corners'/><p>0 2</p></lines>";
    Model model =
        painted("</polylist>", "</polylist>" + bare, "symbol=\"slot\"", "symbol='" + symbol + "'");
    assertThat(model.toData().meshes().get(0).primitives())
        .extracting(primitive -> model.materials().get(primitive.material()).name())
        .containsExactly("Crème", other);
  }

  @Test
  void aTextureOfTransparencyDoesNotHideItsMaterial() {
    String mask = "<transparent opaque='RGB_ZERO'><texture texture='sampler'/></transparent>";
    Material material = painted("</diffuse>", "</diffuse>" + mask).materials().get(0);
    assertThat(material.baseColorFactor().get(3)).isEqualTo(1);
    assertThat(material.extras()).isEqualTo("{\"textures\":{\"opacity\":0}}");
  }

  @Test
  void aMaterialMaySetItsEffectsParameter() {
    Model model =
        painted(
            "<texture texture=\"sampler\" texcoord=\"UV\"/>",
            "<param ref='tint'/>",
            "<instance_effect url=\"#fx\"/>",
            "<instance_effect url='#fx'><setparam ref='tint'><float4>0 1 0 1</float4></setparam></instance_effect>");
    assertThat(model.materials().get(0).baseColorFactor()).containsExactly(0f, 1f, 0f, 1f);
  }

  @Test
  void aTextureHasItsSamplerItsSetAndItsEmbeddedImage() {
    Model model =
        painted(
            "</sampler2D>",
            "<wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t></sampler2D>",
            "<init_from>wood.png</init_from>",
            "<data>89504E47\n01 0203</data>",
            "<vcount>",
            "<input semantic='TEXCOORD' source='#st' offset='0' set='7'/><vcount>",
            "target=\"#paint\"/>",
            "target='#paint'><bind_vertex_input semantic='UV' input_set='7'/></instance_material>");
    assertThat(model.samplers()).containsExactly(new Sampler(Metadata.NONE, 0, 0, 33071, 33648));
    assertThat(model.images().get(0).bytes()).isEqualTo(ByteBuffer.wrap(ModelFolder.PNG));
    assertThat(model.materials().get(0).baseColorTexture().texCoord()).isEqualTo(1);
  }

  @Test
  void lightsSitOnTheirNodes() {
    String lights =
        """
        <library_lights>
          <light id='sun'><technique_common><directional><color>1 0.5 0</color></directional>
            </technique_common><extra><technique><intensity>3</intensity></technique></extra></light>
          <light id='torch'><technique_common><spot><color>8 8 8</color>
            <quadratic_attenuation>1</quadratic_attenuation><falloff_angle>90</falloff_angle>
            <falloff_exponent>1</falloff_exponent></spot></technique_common></light>
          <light id='haze'><technique_common><ambient><color>1 1 1</color></ambient>
            </technique_common></light>
        </library_lights>
        """;
    String all =
        "<instance_light url='#sun'/><instance_light url='#torch'/><instance_light url='#haze'/>";
    Model model = models.load("a.dae", file(lights, node(all)));
    assertThat(model.extensions())
        .contains("\"type\":\"directional\",\"color\":[1,0.5,0],\"intensity\":3}")
        .contains(
            "\"intensity\":4,\"spot\":{\"innerConeAngle\":0.4510268,\"outerConeAngle\":0.7853982}");
    assertThat(model.nodes())
        .extracting(Node::extensions)
        .containsExactly(
            null,
            "{\"KHR_lights_punctual\":{\"light\":0}}",
            "{\"KHR_lights_punctual\":{\"light\":1}}");
    assertThat(model.warnings()).singleElement().asString().contains("ambient", "haze");
  }

  @ParameterizedTest
  @ValueSource(strings = {"geometry", "controller", "node", "camera", "light"})
  void whatAnotherFileHoldsIsNamed(String kind) {
    Model model = models.load("a.dae", file("", node("<instance_" + kind + " url='b.dae#x'/>")));
    assertThat(model.warnings()).singleElement().asString().contains("b.dae#x", "left out");
  }

  /** Loads the sample with each text replaced by the next. */
  private static Model painted(String... changes) {
    String text = ModelFolder.sample("scene.dae");
    for (int i = 0; i < changes.length; i += 2) {
      assertThat(text).contains(changes[i]);
      text = text.replace(changes[i], changes[i + 1]);
    }
    return models.load("a.dae", text);
  }
}
