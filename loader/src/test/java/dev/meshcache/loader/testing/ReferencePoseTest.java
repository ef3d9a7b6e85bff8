package dev.meshcache.loader.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checker judges the importers, so it is held to values worked out on paper. */
class ReferencePoseTest {
  private static final Geometry TRIANGLE =
      Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).build();

  @Test
  void playsEachInterpolation() {
    assertThat(Playback.valueAt(curve(Interpolation.STEP, 1, 3, 7), "weights", 1.9)).contains(3);
    assertThat(Playback.valueAt(curve(Interpolation.STEP, 1, 3, 7), "weights", 2)).contains(7);
    assertThat(Playback.valueAt(curve(Interpolation.LINEAR, 1, 3, 7), "weights", 0.5)).contains(4);
    // The cube of the time, whose slope at 2 is 12.
    Keyframes cube = curve(Interpolation.CUBICSPLINE, 1, 9, 0, 0, 12, 8, 9);
    assertThat(Playback.valueAt(cube, "weights", 0.5)).containsExactly(0.125);
    Keyframes turn = curve(Interpolation.LINEAR, 4, 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    assertThat(Playback.valueAt(turn, "rotation", 0.5))
        .containsExactly(new double[] {0, 0, 0.258819, 0.965926}, within(1e-6));
  }

  @Test
  void morphsBeforeItSkinsAndIgnoresTheSkinnedNodesPlace() {
    Geometry geometry =
        TRIANGLE.toBuilder()
            .attribute(
                Attribute.of(
                    "JOINTS_0", ComponentType.UNSIGNED_BYTE, 4, false, ByteBuffer.allocate(12)))
            .attribute(
                Attribute.ofFloats(
                    "WEIGHTS_0", 4, new float[] {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}))
            .morphTargets(List.of(new MorphTarget(TRIANGLE.attributes())))
            .build();
    Attribute bind = Attribute.ofFloats("bind", 16, new Matrix4f().scale(2).get(new float[16]));
    Transform away = Transform.translation(9, 9, 9);
    ModelData model =
        ModelData.builder()
            .meshes(
                List.of(
                    new MeshData(
                        Metadata.NONE, List.of(new PrimitiveData(geometry, -1)), List.of(0.5f))))
            .nodes(
                List.of(
                    new NodeData(Metadata.NONE, away, 0, 0, -1, List.of(), List.of(), List.of()),
                    NodeData.of("joint", Transform.translation(0, 0, 5), -1)))
            .skins(List.of(new Skin(Metadata.NONE, List.of(1), -1, bind)))
            .animations(clip("weights", curve(Interpolation.LINEAR, 1, 0, 2)))
            .build();
    assertThat(ReferencePose.atRest(model).max()).containsExactly(3, 3, 5);
    assertThat(ReferencePose.at(model, 1).max()).containsExactly(4, 4, 5);
    assertThat(ReferencePose.at(model, 1).area()).isEqualTo(8);
  }

  @Test
  void namesWhatDiffersFromTheAnswers(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("poses.json"),
        """
        {"a": {"rest": {"triangles": 1, "area": 0.5, "min": [0,0,0], "max": [1,1,0]},
          "starts": [0, 4], "poses": [{"time": 5, "area": 0.5, "min": [1,0,0], "max": [2,1,0]}]}}
        """);
    ExpectedPoses answers = ExpectedPoses.read(folder);
    Keyframes slide = curve(Interpolation.LINEAR, 3, 0, 0, 0, 2, 0, 0);
    ModelData moving =
        ModelData.of(TRIANGLE).toBuilder().animations(clip("translation", slide)).build();
    assertThat(answers.differences("a", moving)).isEmpty();
    assertThat(answers.differences("a", ModelData.of(TRIANGLE, TRIANGLE)))
        .contains(
            "at rest: 2 triangles, not 1",
            "at rest: an area of 1.0000, not 0.5",
            "at 5.0 s of a clip from 0 s: min is [0.0000,0.0000,0.0000], not [1,0,0]");
  }

  private static Keyframes curve(Interpolation interpolation, int components, float... values) {
    return new Keyframes(
        Metadata.NONE,
        Attribute.ofFloats("input", 1, new float[] {0, 2}),
        Attribute.ofFloats("output", components, values),
        interpolation);
  }

  private static List<Animation> clip(String path, Keyframes curve) {
    Animation.Channel channel = new Animation.Channel(Metadata.NONE, 0, 0, path, Metadata.NONE);
    return List.of(new Animation(Metadata.NONE, List.of(channel), List.of(curve)));
  }
}
