package dev.meshcache.loader.internal.importer.assimp;

import static dev.meshcache.loader.internal.importer.GeneratedFiles.colladaChain;
import static dev.meshcache.loader.internal.importer.GeneratedFiles.fbxChain;
import static dev.meshcache.loader.internal.importer.ModelFolder.CLOSE;
import static dev.meshcache.loader.internal.importer.ModelFolder.assertNear;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.origin;
import static dev.meshcache.loader.internal.importer.ModelFolder.world;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Camera;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the nodes and cameras of every format that has them. */
class SceneConverterTest {

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void declaredAxesAndUnitsBecomeMetresWithYUp() {
    assertNear(origin(node(models.loadSample("rig.fbx"), "Elbow")), 0, 2, 0);
    assertNear(origin(node(models.loadSample("scene.dae"), "Façade")), 0, 1, 0);
  }

  @Test
  void camerasLookDownMinusZWithAVerticalAngle() {
    Model rig = models.loadSample("rig.fbx");
    Node eye = rig.nodes().stream().filter(node -> node.camera() != null).findFirst().orElseThrow();
    assertThat(eye.camera().yfov()).isCloseTo((float) (2 * Math.atan(0.5)), within(CLOSE));
    assertNear(new Vector3f(0, 0, -1).mulDirection(world(eye)).normalize(), 1, 0, 0);
    Camera plan = node(models.loadSample("scene.dae"), "Eye").camera();
    assertThat(plan.perspective()).isFalse();
    assertThat(List.of(plan.xmag(), plan.ymag(), plan.znear(), plan.zfar()))
        .containsExactly(3f, 1.5f, 0.5f, 4.5f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dae", "fbx"})
  void aDeepChainOfNodesLoads(String format) {
    int depth = 20_000;
    Model model =
        models.load("deep." + format, format.equals("dae") ? colladaChain(depth) : fbxChain(depth));
    int levels = 0;
    for (Node node = node(model, "Façade"); node != null; node = node.parent()) {
      levels++;
    }
    assertThat(levels).isEqualTo(depth + 2);
  }
}
