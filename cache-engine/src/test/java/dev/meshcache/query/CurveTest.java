package dev.meshcache.query;

import static dev.meshcache.Animation.Interpolation.CUBICSPLINE;
import static dev.meshcache.Animation.Interpolation.LINEAR;
import static dev.meshcache.Animation.Interpolation.STEP;
import static dev.meshcache.query.Rigs.aboutZ;
import static dev.meshcache.query.Rigs.arm;
import static dev.meshcache.query.Rigs.assertNear;
import static dev.meshcache.query.Rigs.clip;
import static dev.meshcache.query.Rigs.floats;
import static dev.meshcache.query.Rigs.pose;
import static dev.meshcache.query.Rigs.track;
import static dev.meshcache.query.Rigs.trs;
import static dev.meshcache.query.Rigs.weights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.Released;
import dev.meshcache.Transform;
import dev.meshcache.query.Rigs.Track;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a pose makes of one channel's keyframes, and which keyframes a model may have. */
class CurveTest {
  private static Pose sampled(Track track, double seconds) {
    Pose pose = pose(arm(clip(track)));
    pose.sample(0, seconds);
    return pose;
  }

  private static float[] x(double x) {
    return floats(x, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "LINEAR, 1.5, 4",
    "LINEAR, -Infinity, 2",
    "LINEAR, NaN, 2",
    "LINEAR, Infinity, 10",
    "STEP, 2.999, 2",
    "STEP, 3, 10",
    "CUBICSPLINE, 0, 2",
    "CUBICSPLINE, 1.5, 4.46875",
    "CUBICSPLINE, 3, 10"
  })
  void followsItsInterpolationAndHoldsBeyondItsKeys(Interpolation kind, double time, double x) {
    // The spline leaves at 4 a second and arrives at -1.
    float[][] rows =
        kind == CUBICSPLINE
            ? new float[][] {x(99), x(2), x(4), x(-1), x(10), x(99)}
            : new float[][] {x(2), x(10)};

    assertNear(trs(sampled(track(0, "scale", kind, floats(1, 3), rows), time), 0, 7, 10), x(x));
  }

  @ParameterizedTest
  @CsvSource({"0.05, 0.5", "0.1, 5", "0.15, 6", "0.2, 9"})
  void jumpsAtARepeatedTime(double time, double x) {
    float[] times = floats(0, 0.1, 0.1, 0.2, 0.2);
    Track track = track(0, "translation", LINEAR, times, x(0), x(1), x(5), x(7), x(9));

    assertNear(trs(sampled(track, time), 0, 0, 3), x(x));
  }

  @Test
  void staysAmongItsValuesWhenTimesDoNotRise() {
    float[] times = floats(0, 1, Double.NaN, 3, 2, 2.5, 0.5);
    Track track = track(0, "translation", LINEAR, times, x(0), x(1), x(0), x(1), x(0), x(1), x(0));
    Pose pose = pose(arm(clip(track)));
    for (int step = -1; step < 20; step++) {
      pose.sample(0, step / 4.0);
      assertThat(trs(pose, 0, 0, 1)[0]).isBetween(0f, 1f);
    }
  }

  @Test
  void oneKeyHoldsForEverAndNoKeyMovesNothing() {
    Track spline = track(0, "translation", CUBICSPLINE, floats(1), x(9), x(4), x(9));
    Track empty =
        track(0, "translation", STEP, floats(), Attribute.ofFloats("output", 3, floats()));

    assertNear(trs(sampled(spline, 0), 0, 0, 3), x(4));
    assertNear(trs(sampled(spline, 2), 0, 0, 3), x(4));
    assertNear(trs(sampled(empty, 2), 0, 0, 3), x(1));
  }

  @Test
  void turnsAtAConstantSpeedAlongTheShorterArc() {
    for (double degrees : new double[] {0, 0.001, 1, 20, 90, 179.9, 180.1, 350}) {
      Track track = track(0, "rotation", LINEAR, floats(0, 1), aboutZ(30), aboutZ(30 + degrees));
      Pose pose = pose(arm(clip(track)));
      for (double part = 0; part < 1; part += 0.125) {
        pose.sample(0, part);
        assertNear(trs(pose, 0, 3, 7), aboutZ(30 + part * Math.IEEEremainder(degrees, 360)));
      }
    }
  }

  @Test
  void aSplinesRotationIsNormalised() {
    float[] flat = new float[4];
    float[] times = floats(0, 1);
    Track quarter =
        track(0, "rotation", CUBICSPLINE, times, flat, aboutZ(0), flat, flat, aboutZ(90), flat);
    Track throughZero =
        track(
            0,
            "rotation",
            CUBICSPLINE,
            times,
            flat,
            aboutZ(0),
            flat,
            flat,
            floats(0, 0, 0, -1),
            flat);

    assertNear(trs(sampled(quarter, 0.5), 0, 3, 7), aboutZ(45));
    assertNear(trs(sampled(throughZero, 0.5), 0, 3, 7), aboutZ(0));
  }

  @Test
  void readsNormalisedIntegers() {
    ByteBuffer shorts = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    shorts.asShortBuffer().put(new short[] {0, 0, 0, 32767, 0, 0, -32768, 32767});
    Attribute turns = Attribute.of("output", ComponentType.SHORT, 4, true, shorts);
    ByteBuffer bytes = ByteBuffer.wrap(new byte[] {0, (byte) 255, 102, 51});
    Attribute morphs = Attribute.of("output", ComponentType.UNSIGNED_BYTE, 1, true, bytes);

    assertNear(
        trs(sampled(track(0, "rotation", STEP, floats(0, 1), turns), 1), 0, 3, 7), aboutZ(-90));
    assertNear(
        weights(sampled(track(0, "weights", LINEAR, floats(0, 1), morphs), 0.5), 0),
        floats(0.2, 0.6));
  }

  @Test
  void aSplineOfWeightsHasAllItsTangentsBeforeItsValues() {
    float[] all = floats(9, 9, 0, 1, 4, 0, 0, 8, 1, 0, 9, 9);
    for (int components = 1; components <= 4; components++) {
      Attribute output = Attribute.ofFloats("output", components, all);
      Pose pose = sampled(track(0, "weights", CUBICSPLINE, floats(0, 1), output), 0.5);
      assertNear(weights(pose, 0), floats(1, -0.5));
    }
  }

  @Test
  void aStoredChannelPlaysItsFirstValuesOrElseStaysAtRest() {
    float[] times = floats(0, 1);
    Animation misfits =
        clip(
            track(0, "translation", LINEAR, times, x(2), x(4), x(99)),
            track(0, "weights", LINEAR, times, floats(0, 1, 1, 0.5, 99)),
            track(0, "scale", LINEAR, times, x(99)),
            track(0, "rotation", LINEAR, floats(), aboutZ(90)),
            track(1, "weights", LINEAR, times, floats(99, 99, 99)));
    Pose pose = new Pose(Released.model(arm(misfits)));

    pose.sample(0, 0.5);
    assertNear(trs(pose, 0, 0, 10), floats(3, 0, 0, 0, 0, 0, 1, 1, 1, 1));
    assertNear(weights(pose, 0), floats(0.5, 0.75));

    pose.sample(0, 7);
    assertNear(trs(pose, 0, 0, 3), x(4));
    assertNear(weights(pose, 0), floats(1, 0.5));
  }

  @Test
  void weightsWithNothingToDriveLeaveTheNextNodeItsCurve() {
    List<NodeData> nodes = Collections.nCopies(2, NodeData.of("", Transform.IDENTITY, -1));
    Animation both = clip(Rigs.held(1, "translation", x(5)), Rigs.held(0, "weights", floats(9)));
    Pose pose = pose(Rigs.model(nodes, both));

    pose.sample(0, 0);

    assertNear(trs(pose, 1, 0, 3), x(5));
  }

  @Test
  void aStoredMisfitOutlastsTheRenamingOfItsAnimation() {
    Track surplus = track(0, "translation", LINEAR, floats(0), x(2), x(99));
    ModelData stored = Released.model(arm(clip(surplus))).toData();
    Animation old = stored.animations().get(0);
    Animation renamed = new Animation(Metadata.named("run"), old.channels(), old.samplers());
    Pose pose = pose(stored.toBuilder().animations(List.of(renamed)));

    pose.sample(0, 0);

    assertNear(trs(pose, 0, 0, 3), x(2));
    assertThatThrownBy(stored.toBuilder().animations(List.of(clip(surplus)))::build)
        .hasMessageContaining("has 2 values");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | translation | LINEAR      | 3 | 1  | 1 values, but 2 LINEAR keyframes need 2
          0 | scale       | STEP        | 3 | 6  | 6 values, but 2 STEP keyframes need 2
          0 | rotation    | CUBICSPLINE | 4 | 2  | 2 values, but 2 CUBICSPLINE keyframes need 6
          0 | rotation    | LINEAR      | 3 | 2  | values of 3 components, not 4
          0 | weights     | LINEAR      | 1 | 6  | 6 values, but 2 LINEAR keyframes of 2 morph targets need 4
          1 | weights     | LINEAR      | 1 | 3  | 3 values, but 2 LINEAR keyframes need a multiple of 2
          -1| pointer     | CUBICSPLINE | 1 | 8  | 8 values, but 2 CUBICSPLINE keyframes need a multiple of 6
          """)
  void valuesThatDoNotFitTheirKeyframesAreRefused(
      int node, String path, Interpolation kind, int components, int count, String problem) {
    Attribute output = Attribute.ofFloats("output", components, new float[components * count]);
    Track misfit = track(node, path, kind, floats(0, 1), output);

    assertThatThrownBy(arm(clip(), clip(Rigs.held(1, "scale", x(1)), misfit))::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("animation 1 (walk): channel 1 (" + path + "): sampler 1 has " + problem);
  }
}
