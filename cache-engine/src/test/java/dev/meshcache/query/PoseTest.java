package dev.meshcache.query;

import static dev.meshcache.Animation.Interpolation.LINEAR;
import static dev.meshcache.query.Rigs.aboutZ;
import static dev.meshcache.query.Rigs.arm;
import static dev.meshcache.query.Rigs.assertNear;
import static dev.meshcache.query.Rigs.clip;
import static dev.meshcache.query.Rigs.floats;
import static dev.meshcache.query.Rigs.held;
import static dev.meshcache.query.Rigs.model;
import static dev.meshcache.query.Rigs.pose;
import static dev.meshcache.query.Rigs.position;
import static dev.meshcache.query.Rigs.track;
import static dev.meshcache.query.Rigs.trs;
import static dev.meshcache.query.Rigs.weights;
import static dev.meshcache.query.Rigs.world;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.DecodedMemory;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.NodeData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import dev.meshcache.testing.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PoseTest {
  private static final Animation TURN =
      clip(held(1, "rotation", aboutZ(90)), held(0, "weights", floats(1, 0)));
  private static final Animation REACH = clip(held(0, "translation", floats(3, 0, 0)));

  @Test
  void startsAtRestAndKeepsNothingOfTheClipBefore() {
    Pose pose = pose(arm(TURN, REACH));
    assertNear(position(pose, 0), floats(1, 2, 0));

    pose.sample(0, 0);
    assertNear(position(pose, 0), floats(0, 3, 0));
    assertNear(weights(pose, 0), floats(1, 0));

    pose.sample(1, 0);
    assertNear(position(pose, 0), floats(3, 2, 0));
    assertNear(weights(pose, 0), floats(0.25, 0.5));
  }

  @Test
  void posesOfOneModelAreIndependent() {
    Model model = arm(TURN, REACH).build().toModel();
    Pose turned = new Pose(model);
    Pose reaching = new Pose(model);

    turned.sample(0, 0);
    reaching.sample(1, 0);

    assertNear(position(turned, 0), floats(0, 3, 0));
    assertNear(position(new Pose(model), 0), floats(1, 2, 0));
  }

  @Test
  void aBlendTakesRestForWhatOneClipLeavesOut() {
    Pose pose = pose(arm(TURN, REACH));
    for (float weight : floats(-1, 0, 0.25, 0.5, 1, 2)) {
      double part = Math.max(0, Math.min(weight, 1));
      double angle = Math.PI / 2 * (1 - part);
      double length = 1 + 2 * part;
      pose.sample(0, 0);
      world(pose, 0);

      pose.blend(1, 0, weight);

      assertNear(
          position(pose, 0), floats(length * Math.cos(angle), 2 + length * Math.sin(angle), 0));
      assertNear(weights(pose, 0), floats(1 - 0.75 * part, 0.5 * part));
    }
  }

  @Test
  void samplingOneNodeLeavesTheOthers() {
    Pose pose = pose(arm(TURN, REACH));
    pose.sample(0, 0);
    world(pose, 0);

    pose.sampleNode(1, 0, 0);
    assertNear(position(pose, 0), floats(0, 5, 0));
    assertNear(weights(pose, 0), floats(0.25, 0.5));

    pose.sample(1, 0);
    pose.sampleNode(0, 0, 1);
    assertNear(position(pose, 0), floats(0, 5, 0));
    assertNear(weights(pose, 0), floats(0.25, 0.5));
  }

  @Test
  void channelsThatDriveNoNodeCountOnlyForTheDuration() {
    float[] far = floats(7, 7, 7);
    Animation odd =
        clip(
            track(-1, "pointer", LINEAR, floats(0, 5), far, far),
            held(-1, "translation", far),
            held(0, "colour", far),
            held(1, "weights", far));
    Pose pose = pose(arm(odd, clip()));

    pose.sample(0, 1);

    assertNear(position(pose, 0), floats(1, 2, 0));
    assertThat(weights(pose, 1)).isEmpty();
    assertThat(pose.duration(0)).isEqualTo(5);
    assertThat(pose.duration(1)).isZero();
  }

  @Test
  void aNodesDefaultWeightsComeBeforeItsMeshs() {
    NodeData own =
        new NodeData(
            Metadata.NONE, Transform.IDENTITY, 0, -1, -1, List.of(), List.of(0.75f), List.of());
    Pose pose = pose(model(List.of(own, NodeData.of("", Transform.IDENTITY, 0))));

    assertNear(weights(pose, 0), floats(0.75, 0));
    assertNear(weights(pose, 1), floats(0.25, 0.5));
  }

  @Test
  void aMatrixKeepsItsShearUntilItIsAnimatedItself() {
    float[] sheared = floats(1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1);
    List<NodeData> nodes =
        List.of(
            NodeData.of("", Transform.ofMatrix(sheared), -1),
            NodeData.of("", Transform.IDENTITY, -1, 0));
    Pose pose = pose(model(nodes, clip(held(1, "translation", floats(0, 0, 2))), REACH));

    pose.sample(0, 0);
    pose.blend(0, 0, 0.3f);
    sheared[14] = 2;
    assertNear(world(pose, 0), sheared);

    pose.sample(1, 0);
    assertNear(position(pose, 0), floats(3, 0, 0));
  }

  @Test
  void aMatrixSplitsIntoPartsThatGiveItBack() {
    Random random = new Random(1);
    List<NodeData> nodes = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      float[] rotation = i % 5 == 0 ? aboutZ(i * 18) : floats(random.doubles(4, -1, 1).toArray());
      Quaternions.normalize(rotation, 0);
      float[] scale = floats(random.ints(3, -1, 3).mapToDouble(n -> n / 2.0).toArray());
      float[] matrix = new float[16];
      Transform.of(floats(i, 2, 3), rotation, scale).copyMatrixTo(matrix, 0);
      nodes.add(NodeData.of("", Transform.ofMatrix(matrix), -1));
    }
    Pose pose = pose(model(nodes));

    for (int i = 0; i < nodes.size(); i++) {
      float[] joined = new float[16];
      Transform.of(trs(pose, i, 0, 3), trs(pose, i, 3, 7), trs(pose, i, 7, 10))
          .copyMatrixTo(joined, 0);
      assertNear(joined, world(pose, i));
    }
  }

  @Test
  void aJointsMatrixIsItsWorldTransformAfterItsInverseBindMatrix() {
    float[] inverseBinds = new float[32];
    Transform.translation(0, -2, 0).copyMatrixTo(inverseBinds, 0);
    Transform.translation(-1, -2, 0).copyMatrixTo(inverseBinds, 16);
    Skin bound =
        new Skin(Metadata.NONE, List.of(1, 0), -1, Attribute.ofFloats("m", 16, inverseBinds));
    Skin unbound = new Skin(Metadata.NONE, List.of(0), -1, null);
    Model model = arm(TURN).skins(List.of(bound, unbound)).build().toModel();
    Pose pose = new Pose(model);
    float[] matrices = new float[49];

    pose.sample(0, 0);
    pose.jointMatrices(model.skins().get(0), matrices, 1);
    pose.jointMatrices(model.skins().get(1), matrices, 33);

    float[] aboutTheArm = floats(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 2, 2, 0, 1);
    assertNear(Arrays.copyOfRange(matrices, 1, 17), aboutTheArm);
    assertNear(Arrays.copyOfRange(matrices, 17, 33), aboutTheArm);
    assertNear(Arrays.copyOfRange(matrices, 33, 49), world(pose, 0));
  }

  @Test
  @Tag("slow")
  void aDeepChainMovesBelowItsAnimatedNodeAndAPoseHoldsOnlyThatPart() {
    int depth = 20_000;
    List<NodeData> chain = new ArrayList<>(List.of(NodeData.of("tip", Transform.IDENTITY, -1)));
    for (int i = 1; i < depth; i++) {
      chain.add(NodeData.of("", Transform.translation(1, 0, 0), -1, i - 1));
    }
    Pose whole = pose(model(chain, clip(held(depth - 1, "translation", floats(0, 5, 0)))));
    Model model = model(chain, clip(held(1, "translation", floats(0, 5, 0)))).build().toModel();
    Pose tip = new Pose(model);

    whole.sample(0, 0);
    tip.sample(0, 0);

    assertNear(position(whole, 0), floats(depth - 2, 5, 0));
    assertNear(position(tip, 0), floats(depth - 2, 5, 0));
    assertThat(Heap.allocatedBy(() -> new Pose(model).sample(0, 0))).isLessThan(1000);
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void samplingAndReadingAllocateNothing(Compression compression) {
    float[] times = new float[500];
    float[][] rows = new float[times.length][];
    for (int key = 0; key < times.length; key++) {
      times[key] = key;
      rows[key] = aboutZ(key);
    }
    Skin skin = new Skin(Metadata.NONE, List.of(0), -1, Attribute.ofFloats("m", 16, new float[16]));
    Model model =
        arm(TURN, clip(track(1, "rotation", LINEAR, times, rows)))
            .skins(List.of(skin))
            .compression(compression)
            .build()
            .toModel();
    Pose pose = new Pose(model);
    float[] target = new float[16];
    Runnable frame =
        () -> {
          pose.sample(0, pose.duration(1));
          pose.blend(1, 44.5, 0.5f);
          pose.sampleNode(1, 44.5, 1);
          pose.localTrs(0, target, 0);
          pose.worldTransform(0, target, 0);
          pose.morphWeights(0, target, 0);
          pose.jointMatrices(model.skins().get(0), target, 0);
        };
    frame.run();

    assertThat(Heap.allocatedBy(frame)).isZero();
    assertNear(trs(pose, 1, 3, 7), aboutZ(44.5));
  }

  @Test
  @Tag("slow")
  void compressedCurvesGiveTheSamePosesWhileOtherThreadsDropThem() throws Exception {
    Rigs.Track[] tracks = new Rigs.Track[6];
    for (int i = 0; i < tracks.length; i++) {
      // Large curves have records of their own, and small ones share.
      float[] times = new float[i < 4 ? 3000 + i : 40];
      float[][] rows = new float[times.length][];
      for (int key = 0; key < times.length; key++) {
        times[key] = 100f * key / times.length;
        rows[key] = i % 3 == 0 ? aboutZ(key + i) : floats(key % 7, i, 1);
      }
      String path = List.of("rotation", "translation", "scale").get(i % 3);
      tracks[i] = track(i / 3, path, LINEAR, times, rows);
    }
    Model plain = arm(clip(tracks)).build().toModel();
    Model small = arm(clip(tracks)).compression(Compression.ALL).build().toModel();
    Callable<Long> player =
        () -> {
          Pose expected = new Pose(plain);
          Pose actual = new Pose(small);
          long decoded = 0;
          for (int frame = 0; frame < 200; frame++) {
            expected.sample(0, frame * 0.49);
            actual.sample(0, frame * 0.49);
            assertThat(world(actual, 0)).isEqualTo(world(expected, 0));
            decoded += DecodedMemory.bytes();
            if (frame % 3 == 0) {
              DecodedMemory.clear();
            }
          }
          return decoded;
        };
    long bound = DecodedMemory.maxBytes();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      DecodedMemory.clear();
      DecodedMemory.setMaxBytes(64 << 10);
      for (Future<Long> decoded : threads.invokeAll(Collections.nCopies(4, player))) {
        assertThat(decoded.get()).isPositive();
      }
    } finally {
      threads.shutdown();
      DecodedMemory.setMaxBytes(bound);
    }
  }

  @Test
  void badArgumentsChangeNothing() {
    Skin skin = new Skin(Metadata.NONE, List.of(1, 0), -1, null);
    Model model = arm(TURN).skins(List.of(skin)).build().toModel();
    Pose pose = new Pose(model);
    pose.sample(0, 0);
    float[] target = new float[20];

    List.<ThrowingCallable>of(
            () -> pose.sample(1, 0),
            () -> pose.blend(-1, 0, 0),
            () -> pose.sampleNode(0, 0, 2),
            () -> pose.worldTransform(2, target, 0),
            () -> pose.worldTransform(0, target, 5),
            () -> pose.localTrs(0, target, 11),
            () -> pose.morphWeights(0, target, 19),
            () -> pose.jointMatrices(model.skins().get(0), target, 0))
        .forEach(call -> assertThatThrownBy(call).isInstanceOf(IndexOutOfBoundsException.class));
    assertThatThrownBy(() -> pose.blend(0, 0, Float.NaN))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> pose.jointMatrices(skin, new float[32], 0))
        .hasMessageContaining("not one of");

    assertThat(target).containsOnly(0);
    assertNear(position(pose, 0), floats(0, 3, 0));
  }
}
