package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.TRIANGLE;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.array;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.properties;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FbxDeformersTest {
  private static final String MOVE = "Lcl Translation";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();

  @Test
  void aSkinnedMeshStaysWithItsBonesWhenItsNodeIsMoved() {
    int model = scene.model("a", ROOT, vector(MOVE, 9, 0, 0), vector("GeometricScaling", 2, 2, 2));
    int skin = skin(scene.mesh(model, TRIANGLE), "");
    cluster(skin, scene.model("bone", ROOT, vector(MOVE, 0, 3, 0)), bound(-1), 0, 1, 2);
    assertBounds(ReferencePose.atRest(scene.load(models).toData()), 0, 2, 0, 2, 4, 0);
  }

  @Test
  void aClusterWithoutMatricesIsBoundAsTheSceneStands() {
    int skin = skin(scene.mesh(scene.model("a", ROOT, vector(MOVE, 9, 0, 0)), TRIANGLE), "");
    int bone = scene.model("bone", ROOT, vector(MOVE, 0, 3, 0));
    cluster(skin, bone, "", 1);
    scene.animate(scene.take(), bone, MOVE, "X", linear(0, 0, 1, 4));
    assertBounds(ReferencePose.at(scene.load(models).toData(), 1), 9, 0, 0, 14, 1, 0);
  }

  @Test
  void theRootMayBeABone() {
    int skin = skin(scene.mesh(scene.model("a", ROOT, vector(MOVE, 9, 0, 0)), TRIANGLE), "");
    cluster(skin, ROOT, bound(2), 0, 1, 2);
    assertBounds(ReferencePose.atRest(scene.load(models).toData()), 0, 2, 0, 1, 3, 0);
  }

  @Test
  void aBoneWithTwoBindPosesGivesTwoJoints() {
    int skin = skin(scene.mesh(scene.model("a", ROOT), TRIANGLE), "");
    int bone = scene.model("bone", ROOT);
    cluster(skin, bone, bound(0), 0, 1);
    cluster(skin, bone, bound(2), 2);
    Model model = scene.load(models);
    assertBounds(ReferencePose.atRest(model.toData()), 0, 0, 0, 1, 3, 0);
    assertThat(model.skins().get(0).joints()).hasSize(2).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"DualQuaternion, 0, 1", "Blend, 0.5, 1", "Blend, 0, 0", "Linear, 0, 0"})
  void dualQuaternionsAreWarnedOf(String type, double share, int warnings) {
    String body = "SkinningType: \"" + type + "\"\n" + array("BlendWeights", share);
    int skin = skin(scene.mesh(scene.model("Body", ROOT), TRIANGLE), body);
    cluster(skin, scene.model("one", ROOT), bound(0), 0, 1);
    cluster(skin, scene.model("other", ROOT), bound(0), 1, 2);
    assertThat(scene.load(models).warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("dual-quaternion") && warning.contains("Body"));
  }

  @Test
  void aShapeKeepsItsDefaultWeight() {
    shape(channel("DeformPercent: 100\n"), "Up", 2);
    Model model = scene.load(models);
    assertThat(model.meshes().get(0).weights()).containsExactly(1f);
    assertBounds(ReferencePose.atRest(model.toData()), 0, 0, 0, 1, 1, 2);
  }

  @ParameterizedTest
  @CsvSource({"0.125, 2", "0.25, 4", "0.625, 2.5", "1, 1", "1.25, 0"})
  void aChannelLeadsThroughItsInBetweens(double time, double height) {
    int channel = channel(array("FullWeights", 25, 100));
    shape(channel, "Half", 4);
    shape(channel, "Up", 1);
    scene.animate(scene.take(), channel, "DeformPercent", "DeformPercent", linear(0, 0, 2, 200));
    assertBounds(ReferencePose.at(scene.load(models).toData(), time), 0, 0, 0, 1, 1, height);
  }

  @Test
  void blendersFullWeightsAreAVertexGroup() {
    scene.header += "\nCreator: \"Blender (stable FBX IO)\"";
    shape(channel("DeformPercent: 100\n" + array("FullWeights", 25)), "Up", 4);
    assertBounds(ReferencePose.atRest(scene.load(models).toData()), 0, 0, 0, 1, 1, 1);
  }

  @Test
  void inVersion71AShapeLiesWithinItsMesh() {
    scene.header = "FBXVersion: 7100";
    String shape = "Shape: \"Up\" {\n" + array("Indexes", 2) + array("Vertices", 0, 0, 4) + "}\n";
    int mesh = scene.mesh(scene.model("a", ROOT), properties(number("Up", 25)) + TRIANGLE + shape);
    scene.animate(scene.take(), mesh, "Up", "Up", linear(0, 0, 1, 100));
    ModelData model = scene.load(models).toData();
    assertBounds(ReferencePose.atRest(model), 0, 0, 0, 1, 1, 1);
    assertBounds(ReferencePose.at(model, 0.5), 0, 0, 0, 1, 1, 2);
  }

  private int skin(int mesh, String body) {
    return scene.add("Deformer", "", "Skin", mesh, body);
  }

  private void cluster(int skin, int bone, String matrices, Object... vertices) {
    Object[] weights = Arrays.stream(vertices).map(vertex -> 1).toArray();
    String body = array("Indexes", vertices) + array("Weights", weights) + matrices;
    scene.link(bone, scene.add("Deformer", "", "Cluster", skin, body));
  }

  /** Returns the matrices of a mesh that lay so far above its bone. */
  private static String bound(int y) {
    return array("Transform", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1)
        + array("TransformLink", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1);
  }

  private int channel(String body) {
    int mesh = scene.mesh(scene.model("a", ROOT), TRIANGLE);
    int shapes = scene.add("Deformer", "", "BlendShape", mesh, "");
    return scene.add("Deformer", "Up", "BlendShapeChannel", shapes, body);
  }

  private void shape(int channel, String name, int z) {
    scene.add("Geometry", name, "Shape", channel, array("Indexes", 2) + array("Vertices", 0, 0, z));
  }

  private static void assertBounds(ReferencePose pose, double... corners) {
    assertThat(pose.min()).containsExactly(Arrays.copyOf(corners, 3), within(5e-3));
    assertThat(pose.max()).containsExactly(Arrays.copyOfRange(corners, 3, 6), within(5e-3));
  }
}
