package dev.meshcache.loader.internal.importer.threemf;

import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.origin;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.Sampler;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreeMfFileTest {
  private static final String BASES =
      "<basematerials id='2'><base name='Red' displaycolor='#FF0000'/>"
          + "<base name='Blue' displaycolor='#0000ffff'/><base name='Haze' displaycolor='#80808033'/>"
          + "</basematerials>";
  private static final String COLORS =
      "<c:colorgroup id='3'><c:color color='#FF0000'/><c:color color='#00FF00FF'></c:color>"
          + "<c:color color='#00FF0033'/></c:colorgroup>";
  private static final String TEXTURES =
      "<m:texture2d id='4' path='/T/a%20b.jpg' tilestyleu='mirror' tilestylev='clamp' filter='nearest'/>"
          + "<m:texture2d id='5' path='/t/c.jpg'/><m:texture2dgroup id='6' texid='4'>"
          + "<m:tex2coord u='0' v='0'/><m:tex2coord u='2' v='.25'/></m:texture2dgroup>"
          + "<m:texture2dgroup id='7' texid='5'><m:tex2coord u='0' v='0'/></m:texture2dgroup>";
  private static final String RED = "[1.0, 0.0, 0.0, 1.0]";
  private static final String GREEN = "[0.0, 1.0, 0.0, 1.0]";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void a3mfFileFollowsItsPartsAndItsUnit() {
    String part =
        "<model><resources><basematerials id='2'><base name='Red' displaycolor='#FF0000'/></basematerials>"
            + "<object id='1' name='Tooth' pid='2' pindex='0'><mesh><vertices><vertex x='0' y='0' z='0'/>"
            + "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
            + "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources><build/></model>";
    String main =
        "<model unit='centimeter'><resources><object id='1' name='Gear'><components>"
            + "<component p:path='/3D/Objects/tooth.model' objectid='1'/></components></object></resources>"
            + "<build><item objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 300'/></build></model>";
    Model model =
        models.load(
            models.write(
                "a.3mf",
                GeneratedFiles.threeMf("3D/main.model", main, "3D/Objects/tooth.model", part)));
    Node tooth = node(model, "Tooth");
    assertThat(tooth.parent().name()).isEqualTo("Gear");
    assertThat(tooth.mesh().primitives().get(0).material().baseColorFactor())
        .containsExactly(1f, 0f, 0f, 1f);
    assertNear(origin(tooth), 0, 3, 0);
  }

  @Test
  void trianglesHaveTheirOwnBaseMaterialOrTheObjectsInLinearLight() {
    Model model = load(BASES, "pid='2' pindex='1'", "", "pid='2' p1='0'", "p1='2'", "pid='2'");
    assertThat(primitives(model))
        .extracting(p -> p.material().name() + " " + p.geometry().indexCount())
        .containsExactly("Blue 6", "Red 3", "Haze 3");
    Material haze = primitives(model).get(2).material();
    assertThat(haze.baseColorFactor().get(0)).isCloseTo(0.21586f, within(1e-5f));
    assertThat(haze.baseColorFactor().get(3)).isEqualTo(0.2f);
    assertThat(haze.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void cornersHaveTheirOwnColorsWhichAreOpaqueWithoutAlphaDigits() {
    Model model = load(COLORS, "pid='3' pindex='1'", "pid='3' p1='0' p2='1' p3='0'", "", "p1='0'");
    Geometry triangles = geometry(model);
    assertThat(IntStream.range(0, 9).mapToObj(i -> color(triangles, i)))
        .containsExactly(RED, GREEN, RED, GREEN, GREEN, GREEN, RED, RED, RED);
    assertThat(model.materials().get(0).baseColorFactor()).containsOnly(1f);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void eachTextureKeepsItsImageTileStylesAndCoordinates() {
    Model model =
        load(
            TEXTURES + BASES,
            "",
            "pid='6' p1='0' p2='1' p3='0'",
            "pid='7' p1='0'",
            "pid='2' p1='0'");
    assertThat(model.images()).extracting(Image::name).containsExactly("a b.jpg", "c.jpg");
    assertThat(primitives(model).get(1).material().baseColorTexture().texture()).isEqualTo(1);
    assertThat(model.samplers())
        .containsExactly(new Sampler(Metadata.NONE, 9728, 9728, 33648, 33071));
    assertThat(floats(geometry(model).attribute("TEXCOORD_0")))
        .containsExactly(0, 1, 2, 0.75f, 0, 1);
    assertThat(primitives(model).get(2).geometry().attributes()).hasSize(1);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aCompositeMixesItsBases() {
    String mix =
        "<m:compositematerials id='8' matid='2' matindices='1 0'><m:composite values='0.1 0.3'/>"
            + "<m:composite values='0'/></m:compositematerials>";
    assertThat(load(BASES + mix, "", "pid='8' p1='0'", "pid='8' p1='1'").materials())
        .extracting(Material::baseColorFactor)
        .containsExactly(List.of(0.75f, 0f, 0.25f, 1f), List.of(0.5f, 0f, 0.5f, 1f));
  }

  @ParameterizedTest
  @CsvSource({
    "2 3, mix, 1 2, '[0.0, 0.2, 0.8, 1.0]', false, false",
    "2 3, multiply, 1, '[1.0, 0.0, 0.0, 1.0]', false, false",
    "3 6, multiply, 1 1, '[0.0, 1.0, 0.0, 1.0]', true, false",
    "2 6, mix, 1 1, '[1.0, 1.0, 1.0, 1.0]', true, false",
    "6 7, multiply, 0 0, '[1.0, 1.0, 1.0, 1.0]', true, true",
    "6 3, mix, 0 2, '[0.8, 1.0, 0.8, 1.0]', true, true"
  })
  void layersAreBlendedOrWarnedOf(
      String groups,
      String method,
      String indices,
      String color,
      boolean textured,
      boolean warned) {
    String layers =
        "<m:multiproperties id='9' pids='%s' blendmethods='%s'><m:multi pindices='%s'/></m:multiproperties>"
            .formatted(groups, method, indices);
    Model model = load(BASES + COLORS + TEXTURES + layers, "pid='9' pindex='0'", "");
    assertThat(color(geometry(model), 0)).isEqualTo(color);
    assertThat(model.materials().get(0).baseColorTexture() != null).isEqualTo(textured);
    assertThat(model.warnings()).hasSize(warned ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pid='6' p1='0' | pid='6' p1='5'                  | not there
          'mirror'       | 'none'                          | tile style none
          a%20b.jpg      | gone.jpg                        | gone.jpg was not found
          texid='4'      | texid='4' displaypropertiesid='1' | display properties
          p1='0'         | p1='0' paint_color='4'          | painted in a slicer
          p1='0'         | p1='0' colorid='4'              | before 1.0
          <mesh>         | <metadatagroup><metadata name='cura:infill_mesh'>True</metadata></metadatagroup><mesh> | modifiers
          <model         | <model unit='cubit'             | cubit
          </mesh>        | <b:beamlattice><b:beams><b:beam v1='0' v2='1'/></b:beams></b:beamlattice></mesh> | beams
          </mesh>        | <x:mirror><vertex/></x:mirror></mesh> | <x:mirror>
          """)
  void whatIsLostIsNamed(String from, String to, String warning) {
    Model model = loadPart(part(TEXTURES, "", "pid='6' p1='0'").replace(from, to));
    assertThat(model.warnings()).singleElement().asString().contains(warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <model       | <model requiredextensions='q' xmlns:q='urn:secret' | requires the extension urn:secret
          v3='2'       | v3='3'                         | a.model: line 1: refers to vertex 3, but there are 3
          x='1'        | x='one'                        | x, y and z as finite numbers
          objectid='1' | objectid='7'                   | the object 7 of a.model, which is not there
          objectid='1' | objectid='1' transform='1 0 0' | 12 finite numbers
          </build>     | ""                             | is cut short
          """)
  void aFaultIsNamed(String from, String to, String cause) {
    assertThatThrownBy(() -> loadPart(part("", "", "").replace(from, to)))
        .isInstanceOf(ImportException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aPartWhoseChecksumIsWrongIsRefused() {
    byte[] file = GeneratedFiles.threeMf("a.model", part("", "", ""));
    file[new String(file, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
    assertThatThrownBy(() -> models.load(models.write("a.3mf", file)))
        .hasMessageContaining("checksum");
  }

  @Test
  void aMirroredAndShearedItemKeepsItsMatrix() {
    String item = "objectid='1' transform='-1 0 0 1 2 0 0 0 1 5 0 0'";
    Model model = loadPart(part("", "name='a'", "").replace("objectid='1'", item));
    Matrix4f world = world(node(model, "a")).scaleLocal(1000);
    assertNear(new Vector3f(1, 1, 1).mulPosition(world), 5, 1, -2);
    assertThat(world.determinant()).isNegative();
  }

  @Test
  void aPartMayBeNamedInAnyLanguage() {
    // In lower case, the Turkish capital I is two characters.
    byte[] file = GeneratedFiles.threeMf("3D/\u0130skelet.model", part("", "", ""));
    assertThat(models.load(models.write("a.3mf", file)).meshes()).hasSize(1);
  }

  @Test
  void propertiesMayFollowTheObjectThatUsesThem() {
    String part = part(COLORS, "pid='2' pindex='1'", "", "pid='3' p1='1'");
    Model model = loadPart(part.replace("</resources>", BASES + "</resources>"));
    assertThat(primitives(model).get(0).material().name()).isEqualTo("Blue");
    assertThat(color(primitives(model).get(1).geometry(), 0)).isEqualTo(GREEN);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aPropertyOfComponentsIsAWarning() {
    String holder =
        "<object id='9' pid='2' pindex='0'><components><component objectid='1'/></components>"
            + "</object></resources><build><item objectid='9'/>";
    Model model =
        loadPart(part(BASES, "", "").replace("</resources><build><item objectid='1'/>", holder));
    assertThat(model.warnings()).singleElement().asString().contains("components");
  }

  @Test
  void aTranslucentMaterialUnderLayersIsAWarning() {
    String layers = "<multiproperties id='8' pids='2 3'><multi pindices='2 2'/></multiproperties>";
    assertThat(load(BASES + COLORS + layers, "pid='8'", "").warnings())
        .singleElement()
        .asString()
        .contains("translucent");
  }

  @ParameterizedTest
  @CsvSource({
    "model_settings, <part id='1' subtype='negative_part'/>, 1",
    "model_settings, <part subtype='normal_part'><metadata key='name' value='modifier_part'/></part>, 0",
    "Slic3r_PE_model, <metadata key='volume_type' value='SupportBlocker'/>, 1",
    "Slic3r_PE_model, <metadata key='volume_type' value='ModelPart'/>, 0",
    "model_settings, <metadata key='name' value='Bob's'/>, 0"
  })
  void whatASlicerWouldNotPrintIsAWarning(String name, String settings, int warnings) {
    byte[] file =
        GeneratedFiles.threeMf(
            "a.model", part("", "", ""), "Metadata/" + name + ".config", settings);
    assertThat(models.load(models.write("a.3mf", file)).warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("slicer"));
  }

  private static Model load(String resources, String object, String... triangles) {
    return loadPart(part(resources, object, triangles));
  }

  private static Model loadPart(String part) {
    byte[] file = GeneratedFiles.threeMf("a.model", part, "T/a b.jpg", "one", "T/c.jpg", "two");
    return models.load(models.write("a.3mf", file));
  }

  private static String part(String resources, String object, String... triangles) {
    return "<model><resources>%s<object id='1' %s><mesh><vertices><vertex x='0' y='0' z='0'/>"
            .formatted(resources, object)
        + "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
        + Stream.of(triangles)
            .map(more -> "<triangle v1='0' v2='1' v3='2' " + more + "/>")
            .collect(Collectors.joining())
        + "</triangles></mesh></object></resources><build><item objectid='1'/></build></model>";
  }

  private static List<Primitive> primitives(Model model) {
    return model.meshes().get(0).primitives();
  }

  private static String color(Geometry geometry, int corner) {
    return Arrays.toString(element(geometry.attribute("COLOR_0"), geometry.index(corner)));
  }
}
