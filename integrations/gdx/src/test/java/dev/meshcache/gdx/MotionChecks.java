package dev.meshcache.gdx;

import static dev.meshcache.Animation.Interpolation.CUBICSPLINE;
import static dev.meshcache.Animation.Interpolation.LINEAR;
import static dev.meshcache.Animation.Interpolation.STEP;
import static dev.meshcache.gdx.Made.WHITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.SceneData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import dev.meshcache.loader.testing.ReferencePose;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Skins and animations, as the stock controller plays them. */
final class MotionChecks extends Checks {
  private static final float[] LATE = {0.5f, 1, 1.5f};

  @Check
  void curvesOfEveryKindAreFollowed() {
    float[] moves = {1, 1, 1, 3, 2, 1, 2, 3, 2};
    float[] turns = {0, 0, 0, 1, 0, 0, 0.4f, 0.9165f, 0, -0.9f, 0, -0.4359f};
    float[] eased = new float[27];
    float[] easedTurns = new float[36];
    for (int key = 0; key < 3; key++) {
      System.arraycopy(moves, 3 * key, eased, 9 * key + 3, 3);
      System.arraycopy(turns, 4 * key, easedTurns, 12 * key + 4, 4);
    }
    eased[15] = 8;
    List<Animation> clips =
        List.of(
            Made.clip("", 0, "translation", STEP, LATE, moves),
            Made.clip("", 0, "translation", LINEAR, LATE, moves),
            Made.clip("", 0, "scale", CUBICSPLINE, LATE, eased),
            Made.clip("", 0, "rotation", STEP, LATE, turns),
            Made.clip("", 0, "rotation", LINEAR, LATE, turns),
            Made.clip("", 0, "rotation", CUBICSPLINE, LATE, easedTurns));
    ModelData data =
        Made.model(Made.square(), NodeData.of("", Transform.IDENTITY, 0)).animations(clips).build();
    ModelInstance instance = instance(data);

    for (int clip = 0; clip < clips.size(); clip++) {
      for (int frame = 0; frame <= 60; frame++) {
        play(instance, "animation" + clip, frame / 40f);
        new Drawn(instance)
            .assertMatches(ReferencePose.at(data, clips.get(clip), frame / 40f), 4e-3);
      }
    }
  }

  @Check
  void aCurveThatEndsEarlyHoldsItsLastValue() {
    Animation clip =
        new Animation(
            Metadata.named("clip"),
            List.of(
                new Animation.Channel(Metadata.NONE, 0, 0, "translation", Metadata.NONE),
                new Animation.Channel(Metadata.NONE, 1, 0, "scale", Metadata.NONE)),
            List.of(
                Made.keyframes("translation", LINEAR, new float[] {0, 1}, 0, 0, 0, 5, 0, 0),
                Made.keyframes("scale", LINEAR, new float[] {0, 4}, 1, 1, 1, 2, 2, 2)));
    ModelData data =
        Made.model(Made.square(), NodeData.of("", Transform.IDENTITY, 0))
            .animations(List.of(clip))
            .build();

    new Drawn(play(instance(data), "clip", 3)).assertMatches(ReferencePose.at(data, 3), 1e-5);
  }

  @Check
  void repeatedNamesAreToldApart() {
    float[] second = {0, 1};
    ModelData data =
        Made.model(
                Made.square(),
                NodeData.of("a", Transform.IDENTITY, -1),
                NodeData.of("a", Transform.IDENTITY, 0),
                NodeData.of("a_2", Transform.IDENTITY, -1),
                NodeData.of("", Transform.IDENTITY, -1))
            .animations(
                List.of(
                    Made.clip("go", 0, "translation", LINEAR, second, 0, 0, 0, 0, 9, 0),
                    Made.clip("go", 1, "translation", LINEAR, second, 0, 0, 0, 1, 0, 0)))
            .build();
    ModelInstance instance = instance(data);

    assertThat(instance.nodes).extracting(n -> n.id).containsExactly("a", "a_3", "a_2", "node3");
    assertThat(Studio.shareDrawn(studio.front(play(instance, "go_2", 0.25f)))).isEqualTo(0.75);
  }

  @Check
  void aSkinOfManyJointsDrawsWithTheStockShader() {
    Random random = new Random(1);
    Geometry.Builder sheet = Made.grid(30);
    bind(sheet, 900, 0, (vertex, i) -> random.nextInt(100), 0.4f, 0.3f, 0.2f, 0.1f);
    List<Transform> joints =
        IntStream.range(0, 100)
            .mapToObj(i -> Transform.translation(0.5f, 0, random.nextFloat()))
            .toList();
    ModelData data = skinned(sheet, joints);
    ModelInstance instance = instance(data);

    new Drawn(instance).assertMatches(ReferencePose.atRest(data), 1e-4);
    assertThat(Studio.shareDrawn(studio.front(instance))).isEqualTo(0.5);
  }

  @Check
  void aWideSkinnedMeshTakesFewDrawCalls() {
    Geometry.Builder sheet = Made.grid(260);
    bind(sheet, 260 * 260, 0, (vertex, i) -> vertex / 2600 + i, 0.5f, 0.5f, 0, 0);
    ModelData data =
        skinned(
            sheet,
            IntStream.range(0, 30).mapToObj(i -> Transform.translation(0, 0, i / 9f)).toList());

    Drawn drawn = new Drawn(instance(data));

    drawn.assertMatches(ReferencePose.atRest(data), 1e-4);
    assertThat(drawn.renderables).hasSizeBetween(3, 6);
  }

  @Check
  void theFourHeaviestWeightsAreKept() {
    Geometry.Builder square = Made.square();
    bind(square, 4, 0, (vertex, i) -> i % 2, 0.01f, 0.2f, 0.02f, 0.2f);
    bind(square, 4, 1, (vertex, i) -> i / 2 * 2, 0.03f, 0.04f, 0.2f, 0.2f);
    List<Transform> joints =
        List.of(
            Transform.translation(0, 9, 0), Transform.IDENTITY, Transform.translation(0.5f, 0, 0));

    assertThat(Studio.shareDrawn(picture(skinned(square, joints)))).isEqualTo(0.75);
  }

  @Check
  void aMirroredSkinShowsItsFront() {
    Geometry.Builder square = Made.square();
    bind(square, 4, 0, (vertex, i) -> 0, 1, 0, 0, 0);

    assertThat(picture(skinned(square, List.of(Made.scale(-1, 1, 1, 1))))).containsOnly(WHITE);
  }

  /** The mesh's node is far away, which must not count, and the joints are outside the scene. */
  private static ModelData skinned(Geometry.Builder geometry, List<Transform> joints) {
    List<NodeData> nodes = new ArrayList<>();
    joints.forEach(joint -> nodes.add(NodeData.of("joint", joint, -1)));
    Transform away = Made.scale(-3, 3, 3, 50);
    nodes.add(new NodeData(Metadata.NONE, away, 0, 0, -1, List.of(), List.of(), List.of()));
    List<Integer> all = IntStream.range(0, joints.size()).boxed().toList();
    return Made.model(geometry, nodes.toArray(NodeData[]::new))
        .skins(List.of(new Skin(Metadata.NONE, all, -1, null)))
        .scenes(List.of(new SceneData(Metadata.NONE, List.of(joints.size()))))
        .build();
  }

  private static void bind(
      Geometry.Builder geometry, int vertices, int set, IntBinaryOperator joint, float... each) {
    ByteBuffer joints = ByteBuffer.allocate(4 * vertices);
    float[] weights = new float[4 * vertices];
    for (int i = 0; i < weights.length; i++) {
      joints.put(i, (byte) joint.applyAsInt(i / 4, i % 4));
      weights[i] = each[i % 4];
    }
    geometry.attribute(
        Attribute.of("JOINTS_" + set, ComponentType.UNSIGNED_BYTE, 4, false, joints));
    geometry.attribute(Made.floats("WEIGHTS_" + set, 4, weights));
  }

  static ModelInstance play(ModelInstance instance, String clip, float seconds) {
    AnimationController controller = new AnimationController(instance);
    controller.setAnimation(clip);
    controller.update(seconds);
    return instance;
  }
}
