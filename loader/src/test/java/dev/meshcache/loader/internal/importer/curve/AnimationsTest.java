package dev.meshcache.loader.internal.importer.curve;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.testing.Playback;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnimationsTest {
  private final MemorySource source = new MemorySource(new byte[0]);
  private Animations animations = new Animations(source, new ParserBudget(source));
  private int evaluations;

  @Test
  void straightLinesKeepTheFilesKeysAndNoOthers() {
    Keyframes keys = only(slide(t -> t < 1 ? t : 1 + 1.001 * (t - 1), times(0, 3, 0.5, 1, 2)));
    assertThat(floats(keys.input())).containsExactly(0, 1, 3);
    assertThat(keys.interpolation()).isEqualTo(Interpolation.LINEAR);
  }

  @Test
  void whatOnlyStepsIsAStepCurveThatLastsTheWholeClip() {
    KeyTimes times = times(10, 12.5);
    times.addJump(11);
    times.addJump(12);
    Keyframes keys = only(slide(Math::floor, times));
    assertThat(keys.interpolation()).isEqualTo(Interpolation.STEP);
    assertThat(floats(keys.input())).containsExactly(0, 1, 2, 2.5f);
    assertThat(floats(keys.output())).containsExactly(10, 0, 0, 11, 0, 0, 12, 0, 0, 12, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJumpInASlopeStaysSharp(boolean announced) {
    KeyTimes times = times(0, 1);
    if (announced) {
      times.addJump(0.1);
    }
    Keyframes keys = only(slide(t -> t < 0.1 ? t : t + 5, times));
    assertThat(keys.input().count()).isEqualTo(4);
    double near = announced ? 0 : 2e-6;
    assertThat(Playback.valueAt(keys, "", 0.1 - 1e-7 - near)[0]).isCloseTo(0.1, within(1e-4));
    assertThat(Playback.valueAt(keys, "", 0.1 + near)[0]).isCloseTo(5.1, within(1e-4));
  }

  @Test
  void curvesOfEveryShapeStayWithinTheErrorWithFewKeys() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      double[] r = random.doubles(4).toArray();
      boolean weighted = round % 2 == 0;
      DoubleUnaryOperator curve =
          t ->
              Cubic.bezier(
                  0, r[0] * 2 - 1, r[1] * 2, 1, weighted ? Cubic.parameterAt(r[2], r[3], t) : t);
      animations = new Animations(source, new ParserBudget(source));
      Keyframes keys = only(slide(curve, times(0, 1)));
      assertThat(keys.input().count()).isLessThan(70);
      double worst = 0;
      for (double t = 0; t <= 1; t += 0.001) {
        double off = Playback.valueAt(keys, "", t)[0] - curve.applyAsDouble(t);
        worst = Math.max(worst, Math.abs(off));
      }
      assertThat(worst).as(Arrays.toString(r)).isLessThan(1e-3);
    }
  }

  @Test
  void aLongWalkKeepsItsSway() {
    KeyTimes frames = times(0, 100);
    for (int frame = 0; frame < 3000; frame++) {
      frames.add(frame / 30.0);
    }
    DoubleUnaryOperator walk = t -> t + 0.02 * Math.sin(6 * t);
    Keyframes keys = only(slide(walk, frames));
    for (double t = 0; t < 100; t += 0.37) {
      assertThat(Playback.valueAt(keys, "", t)[0]).isCloseTo(walk.applyAsDouble(t), within(1e-3));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {170, 180, 360, 720, 1080, 3600, 36000})
  void noRevolutionIsMissed(int degrees) {
    Keyframes keys = turn(t -> new Quaterniond().rotateY(Math.toRadians(degrees * t)));
    assertThat(keys.input().count()).isLessThanOrEqualTo(degrees < 180 ? 2 : 2 + degrees / 60);
  }

  @Test
  void eulerAnglesThatTurnTogetherAreFollowed() {
    Keyframes keys = turn(t -> new Quaterniond().rotateXYZ(3 * t, 7 * t * t, -2 * t));
    assertThat(keys.input().count()).isLessThan(100);
  }

  @Test
  void aPropertyAtRestHasAKeyOnlyIfAnotherClipMovesIt() {
    slide(t -> t, times(0, 1));
    Animations.Clip idle = animations.clip("idle", 0, 2);
    idle.transform(0, Transform.IDENTITY, 1, idle.keyTimes(), (t, trs) -> place(0, trs));
    idle.weights(0, List.of(0f, 1f), idle.keyTimes(), (t, weights) -> Arrays.fill(weights, 1));
    Animation built = animations.build().get(1);
    assertThat(built.channels())
        .extracting(Animation.Channel::path)
        .containsExactly("translation", "weights");
    assertThat(floats(built.samplers().get(0).input())).containsExactly(0, 2);
    assertThat(floats(built.samplers().get(1).output())).containsExactly(1, 1);
  }

  @Test
  void keysCloserThanFloatsCanTellStillRise() {
    KeyTimes times = times(0, 2000);
    for (int i = 0; i < 10; i++) {
      times.addJump(1000 + i * 1e-6);
    }
    DoubleUnaryOperator stairs =
        t -> t / 1000 + Math.max(0, Math.min(10, Math.ceil((t - 1000) * 1e6)));
    float[] input = floats(only(slide(stairs, times)).input());
    assertThat(input).hasSizeGreaterThan(10).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void aStraightSpanCostsThreeEvaluations() {
    KeyTimes times = times(0, 10_000);
    for (int i = 30_000; i >= 0; i--) {
      times.add(i % 10_000);
    }
    assertThat(only(slide(t -> Math.abs(t % 2 - 1), times)).input().count()).isEqualTo(10_001);
    assertThat(evaluations).isEqualTo(30_001);
  }

  @Test
  void endlessDetailAndInfinityAreRefused() {
    ParserBudget nearlySpent = new ParserBudget(source);
    nearlySpent.spend(2.0 * source.limits().maxDecodedBytes() - (1 << 20));
    animations = new Animations(source, nearlySpent);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> slide(t -> 1 / t, times(0, 1)))
        .withMessageContaining("not a finite number");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> slide(t -> Math.sin(1e9 * t), times(0, 1000)))
        .withMessageContaining("maxDecodedBytes");
  }

  @Test
  @Tag("slow")
  void endlessDetailIsRefusedUnderTheDefaultLimitsToo() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> slide(t -> (t * 1e9) % 1, times(0, 1000)))
        .withMessageContaining("needs more than 8388608 keys");
  }

  /** Returns the keys of a turn of one second, having checked them against it. */
  private Keyframes turn(DoubleFunction<Quaterniond> rotation) {
    Animations.Clip clip = animations.clip("", 0, 1);
    clip.transform(
        0,
        Transform.IDENTITY,
        1,
        clip.keyTimes(),
        (t, trs) -> Trs.setRotation(rotation.apply(t), place(0, trs)));
    Keyframes keys = only(animations.build().get(0));
    for (double t = 0; t <= 1; t += 0.00097) {
      double[] q = Playback.valueAt(keys, "rotation", t);
      double cosine = new Quaterniond(q[0], q[1], q[2], q[3]).normalize().dot(rotation.apply(t));
      assertThat(Math.toDegrees(2 * Math.acos(Math.min(1, Math.abs(cosine))))).isLessThan(0.1);
    }
    float[] q = floats(keys.output());
    for (int i = 4; i < q.length; i += 4) {
      Quaterniond key = new Quaterniond(q[i], q[i + 1], q[i + 2], q[i + 3]);
      assertThat(key.lengthSquared()).isCloseTo(1, within(1e-6));
      assertThat(key.dot(new Quaterniond(q[i - 4], q[i - 3], q[i - 2], q[i - 1]))).isPositive();
    }
    return keys;
  }

  private KeyTimes times(double start, double end, double... keys) {
    KeyTimes times = animations.clip("", start, end).keyTimes();
    Arrays.stream(keys).forEach(times::add);
    return times;
  }

  private Animation slide(DoubleUnaryOperator x, KeyTimes times) {
    Motion motion =
        (t, trs) -> {
          evaluations++;
          place(x.applyAsDouble(t), trs);
        };
    animations
        .clip("", times.start(), times.end())
        .transform(0, Transform.IDENTITY, 1, times, motion);
    return animations.build().get(0);
  }

  private static double[] place(double x, double[] trs) {
    System.arraycopy(new double[] {x, 0, 0, 0, 0, 0, 1, 1, 1, 1}, 0, trs, 0, Trs.SIZE);
    return trs;
  }

  private static Keyframes only(Animation animation) {
    assertThat(animation.samplers()).hasSize(1);
    return animation.samplers().get(0);
  }
}
