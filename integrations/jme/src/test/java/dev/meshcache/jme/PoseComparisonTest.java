package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Model;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.query.Pose;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plays real models with {@link Pose}, and with the engine's own glTF loader and composer. That
 * loader reads no step or spline curves and no meshopt, so those files are not here.
 */
@Tag("slow")
class PoseComparisonTest {
  private static final float AT_KEYS = 1e-4f;

  /** The engine turns along the chord, where glTF follows the arc at a constant speed. */
  private static final float BETWEEN_KEYS = 2e-2f;

  @TempDir Path store;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "game/characters/Knight.glb",
        "game/characters/Mage.glb",
        "textured/Fox.glb",
        "textured/CesiumMan.glb",
        "reported/blender-rig.glb",
        "gltf/assimp/simple_skin/simple_skin.gltf",
        "gltf/assimp/SimpleMorph/SimpleMorph.gltf",
        "gltf/assimp/AnimatedMorphSphere/AnimatedMorphSphere.gltf"
      })
  void everyClipAgrees(String name) {
    Model model;
    try (ModelCache cache = ModelCache.builder(store).assetRoot(Corpus.root()).open()) {
      model = cache.loadModel(Corpus.root().resolve(name));
    }
    AssetManager assets = Spatials.assets();
    assets.registerLocator(Corpus.root().toString(), FileLocator.class);
    Spatial theirs = assets.loadModel(name);
    Pose pose = new Pose(model);
    assertThat(model.animations()).isNotEmpty();
    for (int clip = 0; clip < model.animations().size(); clip++) {
      Animation animation = model.animations().get(clip);
      String clipName = animation.name().isEmpty() ? "anim_" + clip : animation.name();
      Animation.Channel first = animation.channels().get(0);
      Attribute times =
          animation.samplers().stream()
              .map(Animation.Keyframes::input)
              .max(Comparator.comparingInt(Attribute::count))
              .orElseThrow();
      for (int key = 0; key + 1 < times.count(); key += 1 + times.count() / 6) {
        float start = times.getFloat(key, 0);
        for (float time : new float[] {start, 0.7f * start + 0.3f * times.getFloat(key + 1, 0)}) {
          pose.sample(clip, time);
          Spatials.pose(theirs, clipName, time);
          String what = clipName + " at " + time;
          if (first.path().equals("weights")) {
            assertSameWeights(what, pose, first.node(), theirs);
          } else {
            assertThat(jointError(model, pose, theirs))
                .as(what)
                .isLessThan(time == start ? AT_KEYS : BETWEEN_KEYS);
          }
        }
      }
    }
  }

  private static void assertSameWeights(String what, Pose pose, int node, Spatial theirs) {
    float[] weights = new float[16];
    int count = pose.morphWeights(node, weights, 0);
    assertThat(Arrays.copyOf(weights, count))
        .as(what)
        .isNotEmpty()
        .containsExactly(Spatials.geometries(theirs).get(0).getMorphState(), within(AT_KEYS));
  }

  /** Returns how far apart any joint takes a point near the mesh, as a share of its size. */
  private static float jointError(Model model, Pose pose, Spatial theirs) {
    Geometry body =
        Spatials.geometries(theirs).stream()
            .filter(geometry -> geometry.getMesh().isAnimated())
            .max(Comparator.comparingInt(Geometry::getVertexCount))
            .orElseThrow();
    Matrix4f[] expected =
        Spatials.control(theirs, SkinningControl.class).getArmature().computeSkinningMatrices();
    float[] actual = new float[16 * expected.length];
    pose.jointMatrices(model.skins().get(0), actual, 0);
    float size = (float) Math.cbrt(Math.max(body.getModelBound().getVolume(), 1));
    float worst = 0;
    for (int joint = 0; joint < expected.length; joint++) {
      Matrix4f ours = new Matrix4f(Arrays.copyOfRange(actual, 16 * joint, 16 * joint + 16));
      for (Vector3f axis :
          List.of(Vector3f.ZERO, Vector3f.UNIT_X, Vector3f.UNIT_Y, Vector3f.UNIT_Z)) {
        Vector3f point = axis.mult(size);
        Vector3f right = body.localToWorld(expected[joint].mult(point), null);
        worst = Math.max(worst, ours.mult(point).distance(right));
      }
    }
    return worst / size;
  }
}
