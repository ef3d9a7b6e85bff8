package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.choice;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.properties;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxMaterialsTest {
  private static final String TWO_FACES =
      array("Vertices", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)
          + array("PolygonVertexIndex", 0, 1, -3, 2, 1, -4);

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();

  @Test
  void mayasStandardSurfaceKeepsItsValues() {
    material(
        vector("Maya|baseColor", 1, 0.5, 0),
        number("Maya|base", 0.5),
        number("Maya|metalness", 0.75),
        number("Maya|specularRoughness", 0.25),
        vector("Maya|emissionColor", 1, 1, 0),
        number("Maya|emission", 0.5),
        vector("Maya|opacity", 0.5, 0.5, 0.5));
    Material material = loaded();
    assertThat(material.baseColorFactor()).containsExactly(0.5f, 0.25f, 0f, 0.5f);
    assertThat(material.metallicFactor()).isEqualTo(0.75f);
    assertThat(material.roughnessFactor()).isEqualTo(0.25f);
    assertThat(material.emissiveFactor()).containsExactly(0.5f, 0.5f, 0f);
  }

  @Test
  void aValueThatAMapReplacesDoesNotCount() {
    int material =
        material(
            vector("Maya|baseColor", 1, 1, 1),
            number("Maya|metalness", 1),
            vector("Maya|opacity", 0, 0, 0));
    texture(material, "Maya|metalness");
    texture(material, "Maya|opacity");
    Material loaded = loaded();
    assertThat(loaded.metallicFactor()).isZero();
    assertThat(loaded.baseColorFactor().get(3)).isEqualTo(1);
    assertThat(loaded.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
  }

  @Test
  void aTemplateDoesNotPutOutStingraysGlow() {
    scene.definitions =
        "ObjectType: \"Material\" {\nPropertyTemplate: \"FbxSurfaceLambert\" {\n"
            + properties(vector("EmissiveColor", 0, 0, 0))
            + "}\n}\n";
    material(vector("Maya|emissive", 1, 0, 0), number("Maya|emissive_intensity", 0.5));
    assertThat(loaded().emissiveFactor()).containsExactly(0.5f, 0f, 0f);
  }

  @ParameterizedTest
  @CsvSource({
    "main, roughness, useGlossiness, 2, 0.25",
    "main, roughness, useGlossiness, 1, 0.75",
    "main, glossiness, useGlossiness, 1, 0.75",
    "Parameters, roughness, roughness_inv, 0, 0.25",
    "Parameters, roughness, roughness_inv, 1, 0.75"
  })
  void maxsShadersKeepTheirValues(String block, String name, String flag, int set, float rough) {
    String prefix = "3dsMax|" + block + "|";
    material(
        number(prefix + "metalness", 0.5), number(prefix + name, 0.25), choice(prefix + flag, set));
    Material material = loaded();
    assertThat(material.metallicFactor()).isEqualTo(0.5f);
    assertThat(material.roughnessFactor()).isEqualTo(rough);
  }

  @ParameterizedTest
  @CsvSource({"Blender (stable FBX IO), 0.5", "FBX SDK, 0"})
  void onlyBlendersReflectionIsItsMetalness(String creator, float metallic) {
    scene.header += "\nCreator: \"" + creator + "\"";
    material(number("ReflectionFactor", 0.5));
    assertThat(loaded().metallicFactor()).isEqualTo(metallic);
  }

  @ParameterizedTest
  @CsvSource({
    "3dsMax|main|Roughness_Map, roughness",
    "3dsMax|main|AlphaMap, opacity",
    "3dsMax|Parameters|cutout_map, opacity",
    "ReflectionColor, ReflectionColor",
    "Maya|coatColor, Maya|coatColor"
  })
  void everyMapIsKept(String property, String extra) {
    int material = material();
    texture(material, property);
    texture(material, "Maya|TEX_brdf_lut");
    assertThat(loaded().extras()).isEqualTo("{\"textures\":{\"" + extra + "\":0}}");
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 7})
  void aFaceWhoseMaterialIsNotThereHasTheFirst(int slot) {
    int model = scene.model("a", ROOT);
    scene.mesh(model, TWO_FACES + slots("ByPolygon", 1, slot));
    named(model, "Red", "Blue");
    Model loaded = scene.load(models);
    assertThat(materials(loaded, "a")).containsExactlyInAnyOrder("Red", "Blue");
    assertThat(loaded.warnings()).singleElement().asString().contains("first material", "\"a\"");
  }

  @Test
  void materialsMayBeGivenForEachCorner() {
    int model = scene.model("a", ROOT);
    scene.mesh(model, TWO_FACES + slots("ByPolygonVertex", 0, 0, 0, 1, 1, 1));
    named(model, "Red", "Blue");
    assertThat(materials(scene.load(models), "a")).containsExactly("Red", "Blue");
  }

  @Test
  void anInstanceHasTheMeshsMaterialsWhereItNamesNone() {
    int model = scene.model("a", ROOT);
    named(scene.mesh(model, TWO_FACES + slots("ByPolygon", 0, 1)), "Red", "Blue");
    named(model, "Green");
    Model loaded = scene.load(models);
    assertThat(materials(loaded, "a")).containsExactly("Green", "Blue");
    assertThat(loaded.warnings()).isEmpty();
  }

  private int material(String... stated) {
    return scene.add("Material", "m", "", scene.shown("a", ROOT), properties(stated));
  }

  private void named(int owner, String... names) {
    for (String name : names) {
      scene.add("Material", name, "", owner, "");
    }
  }

  private void texture(int material, String property) {
    int texture = scene.add("Texture", "", "", -1, "");
    String base64 = Base64.getEncoder().encodeToString(ModelFolder.PNG);
    scene.add("Video", "", "Clip", texture, "Content: \"" + base64 + "\"\n");
    scene.link(texture, material, property);
  }

  private Material loaded() {
    return scene.load(models).materials().get(0);
  }

  private static String slots(String mapping, Object... slots) {
    return "LayerElementMaterial: 0 {\nMappingInformationType: \"%s\"\n%s}\n"
        .formatted(mapping, array("Materials", slots));
  }

  private static List<String> materials(Model model, String node) {
    return node(model, node).mesh().primitives().stream()
        .map(primitive -> primitive.material().name())
        .toList();
  }
}
