package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.choice;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.properties;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.property;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.vector;
import static dev.meshcache.loader.internal.importer.fbx.Places.assertAt;
import static dev.meshcache.loader.internal.importer.fbx.Places.place;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxLayersTest {
  private static final String MOVE = "Lcl Translation";
  private static final String TURN = "Lcl Rotation";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  private final FbxScene scene = new FbxScene();
  private final int stack = scene.stack();
  private final int base = scene.layer(stack);

  @ParameterizedTest
  @CsvSource({"0, 100, 3", "0, 25, 1.5", "1, 100, 2", "2, 25, 1.25"})
  void aLayerAddsReplacesOrFadesIn(int mode, double percent, double x) {
    int model = scene.shown("a", ROOT);
    int layer = scene.layer(stack, choice("BlendMode", mode), number("Weight", percent));
    scene.animate(base, model, MOVE, "X", linear(0, 0, 1, 1));
    scene.animate(layer, model, MOVE, "X", linear(0, 0, 1, 2));
    assertAt(place(scene.load(models), 1, "a", 0, 0, 0), x, 0, 0);
  }

  @Test
  void aWeightMayHaveKeys() {
    int model = scene.shown("a", ROOT, vector(MOVE, 1, 0, 0));
    int layer = scene.layer(stack);
    scene.animate(layer, model, MOVE, "X", linear(0, 0, 1, 1));
    scene.animate(layer, layer, "Weight", "Weight", linear(0, 0, 1, 100));
    assertAt(place(scene.load(models), 0.5, "a", 0, 0, 0), 1.25, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"Mute, 5", "Solo, 3"})
  void silencedLayersDoNotCount(String flag, double x) {
    int model = scene.shown("a", ROOT);
    scene.animate(base, model, MOVE, "X", linear(0, 0, 1, 1));
    scene.animate(scene.layer(stack, choice(flag, 1)), model, MOVE, "X", linear(0, 0, 1, 2));
    scene.animate(scene.layer(stack), model, MOVE, "X", linear(0, 0, 1, 4));
    assertAt(place(scene.load(models), 1, "a", 0, 0, 0), x, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0, 1", "1, 0, 1, 0"})
  void rotationsAddUpAsTurnsOrAsAngles(int byChannel, double x, double y, double z) {
    int model = scene.shown("a", ROOT);
    int layer = scene.layer(stack, choice("RotationAccumulationMode", byChannel));
    scene.animate(base, model, TURN, "X", linear(0, 0, 1, 90));
    scene.animate(layer, model, TURN, "Z", linear(0, 0, 1, 90));
    assertAt(place(scene.load(models), 1, "a", 1, 0, 0), x, y, z);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void turnsAddUpInEveryOrder(int order) {
    int model = scene.shown("a", ROOT, choice("RotationOrder", order), vector(TURN, 20, 130, -50));
    scene.animate(scene.layer(stack, number("Weight", 50)), model, TURN, "Y", linear(0, 0, 1, 80));
    Model loaded = scene.load(models);
    Matrix4d expected =
        ReferencePose.atRest(loaded.toData()).world("a").rotateY(Math.toRadians(40));
    assertThat(ReferencePose.at(loaded.toData(), 1).world("a").equals(expected, 1e-4)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"0, 6", "1, 5"})
  void scalesMultiplyOrAdd(int additive, double x) {
    int model = scene.shown("a", ROOT);
    int layer = scene.layer(stack, choice("ScaleAccumulationMode", additive));
    scene.animate(base, model, "Lcl Scaling", "X", linear(0, 1, 1, 2));
    scene.animate(layer, model, "Lcl Scaling", "X", linear(0, 1, 1, 3));
    assertAt(place(scene.load(models), 1, "a", 1, 1, 0), x, 1, 0);
  }

  @Test
  void anAxisWithoutKeysKeepsItsValueBesideAPivot() {
    int model = scene.shown("a", ROOT, vector(MOVE, 0, 2, 3), vector("RotationPivot", 1, 0, 0));
    int values = scene.add("AnimationCurveNode", "", "", base, properties(number("d|Z", 4)));
    scene.link(values, model, MOVE);
    scene.key(values, "X", linear(0, 0, 1, 1));
    assertAt(place(scene.load(models), 1, "a", 0, 0, 0), 1, 2, 4);
  }

  @Test
  void aMutedAxisKeepsItsValue() {
    int model = scene.shown("a", ROOT, property(MOVE, MOVE, "A+M2", 0, 2, 0));
    scene.key(scene.animate(base, model, MOVE, "X", linear(0, 0, 1, 1)), "Y", linear(0, 0, 1, 9));
    assertAt(place(scene.load(models), 1, "a", 0, 0, 0), 1, 2, 0);
  }

  @Test
  void aPropertyFollowsTheOneThatItIsConnectedTo() {
    int leader = scene.model("leader", ROOT);
    scene.drive(leader, MOVE, scene.shown("a", ROOT), MOVE);
    scene.animate(base, leader, MOVE, "X", linear(0, 0, 1, 1));
    assertAt(place(scene.load(models), 1, "a", 0, 0, 0), 1, 0, 0);
  }
}
