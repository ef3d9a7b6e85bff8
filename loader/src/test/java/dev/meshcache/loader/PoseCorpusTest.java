package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.Node;
import dev.meshcache.Skin;
import dev.meshcache.loader.testing.ReferencePose;
import dev.meshcache.query.Pose;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds {@link Pose} against the reference player, on what each importer makes of real files. */
@Tag("slow")
class PoseCorpusTest {
  private static final double TOLERANCE = 2e-5;

  @TempDir Path store;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyClipAgreesWithTheReference(boolean shrunk) {
    List<Path> files = new ArrayList<>(Corpus.files("game", "Knight.glb"));
    files.addAll(Corpus.files("gltf", "(Interp|Fox|CesiumMan|simple_skin|.*Morph).*\\.gl(b|tf)"));
    files.addAll(Corpus.files("compressed/meshopt", "(Knight|MorphSphere).glb"));
    files.addAll(Corpus.files("reported", "blender-rig.*|dae-clips.dae"));
    files.addAll(Corpus.files("fbx", "maya_(anim|blend|keyframe|game_sausage|transform).*\\.fbx"));
    ImportOptions options =
        ImportOptions.DEFAULT
            .withImages(false)
            .withQuantize(shrunk)
            .withCompression(shrunk ? Compression.ALL : Compression.NONE);
    Random random = new Random(1);
    int clips = 0;
    try (ModelCache cache =
        ModelCache.builder(store).assetRoot(Corpus.root()).importOptions(options).open()) {
      for (Path file : files) {
        Model model = cache.loadModel(file);
        ModelData data = model.toData();
        Pose pose = new Pose(model);
        int count = model.animations().size();
        for (int clip = 0; clip < count; clip++, clips++) {
          for (int i = 0; i < Math.max(1, 12 / count); i++) {
            float time = pose.duration(clip) * (random.nextFloat() * 1.2f - 0.1f);
            pose.sample(clip, time);
            ReferencePose expected = ReferencePose.at(data, data.animations().get(clip), time);
            compare(file + ", clip " + clip + " at " + time, model, pose, expected);
          }
        }
      }
    }
    assertThat(clips).isGreaterThan(180);
  }

  private static void compare(String what, Model model, Pose pose, ReferencePose expected) {
    float[] values = new float[1 << 12];
    for (Node node : model.nodes()) {
      pose.worldTransform(node.index(), values, 0);
      Matrix4d world = expected.world(node.index());
      assertThat(error(values, 0, world) / largest(world))
          .as("%s: %s", what, node)
          .isLessThan(TOLERANCE);
      for (int i = pose.morphWeights(node.index(), values, 0) - 1; i >= 0; i--) {
        double[] weights = expected.weights(node.index());
        assertThat((double) values[i])
            .as("%s: %s", what, node)
            .isCloseTo(i < weights.length ? weights[i] : 0, within(TOLERANCE));
      }
    }
    for (Skin skin : model.skins()) {
      pose.jointMatrices(skin, values, 0);
      List<Matrix4d> joints = expected.joints(skin);
      for (int i = 0; i < joints.size(); i++) {
        // The joint's own translation mostly cancels here, but its rounding stays.
        double size = largest(joints.get(i)) + largest(expected.world(skin.joints().get(i)));
        assertThat(error(values, 16 * i, joints.get(i)) / size)
            .as("%s: joint %d", what, i)
            .isLessThan(TOLERANCE);
      }
    }
  }

  private static double largest(Matrix4d matrix) {
    return error(new float[16], 0, matrix);
  }

  private static double error(float[] actual, int offset, Matrix4d matrix) {
    double[] expected = matrix.get(new double[16]);
    double error = 0;
    for (int i = 0; i < expected.length; i++) {
      error = Math.max(error, Math.abs(actual[offset + i] - expected[i]));
    }
    return error;
  }
}
