package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.fbx.FbxScene.CUBIC;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.ROOT;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.STEP;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.curve;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.linear;
import static dev.meshcache.loader.internal.importer.fbx.FbxScene.span;
import static dev.meshcache.loader.internal.importer.fbx.Places.assertAt;
import static dev.meshcache.loader.internal.importer.fbx.Places.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxCurvesTest {
  private static final int AUTO = CUBIC | 0x100;
  private static final int TCB = CUBIC | 0x200;
  private static final int USER = CUBIC | 0x400;
  private static final int CLAMP = 0x1000;
  private static final int TIME_INDEPENDENT = 0x2000;
  private static final int PROGRESSIVE = 0x4000;
  private static final int WEIGHTED = 0x300_0000;
  private static final float[] NO_DATA = new float[4];

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void aStepHoldsUntilTheNextKey() {
    assertValues(slide(curve(STEP, NO_DATA, 0, 0, 1, 1, 2, 3)), 0.99, 0, 1, 1, 1.99, 1, 2, 3);
  }

  @Test
  void aStepToTheNextKeyIsTakenAtOnce() {
    Model model = slide(curve(STEP | 0x100, NO_DATA, 0, 0, 1, 1, 2, 3));
    assertValues(model, 0, 0, 0.01, 1, 1, 1, 1.01, 3);
  }

  @Test
  void aStepToTheNextKeyLeavesItsOwnFrameAloneLateInALongTake() {
    Model model = slide(curve(STEP | 0x100, NO_DATA, 0, 1, 9000, 1, 9001, 3));
    assertValues(model, 9000, 1, 9000.02, 3);
  }

  @Test
  void aTakeTooLongForFloatsIsWarnedOf() {
    assertThat(slide(linear(0, 0, 1e6, 1)).warnings())
        .singleElement()
        .asString()
        .contains("so long");
  }

  @Test
  void statedSlopesShapeTheSpan() {
    // Hermite's curve with the slopes 4 and 0.
    Model model = slide(curve(USER, new float[] {4, 0, 0, 0}, 0, 0, 1, 1));
    assertValues(model, 0.25, 0.71875, 0.5, 1, 0.75, 1.03125);
  }

  @Test
  void weightsStretchTheHandles() {
    // Flat handles over 0.9 and 0.1 of the span: the middle of the Bezier curve is at 0.8.
    float weights = Float.intBitsToFloat(1000 << 16 | 9000);
    assertValues(
        slide(curve(USER | WEIGHTED, new float[] {0, 0, weights, 0}, 0, 0, 1, 1)), 0.8, 0.5);
  }

  @Test
  void autoSlopesFollowFromTheNeighbours() {
    double[] keys = {0, 0, 1, 1, 3, 1};
    // The first span has the slope 1 at its start, and its middle is 0.5 + (1 - end slope) / 8.
    assertValues(slide(curve(AUTO, NO_DATA, keys)), 0.5, 0.5 + (1 - 0.5) / 8);
    assertValues(
        slide(curve(AUTO | TIME_INDEPENDENT, NO_DATA, keys)), 0.5, 0.5 + (1 - 1 / 3.0) / 8);
    assertValues(slide(curve(AUTO | CLAMP, NO_DATA, keys)), 0.5, 0.625, 2, 1);
    assertValues(slide(curve(AUTO | PROGRESSIVE, NO_DATA, keys)), 0.25, 0.15625, 2, 1);
    // A bias of -100 takes the slope of the chord before the key.
    assertValues(slide(curve(AUTO, new float[] {-100, 100, 0, 0}, keys)), 0.5, 0.5, 2, 1.25);
  }

  @Test
  void tensionContinuityAndBiasEachCount() {
    double[] keys = {0, 0, 1, 1, 2, 0};
    assertValues(slide(curve(TCB, new float[] {1, 0, 0, 0}, keys)), 0.25, 0.15625);
    // The slopes of the first span are 2 and 1, and then 0 and 1.
    assertValues(slide(curve(TCB, new float[] {0, -1, 0, 0}, keys)), 0.5, 0.625);
    assertValues(slide(curve(TCB, new float[] {0, 0, 1, 0}, keys)), 0.5, 0.375);
  }

  @ParameterizedTest
  @CsvSource({
    "C, -1, 0, 1, 1",
    "K, -1, -1.75, 1.25, 3.25",
    "R, -1, 0.25, 0.25, 0.25",
    "R, 1, 0, 0.25, 1",
    "M, -1, 0.25, 0.75, 0.75",
    "M, 2, 0.25, 0.75, 1",
    "A, -1, -1.75, 1.25, 3.25",
    "A, 1, -1, 1.25, 2"
  })
  void aCurveIsExtrapolatedThroughItsTake(
      String type, int repeats, double early, double late, double later) {
    String way = "-Extrapolation: {\nType: " + type + "\nRepetition: " + repeats + "\n}\n";
    Model model = slide(linear(2, 0, 3, 1) + "Pre" + way + "Post" + way, span(0, 6));
    assertValues(model, 0.25, early, 2.5, 0.5, 3.25, late, 5.25, later);
  }

  @Test
  void anEndlessRepeatIsRefused() {
    String curve = linear(0, 0, 1e-7, 1) + "Post-Extrapolation: {\nType: R\n}\n";
    assertThatThrownBy(() -> slide(curve, span(0, 1e6))).hasMessageContaining("maxObjects");
  }

  @Test
  void aClipStartsWithItsTake() {
    assertValues(slide(linear(2, 0, 4, 1), span(2, 4)), 0, 0, 1, 0.5);
    assertValues(slide(linear(-2, 0, 0, 1), span(-3, 0)), 1, 0, 2, 0.5);
    assertValues(slide(linear(2, 0, 4, 1)), 0, 0, 1, 0.5);
  }

  @Test
  void aTakeThatStartsBetweenTheFirstFramesKeepsWhatComesBefore() {
    String curve = linear(1 / 24.0, 1, 1, 24) + "Pre-Extrapolation: {\nType: K\n}\n";
    assertValues(slide(curve, span(1 / 24.0, 1)), 1 / 30.0, 0.8);
    assertValues(slide(curve, span(1 / 30.0, 1)), 0, 0.8);
  }

  @Test
  void keysOutsideTheOnlyTakeAreWarnedOf() {
    Model model = slide(linear(0, 0, 1, 1, 2, 5), span(0, 1));
    assertThat(place(model, 2, "a", 0, 0, 0).x).isEqualTo(1);
    assertThat(model.warnings()).singleElement().asString().contains("after its end");
  }

  @Test
  void keysThatGoBackInTimeAreWarnedOf() {
    Model model = slide(linear(0, 0, 2, 2, 1, 9, 3, 3));
    assertThat(place(model, 1, "a", 0, 0, 0).x).isCloseTo(1, within(1e-3));
    assertThat(model.warnings()).singleElement().asString().contains("go back in time");
  }

  @Test
  void aStraightRunOfKeysNeedsOnlyItsEnds() {
    double[] keys = IntStream.range(0, 2000).mapToDouble(i -> (i >> 1) / 30.0).toArray();
    assertThat(slide(linear(keys)).animations().get(0).samplers().get(0).input().count())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {270, 360, 1440, 5760})
  void aTurnBetweenTwoKeysGoesAllTheWay(int degrees) {
    FbxScene scene = new FbxScene();
    scene.animate(
        scene.take(), scene.shown("a", ROOT), "Lcl Rotation", "Z", linear(0, 0, 1, degrees));
    Model model = scene.load(models);
    for (double time = 0; time < 1; time += 0.07) {
      double angle = Math.toRadians(degrees * time);
      assertAt(place(model, time, "a", 1, 0, 0), Math.cos(angle), Math.sin(angle), 0);
    }
  }

  @Test
  void newerFilesCountTimeInLongerTicks() {
    FbxScene scene = new FbxScene();
    scene.header = "FBXHeaderVersion: 1004\nFBXVersion: 7700\nOtherFlags: {\nTCDefinition: 0\n}";
    double second = 141_120_000.0 / FbxScene.SECOND;
    scene.animate(
        scene.take(), scene.shown("a", ROOT), "Lcl Translation", "X", linear(0, 0, second, 1));
    assertValues(scene.load(models), 0.5, 0.5);
  }

  private static Model slide(String curve, String... take) {
    FbxScene scene = new FbxScene();
    scene.animate(scene.take(take), scene.shown("a", ROOT), "Lcl Translation", "X", curve);
    return scene.load(models);
  }

  /** Takes seconds and values in turn. */
  private static void assertValues(Model model, double... expected) {
    for (int i = 0; i < expected.length; i += 2) {
      assertAt(place(model, expected[i], "a", 0, 0, 0), expected[i + 1], 0, 0);
    }
    assertThat(model.warnings()).isEmpty();
  }
}
