package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.TRIANGLE;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.choice;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that Autodesk's own exporters do not write. */
class FbxOddFilesTest {
  private static final String MOVE = "Lcl Translation";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();

  @Test
  void aGeometryThatIsAlsoConnectedToTheRootIsShownOnce() {
    scene.link(scene.mesh(scene.model("a", ROOT), TRIANGLE), ROOT);
    assertThat(ReferencePose.atRest(scene.load(models).toData()).triangles()).isEqualTo(1);
  }

  @Test
  void theRootMayHaveAnotherIdThanZero() {
    scene.shown("a", 7, vector(MOVE, 5, 0, 0));
    scene.add("NodeAttribute", "", "Camera", scene.add("Model", "Eye", "Camera", 7, ""), "");
    String text =
        "Documents: {\nDocument: 1, \"\", \"Scene\" {\nRootNode: 7\n}\n}\n"
            + scene.text().replace("101", "0");
    Model model = models.load("root.fbx", text);
    assertThat(ReferencePose.atRest(model.toData()).min()[0]).isEqualTo(5);
    assertThat(model.cameras()).hasSize(1);
  }

  @Test
  void aModelWithTheRootsIdIsWarnedOf() {
    scene.shown("a", ROOT);
    scene.shown("b", ROOT);
    assertThat(models.load("zero.fbx", scene.text().replace("101", "0")).warnings())
        .singleElement()
        .asString()
        .contains("\"a\" has the ID of \"RootNode\"");
  }

  @Test
  void aClusterWithoutMatricesTakesThemFromTheBindPose() {
    int model = scene.model("a", ROOT, vector(MOVE, 9, 0, 0));
    int skin = scene.add("Deformer", "", "Skin", scene.mesh(model, TRIANGLE), "");
    int bone = scene.model("bone", ROOT, vector(MOVE, 0, 3, 0));
    String weights = array("Indexes", 0, 1, 2) + array("Weights", 1, 1, 1);
    scene.link(bone, scene.add("Deformer", "", "Cluster", skin, weights));
    scene.add("Pose", "", "BindPose", -1, posed(bone, 0, 1) + posed(model, 4, 0));
    assertThat(ReferencePose.atRest(scene.load(models).toData()).min())
        .containsExactly(new double[] {4, 2, 0}, within(1e-6));
  }

  @Test
  void indicesCountWhereDirectValuesAreTooFew() {
    String uvs =
        "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
            + "ReferenceInformationType: \"Direct\"\n"
            + array("UV", 0, 0, 1, 1)
            + array("UVIndex", 1, 0, 1)
            + "}\n";
    scene.mesh(scene.model("a", ROOT), TRIANGLE + uvs);
    Model model = scene.load(models);
    assertThat(floats(geometry(model).attribute("TEXCOORD_0"))).containsExactly(1, 0, 0, 1, 1, 0);
    assertThat(model.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"10", "100"})
  void aTextArrayThatIsShorterThanItsCountIsWarnedOf(long count) {
    scene.mesh(scene.model("a", ROOT), TRIANGLE.replace("*9", "*" + count));
    Model model = scene.load(models);
    assertThat(ReferencePose.atRest(model.toData()).area()).isEqualTo(0.5);
    assertThat(model.warnings())
        .singleElement()
        .asString()
        .contains("line ", "Vertices claims " + count + " values, but holds 9");
  }

  @Test
  void aBinaryArrayMayBeSingleValues() {
    BinaryFbx file = new BinaryFbx(7400, ByteOrder.LITTLE_ENDIAN, 2048);
    file.singleValues = true;
    assertThat(
            ReferencePose.atRest(models.load(models.write("a.fbx", file.triangles(8))).toData())
                .area())
        .isCloseTo(8, within(1e-6));
  }

  @Test
  void keysThatBelongToNoTakeAreWarnedOf() {
    int layer = scene.add("AnimationLayer", "Walk", "", -1, "");
    scene.animate(layer, scene.shown("a", ROOT), MOVE, "X", linear(0, 0, 1, 1));
    assertThat(scene.load(models).warnings())
        .singleElement()
        .asString()
        .contains("no take", "Walk");
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 0"})
  void aNodeThatStaysVisibleUnderAHiddenOneIsWarnedOf(int inherits, int warnings) {
    int middle = scene.model("middle", scene.model("top", ROOT, number("Visibility", 0)));
    scene.shown("a", middle, choice("Visibility Inheritance", inherits));
    assertThat(scene.load(models).warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("hidden") && warning.contains("\"a\""));
  }

  private static String posed(int model, int x, int y) {
    return "PoseNode: {\nNode: %d\n%s}\n"
        .formatted(model, array("Matrix", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1));
  }
}
