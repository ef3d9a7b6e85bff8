package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.choice;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.properties;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static dev.meshcache.loader.internal.importer.fbx.Places.assertAt;
import static dev.meshcache.loader.internal.importer.fbx.Places.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxTransformsTest {
  private static final String MOVE = "Lcl Translation";
  private static final String TURN = "Lcl Rotation";
  private static final String SCALE = "Lcl Scaling";
  private static final String OWN_AXES = choice("InheritType", 0);
  private static final String COMPENSATED = choice("InheritType", 2);

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();

  @Test
  void allElevenPartsMakeOneNode() {
    int door =
        scene.shown(
            "a",
            ROOT,
            vector(MOVE, 1, 2, 3),
            vector("RotationOffset", 0.5, 0, 0),
            vector("RotationPivot", 0, 1, 0),
            vector("PreRotation", 30, 0, 0),
            vector("PostRotation", 0, 40, 0),
            vector("ScalingOffset", 0, 0, 0.25),
            vector("ScalingPivot", 1, 1, 0),
            vector(SCALE, 1, 2, -1));
    scene.animate(scene.take(), door, TURN, "Z", linear(0, 0, 1, 90));
    Model model = scene.load(models);
    Matrix4d expected =
        new Matrix4d()
            .translate(1.5, 3, 3)
            .rotateX(Math.toRadians(30))
            .rotateZ(Math.toRadians(27))
            .rotateY(Math.toRadians(-40))
            .translate(1, 0, 0.25)
            .scale(1, 2, -1)
            .translate(-1, -1, 0);
    assertThat(ReferencePose.at(model.toData(), 0.3).world("a").equals(expected, 5e-3)).isTrue();
    assertThat(model.nodes()).extracting(Node::name).containsExactly("RootNode", "a");
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0, -1, 0", "0, 0, 0, 1, 0", "1, 1, 0, 1, 0"})
  void theOrderAndThePreRotationCountOnlyWhenActive(
      int active, int forLimits, double x, double y, double z) {
    scene.shown(
        "a",
        ROOT,
        choice("RotationActive", active),
        choice("RotationSpaceForLimitOnly", forLimits),
        choice("RotationOrder", 5),
        vector("PreRotation", 90, 0, 0),
        vector(TURN, 90, 0, 90));
    assertAt(place(scene.load(models), 0, "a", 1, 0, 0), x, y, z);
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 2", "0, 2, 3", "2, 1, 1"})
  void aScaleIsInheritedInThreeWays(int type, double alongX, double alongY) {
    int parent = scene.model("parent", ROOT, vector(SCALE, 2, 3, 1));
    scene.shown(
        "a", parent, choice("InheritType", type), vector(MOVE, 1, 0, 0), vector(TURN, 0, 0, 90));
    assertAt(place(scene.load(models), 0, "a", 1, 1, 0), 2 - alongY, alongX, 0);
  }

  @Test
  void compensationDropsOnlyTheParentsOwnScale() {
    int top = scene.model("top", ROOT, vector(SCALE, 2, 2, 2));
    int middle = scene.model("middle", top, OWN_AXES, vector(SCALE, 3, 3, 3));
    scene.shown("a", middle, COMPENSATED, vector(MOVE, 1, 0, 0));
    Model model = scene.load(models);
    assertAt(place(model, 0, "a", 0, 1, 0), 6, 2, 0);
    assertThat(node(model, "a").parent().name()).isEqualTo("middle");
  }

  @ParameterizedTest
  @ValueSource(doubles = {3, 0, -1})
  void aCompensatedChildKeepsItsSizeWhileItsParentStretches(double last) {
    int parent = scene.shown("parent", ROOT);
    int child =
        scene.model("a", parent, COMPENSATED, vector(MOVE, 1, 0, 0), vector(TURN, 0, 0, 90));
    scene.shown("b", child, COMPENSATED, vector(MOVE, 1, 0, 0));
    scene.animate(scene.take(), parent, SCALE, "X", linear(0, 1, 1, last));
    Model model = scene.load(models);
    for (double time = 0; time <= 1; time += 0.125) {
      double stretch = 1 + time * (last - 1);
      assertAt(place(model, time, "parent", 1, 0, 0), stretch, 0, 0);
      assertAt(place(model, time, "b", 1, 1, 0), stretch - 1, 2, 0);
    }
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aTemplateGivesWhatAnObjectLeavesOut() {
    scene.definitions =
        "ObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\n"
            + properties(COMPENSATED, vector(MOVE, 0, 1, 0))
            + "}\n}\n";
    scene.shown("a", scene.model("parent", ROOT, vector(SCALE, 2, 2, 2)));
    assertAt(place(scene.load(models), 0, "a", 1, 0, 0), 1, 3, 0);
  }

  @Test
  void aGeometricTransformMovesTheMeshAndNotTheChildren() {
    int parent = scene.shown("parent", ROOT, vector("GeometricTranslation", 0, 0, 5));
    scene.shown("leaf", parent, vector(SCALE, 2, 1, 1), vector("GeometricRotation", 0, 0, 90));
    Model model = scene.load(models);
    ReferencePose pose = ReferencePose.atRest(model.toData());
    assertThat(pose.min()).containsExactly(new double[] {-2, 0, 0}, within(1e-6));
    assertThat(pose.max()).containsExactly(new double[] {1, 1, 5}, within(1e-6));
    assertAt(place(model, 0, "parent", 0, 0, 0), 0, 0, 0);
  }

  @Test
  void aStillLeafHoldsItsOffsetMeshItself() {
    scene.shown("a", ROOT, vector(TURN, 0, 0, 90), vector("GeometricTranslation", 1, 0, 0));
    Model model = scene.load(models);
    assertThat(node(model, "a").mesh()).isNotNull();
    assertAt(place(model, 0, "a", 0, 0, 0), 0, 1, 0);
  }

  @Test
  void leftHandedAxesAreMirrored() {
    scene.settings = choice("UpAxis", 2) + choice("FrontAxis", 1);
    scene.shown("a", ROOT);
    assertAt(place(scene.load(models), 0, "a", 1, 2, 3), 1, 3, 2);
  }

  @Test
  void aFarMeshKeepsItsShape() {
    String far =
        array("Vertices", 5e6 + 0.1, 4e7, 0, 5e6 + 0.2, 4e7, 0, 5e6 + 0.1, 4e7 + 0.1, 0)
            + array("PolygonVertexIndex", 0, 1, -3);
    scene.mesh(scene.model("a", ROOT, vector(MOVE, 0.25, 0, 0)), far);
    ReferencePose pose = ReferencePose.atRest(scene.load(models).toData());
    assertThat(pose.area()).isCloseTo(0.005, within(1e-6));
    assertThat(pose.min()).containsExactly(new double[] {5e6 + 0.35, 4e7, 0}, within(1e-4));
  }

  @Test
  void aModelWithoutAParentIsInTheSceneUnlessItIsAViewport() {
    scene.shown("a", -1);
    scene.add("Model", "Producer Top", "Camera", -1, "");
    assertThat(scene.load(models).nodes()).extracting(Node::name).containsExactly("RootNode", "a");
  }
}
