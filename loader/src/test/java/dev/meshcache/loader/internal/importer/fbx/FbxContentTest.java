package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.TRIANGLE;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.choice;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.properties;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.property;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static dev.meshcache.loader.internal.importer.fbx.Places.assertAt;
import static dev.meshcache.loader.internal.importer.fbx.Places.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.Camera;
import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.Node;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a scene holds beside its poses. */
class FbxContentTest {
  private static final String UVS = uvs(0, "map", "ByPolygonVertex", 0, 0, 1, 0, 0, 1);

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();

  @Test
  void customPropertiesBecomeExtras() {
    int model =
        scene.model(
            "a",
            ROOT,
            property("hp", "int", "U", 42, 0, 100),
            property("collider", "KString", "U", "a &quot;box&quot;"),
            property("solid", "Bool", "A+U", 1),
            property("mass", "Number", "AU", 0.1),
            property("tint", "ColorRGB", "U", 1, 0.5, 0),
            property("team", "Enum", "AU", 1, "red~blue"),
            property("Size", "double", "", 3));
    scene.mesh(model, properties(property("lod", "int", "U", 2)) + TRIANGLE);
    scene.add("Material", "m", "", model, properties(property("sound", "KString", "U", "wood")));
    Model loaded = scene.load(models);
    assertThat(node(loaded, "a").extras())
        .isEqualTo(
            "{\"hp\":42,\"collider\":\"a \\\"box\\\"\",\"solid\":true,\"mass\":0.1,"
                + "\"tint\":[1,0.5,0],\"team\":1}");
    assertThat(loaded.meshes().get(0).extras()).isEqualTo("{\"lod\":2}");
    assertThat(loaded.materials().get(0).extras()).isEqualTo("{\"sound\":\"wood\"}");
  }

  @Test
  void eachLineOfMaxsUserPropertiesIsAnExtra() {
    scene.shown("a", ROOT, property("UDP3DSMAX", "KString", "U", "hp = 7&cr;&lf;kind=box&cr;&lf;"));
    assertThat(node(scene.load(models), "a").extras()).endsWith(",\"hp\":7,\"kind\":\"box\"}");
  }

  @Test
  void aSpotLightShinesDownItsModelsY() throws IOException {
    light(
        choice("LightType", 2),
        number("Intensity", 250),
        vector("Color", 1, 0.5, 0),
        number("InnerAngle", 30),
        number("OuterAngle", 90));
    ModelData model = scene.load(models).toData();
    JsonNode light =
        new ObjectMapper()
            .readTree(model.metadata().extensions())
            .at("/KHR_lights_punctual/lights/0");
    assertThat(light.get("type").asText()).isEqualTo("spot");
    assertThat(light.get("intensity").asDouble()).isEqualTo(2.5);
    assertThat(light.at("/color/1").asDouble()).isEqualTo(0.5);
    assertThat(light.at("/spot/innerConeAngle").asDouble()).isCloseTo(Math.PI / 12, within(1e-6));
    assertThat(light.at("/spot/outerConeAngle").asDouble()).isCloseTo(Math.PI / 4, within(1e-6));
    assertThat(node(model.toModel(), "Lamp").extensions()).contains("\"light\":0");
    assertAt(place(model.toModel(), 0, "Lamp", 0, 0, -1), 0, -1, 0);
    assertThat(model.extensionsUsed()).containsExactly("KHR_lights_punctual");
  }

  @Test
  void anAreaLightIsWarnedOf() {
    light(choice("LightType", 3));
    assertThat(scene.load(models).warnings()).singleElement().asString().contains("area", "Lamp");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 1.7320508", "1, 0, 0.5", "2, 0, 1", "3, 0, 0.5", "3, 2, 0.25"})
  void aCameraHasTheAngleOfItsApertureMode(int mode, int fit, double tangent) {
    camera(
        choice("ApertureMode", mode),
        choice("GateFit", fit),
        number("FieldOfView", 90),
        number("FieldOfViewY", 120),
        number("FocalLength", 25.4));
    assertThat(Math.tan(scene.load(models).cameras().get(0).yfov() / 2))
        .isCloseTo(tangent, within(1e-5));
  }

  @Test
  void anOrthographicCameraIsMeasuredInMetres() {
    scene.settings = number("UnitScaleFactor", 10);
    camera(choice("CameraProjectionType", 1), number("OrthoZoom", 2), number("NearPlane", 5));
    Camera camera = scene.load(models).cameras().get(0);
    assertThat(List.of(camera.xmag(), camera.ymag(), camera.znear()))
        .containsExactly(3f, 1.5f, 0.5f);
  }

  @Test
  void aCameraFacesItsTarget() {
    int eye = camera();
    scene.link(scene.model("aim", ROOT, vector("Lcl Translation", 0, 3, 4)), eye, "LookAtProperty");
    Model model = scene.load(models);
    Node holder = node(model, "Eye").children().get(0);
    assertAt(
        new Matrix4d(ModelFolder.world(holder)).transformDirection(new Vector3d(0, 0, -1)),
        0,
        0.6,
        0.8);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aHiddenModelIsMarked() {
    scene.shown("a", ROOT, number("Visibility", 0));
    assertThat(node(scene.load(models), "a").extensions())
        .isEqualTo("{\"KHR_node_visibility\":{\"visible\":false}}");
  }

  @Test
  void instancesKeepTheirOwnMaterials() {
    int one = scene.model("one", ROOT);
    int other = scene.model("other", ROOT);
    scene.link(scene.mesh(one, TRIANGLE), other);
    scene.add("Material", "Red", "", one, "");
    scene.add("Material", "Blue", "", other, "");
    assertThat(node(scene.load(models), "other").mesh().primitives().get(0).material().name())
        .isEqualTo("Blue");
  }

  @Test
  void aTextureFindsItsFileCoordinatesAndTransform() {
    int model = scene.model("a", ROOT);
    scene.mesh(model, TRIANGLE + UVS + uvs(1, "second", "AllSame", 0.5, 0.25));
    String file = "RelativeFilename: \"art\\in.png\"\n";
    String base64 = Base64.getEncoder().encodeToString(ModelFolder.PNG);
    String parts = "\"" + base64.substring(0, 4) + "\",\n\"" + base64.substring(4) + "\"";
    scene.add("Video", "", "Clip", -1, file + "Content: ,\n" + parts + "\n");
    String stated =
        properties(
            property("UVSet", "KString", "", "second"),
            choice("WrapModeV", 1),
            vector("Translation", 0.5, 0, 0),
            vector("Scaling", 2, 3, 1));
    int material = scene.add("Material", "m", "", model, "");
    scene.link(scene.add("Texture", "", "", -1, file + stated), material, "DiffuseColor");
    Model loaded = scene.load(models);
    Material.TextureRef use = loaded.materials().get(0).baseColorTexture();
    assertThat(use.texCoord()).isEqualTo(1);
    assertThat(use.extensions()).contains("\"offset\":[0.5,-2]", "\"scale\":[2,3]");
    assertThat(loaded.samplers().get(0).wrapT()).isEqualTo(33071);
    assertThat(loaded.images().get(0).bytes()).isEqualTo(ByteBuffer.wrap(ModelFolder.PNG));
    assertThat(element(geometry(loaded).attribute("TEXCOORD_1"), 2)).containsExactly(0.5f, 0.75f);
    assertThat(loaded.warnings()).isEmpty();
  }

  @Test
  void aLineKeepsItsSegments() {
    String line =
        array("Points", 0, 0, 0, 1, 0, 0, 1, 1, 0) + array("PointsIndex", 0, 1, -3, 0, -3);
    scene.add("Geometry", "", "Line", scene.model("a", ROOT), line);
    Geometry lines = geometry(scene.load(models));
    assertThat(lines.mode()).isEqualTo(PrimitiveMode.LINES);
    assertThat(lines.indexCount()).isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({"-0.5, 0", "-2, 1"})
  void aPolygonThatCrossesItselfIsWarnedOf(double notch, int warnings) {
    String polygon =
        array("Vertices", -1, -1, 0, 1, -1, 0, 1, 1, 0, 0, notch, 0, -1, 1, 0)
            + array("PolygonVertexIndex", 0, 1, 2, 3, -5);
    scene.mesh(scene.model("Crown", ROOT), polygon);
    Model model = scene.load(models);
    assertThat(geometry(model).indexCount()).isEqualTo(9);
    assertThat(model.warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("\"Crown\" crosses itself"));
  }

  @Test
  void whatCannotBeKeptIsNamed() {
    int model = scene.model("Flag", ROOT);
    int mesh = scene.mesh(model, TRIANGLE + uvs(0, "short", "ByPolygonVertex", 0, 0));
    scene.add("Deformer", "", "VertexCacheDeformer", mesh, "");
    scene.add("Geometry", "", "NurbsSurface", scene.model("Vase", ROOT), "");
    scene.add("Constraint", "Follow", "Parent-Child", -1, "");
    scene.add("Constraint", "Rig", "Character", -1, "");
    scene.add("NodeAttribute", "", "LodGroup", scene.model("Tree", ROOT), "");
    scene.link(scene.model("Twice", ROOT), model);
    int layer = scene.take();
    int spun = scene.model("Top", ROOT, choice("QuaternionInterpolate", 1));
    scene.key(
        scene.animate(layer, spun, "Lcl Rotation", "X", linear(0, 0, 1, 90)),
        "Y",
        linear(0, 0, 1, 90));
    scene.animate(layer, model, "Visibility", "Visibility", linear(0, 1, 1, 0));
    assertThat(scene.load(models).warnings())
        .satisfiesExactlyInAnyOrder(
            warning -> assertThat(warning).contains("lack their values", "UV", "Flag"),
            warning -> assertThat(warning).contains("vertex caches", "Flag"),
            warning -> assertThat(warning).contains("quaternions", "Top"),
            warning -> assertThat(warning).contains("NURBS", "Vase"),
            warning -> assertThat(warning).contains("constraints", "Follow").doesNotContain("Rig"),
            warning -> assertThat(warning).contains("LOD group", "Tree"),
            warning -> assertThat(warning).contains("several parents", "Twice"),
            warning -> assertThat(warning).contains("Visibility", "Flag"));
  }

  @ParameterizedTest
  @CsvSource({"90, 0", "5, 5"})
  void quaternionKeysThatTurnAsTheirAnglesDoAreNotWarnedOf(double x, double y) {
    int spun = scene.shown("Top", ROOT, choice("QuaternionInterpolate", 1));
    int angles = scene.animate(scene.take(), spun, "Lcl Rotation", "X", linear(0, 0, 1, x));
    scene.key(angles, "Y", linear(0, 0, 1, y));
    assertThat(scene.load(models).warnings()).isEmpty();
  }

  private void light(String... stated) {
    scene.shown("floor", ROOT);
    scene.add("NodeAttribute", "", "Light", scene.model("Lamp", ROOT), properties(stated));
  }

  private int camera(String... stated) {
    scene.shown("floor", ROOT);
    int eye = scene.model("Eye", ROOT);
    String frame = number("AspectWidth", 200) + number("AspectHeight", 100);
    scene.add("NodeAttribute", "", "Camera", eye, properties(frame, String.join("", stated)));
    return eye;
  }

  private static String uvs(int set, String name, String mapping, Object... values) {
    return "LayerElementUV: %d {\nName: \"%s\"\nMappingInformationType: \"%s\"\n%s}\n"
        .formatted(set, name, mapping, array("UV", values));
  }
}
