package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.ModelFolder.CLOSE;
import static dev.meshcache.loader.internal.importer.ModelFolder.curve;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.vertexAt;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;
import static dev.meshcache.loader.internal.importer.fbx.Places.assertAt;
import static dev.meshcache.loader.internal.importer.fbx.Places.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.ModelFolder;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FbxFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void weightsAddUpToOneHeaviestFirstAndBindPoseMovesNothing() {
    Model model = models.loadSample("rig.fbx");
    Geometry quad = geometry(model);
    Node node = node(model, "Façade");
    int shared = vertexAt(quad, 1, 0, 1);
    assertThat(element(quad.attribute("WEIGHTS_0"), shared))
        .containsExactly(new float[] {0.75f, 0.25f, 0, 0}, within(CLOSE));
    int heaviest = (int) quad.attribute("JOINTS_0").getFloat(shared, 0);
    assertThat(model.nodes().get(node.skin().joints().get(heaviest)).name()).isEqualTo("Elbow");
    for (int vertex = 0; vertex < 4; vertex++) {
      Vector3f skinned = new Vector3f();
      for (int i = 0; i < 4; i++) {
        int joint = (int) quad.attribute("JOINTS_0").getFloat(vertex, i);
        Matrix4f matrix =
            world(model.nodes().get(node.skin().joints().get(joint)))
                .mul(new Matrix4f().set(element(node.skin().inverseBindMatrices(), joint)));
        skinned.fma(
            quad.attribute("WEIGHTS_0").getFloat(vertex, i),
            ModelFolder.position(quad, vertex).mulPosition(matrix));
      }
      assertThat(skinned.distance(ModelFolder.position(quad, vertex).mulPosition(world(node))))
          .isLessThan(CLOSE);
    }
  }

  @Test
  void morphTargetsAreNamedDisplacementsAtRest() {
    Model model = models.loadSample("rig.fbx");
    Geometry quad = geometry(model);
    Attribute smile = quad.morphTargets().get(0).attribute("POSITION");
    assertThat(element(smile, vertexAt(quad, 1, 0, 1))).containsExactly(0, 0.5f, 0);
    assertThat(element(smile, vertexAt(quad, 0, 0, 1))).containsExactly(0, 0, 0);
    assertThat(model.meshes().get(0).weights()).containsExactly(0f, 0f);
    assertThat(model.meshes().get(0).extras()).isEqualTo("{\"targetNames\":[\"Smile\",\"Frown\"]}");
    Animation.Keyframes weights = curve(model, node(model, "Façade"), "weights");
    assertThat(floats(weights.input())).containsExactly(0, 2);
    assertThat(floats(weights.output())).containsExactly(0, 0.25f, 1, 0.25f);
  }

  @Test
  void aJointIsOneNodeWhoseKeysIncludeItsPreRotation() {
    Model model = models.loadSample("rig.fbx");
    assertThat(node(model, "Elbow").parent().name()).isEqualTo("Shoulder");
    Animation.Keyframes turn = curve(model, node(model, "Elbow"), "rotation");
    float half = (float) Math.sqrt(0.5);
    assertThat(floats(turn.input())).containsExactly(0, 2);
    assertThat(floats(turn.output()))
        .containsExactly(new float[] {0, 0, half, half, 0, 0, 1, 0}, within(CLOSE));
  }

  @Test
  void aDoorTurnsAboutItsPivot() {
    Model model = models.loadSample("rig.fbx");
    assertAt(place(model, 2, "Door", 1, 0, 0), 12, 0, 0);
    assertAt(place(model, 2, "Door", 2, 0, 0), 12, 0, -2);
  }
}
