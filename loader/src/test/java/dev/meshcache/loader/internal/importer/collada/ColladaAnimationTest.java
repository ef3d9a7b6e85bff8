package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.collada.Dae.animation;
import static dev.meshcache.loader.internal.importer.collada.Dae.assertCorners;
import static dev.meshcache.loader.internal.importer.collada.Dae.clip;
import static dev.meshcache.loader.internal.importer.collada.Dae.file;
import static dev.meshcache.loader.internal.importer.collada.Dae.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColladaAnimationTest {
  private static final String PLACE = "<translate sid='t'>0 0 0</translate>";
  private static final String MATRIX = "<matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  /** Each curve goes from 0 to 4 in two seconds. */
  @ParameterizedTest
  @CsvSource({
    "STEP,     ,           ,          1.99, 0",
    "STEP,     ,           ,          2,    4",
    "BEZIER,   0 0 1.3333 4, 0.6667 0 2 4, 0.5, 0.625",
    "BEZIER,   0 0 2 4,    2 0 2 4,   1.75, 2",
    "BEZIER,   0 4,        0 4,       0.5,  0.625",
    "HERMITE,  0 12,       0 0,       1,    0.5",
    "HERMITE,  0 0 0 0,    6 0 0 0,   1.75, 2",
    "CARDINAL, 0 0 2 12,   2 0 0 0,   1,    0.5"
  })
  void aCurveKeepsItsShape(String kind, String in, String out, double time, double x) {
    String[] lists = in == null ? new String[] {"0 4", kind} : new String[] {"0 4", kind, in, out};
    ModelData model = load(animation("a", "n/t.X", "0 2", lists), node(PLACE));
    assertThat(ReferencePose.at(model, time).min()[0]).isCloseTo(x, within(0.002));
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void eachKeyHasItsOwnInterpolation() {
    ModelData model =
        load(animation("a", "n/t.X", "0 1 2", "0 4 8", "LINEAR STEP LINEAR"), node(PLACE));
    assertThat(
            List.of(0.5, 1.999, 2.0).stream().map(time -> ReferencePose.at(model, time).min()[0]))
        .containsExactly(2.0, 4.0, 8.0);
  }

  /** The curve goes from 2 at one second to 6 at two, and the clip from -1 to 4. */
  @ParameterizedTest
  @CsvSource({
    "CONSTANT, 2, 6, 6",
    "GRADIENT, -1, 7, 11",
    "CYCLE, 3, 3, 3",
    "CYCLE_RELATIVE, -1, 7, 11",
    "OSCILLATE, 5, 5, 3"
  })
  void aCurveGoesOnBeyondItsKeys(String behavior, double before, double after, double later) {
    String curve =
        animation("a", "n/t.X", "1 2", "2 6")
            .replace(
                "<sampler", "<sampler pre_behavior='%s' post_behavior='%1$s'".formatted(behavior));
    ModelData model = load(curve + clip("all", -1, 4, "a"), node(PLACE));
    assertThat(
            Stream.of(0.25, 2.25, 3.25)
                .mapToDouble(t -> ReferencePose.at(model, t + 1).min()[0])
                .toArray())
        .containsExactly(new double[] {before, after, later}, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({
    "n/t,           0 0 0 2 4 6,     1 2 3 2 2 3 1 3 3",
    "n/t(1),        0 4,             0 2 0 1 2 0 0 3 0",
    "n/m(3)(1),     0 4,             0 2 0 1 2 0 0 3 0",
    "n/m(1)(3),     0 4,             0 2 0 1 2 0 0 3 0",
    "n/m(11),       0 4,             0 0 2 1 0 2 0 1 2",
    "top/inner/t.Z, 0 4,             0 0 2 1 0 2 0 1 2",
    "n/r.ANGLE,     0 900,           0 0 0 0 1 0 -1 0 0",
    "n/r,           0 0 1 0 0 0 1 180, 0 0 0 0 1 0 -1 0 0",
    "n/s.x.X,       -3 -1,           0 0 0 -2 0 0 0 1 0",
    "n/m, 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 2 1 0 0 0 0 0 1 0 0 0 0 1,"
        + " 1 0 0 1.707 0.707 0 0.293 0.707 0"
  })
  void everyFormOfTargetIsFollowed(String target, String values, String halfway) {
    String steps =
        PLACE + MATRIX + "<rotate sid='r'>0 0 1 0</rotate><scale sid='s.x'>1 1 1</scale>";
    String nodes =
        "<node id='top'>" + node(steps).replace("id='n'", "id='n' sid='inner'") + "</node>";
    ModelData model = load(animation("a", target, "0 2", values), nodes);
    assertCorners(ReferencePose.at(model, 1), halfway);
    assertThat(model.warnings()).isEmpty();
  }

  /** The node at rest is neither mirrored nor turned. */
  @ParameterizedTest
  @CsvSource({
    "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1, 0 -2 0 0 2 0 0 0 0 0 2 0 0 0 0 1, 0 0 0 0 1 0 -1 0 0",
    "0 -2 0 0 2 0 0 0 0 0 2 0 0 0 0 1, 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1, 0 0 0 0 1 0 -1 0 0",
    "-0.6 -0.8 0 0 -0.8 0.6 0 0 0 0 1 0 0 0 0 1, 0.6 -0.8 0 0 -0.8 -0.6 0 0 0 0 1 0 0 0 0 1,"
        + " 0 0 0 0 -1 0 -1 0 0"
  })
  void matricesThatVanishOrMirrorDoNotSpin(String from, String to, String halfway) {
    String curve = animation("a", "n/m", "0 2", from + " " + to);
    assertCorners(ReferencePose.at(load(curve, node(MATRIX)), 1), halfway);
  }

  @Test
  void aTangentThatIsNoNumberGivesAStraightLine() {
    String curve = animation("a", "n/t.X", "0 2", "0 4", "BEZIER", "0 0 1 -1.#IND", "1 0 2 4");
    ModelData model = load(curve, node(PLACE));
    assertThat(ReferencePose.at(model, 0.5).min()[0]).isEqualTo(1);
    assertThat(model.warnings()).singleElement().asString().contains("without tangents");
  }

  @Test
  void endlessCyclesAreRefusedBeforeTheyAreCounted() {
    String curve =
        animation("a", "n/t.X", "0 1e-13", "0 4")
            .replace("<sampler", "<sampler post_behavior='CYCLE'");
    assertThatThrownBy(() -> load(curve + clip("all", 0, 10, "a"), node(PLACE)))
        .hasMessageContaining("cycles of one curve");
  }

  @Test
  void anActionMayHaveAnAnimationForEachNode() {
    StringBuilder actions = new StringBuilder();
    for (String id : List.of("walk-n", "walk-o", "run-n", "run-o")) {
      String node = id.substring(id.length() - 1);
      String second = "<channel source='#%s-curve' target='%s/t.Y'/>".formatted(id, node);
      actions.append(
          animation(id, node + "/t.X", "0 2", "0 4")
              .replace("</animation>", second + "</animation>"));
    }
    ModelData model = load(actions.toString(), "<node id='o'>" + PLACE + node(PLACE) + "</node>");
    assertThat(model.animations()).extracting(Animation::name).containsExactly("walk-n", "run-n");
    assertThat(ReferencePose.at(model, model.animations().get(1), 1).min())
        .containsExactly(4, 4, 0);
  }

  @Test
  void aTurnBelowAStretchKeepsItsShear() {
    String steps = "<scale>3 1 1</scale><rotate sid='r'>0 0 1 0</rotate>";
    ModelData model = load(animation("a", "n/r.ANGLE", "0 2", "0 90"), node(steps));
    assertCorners(ReferencePose.at(model, 1), "0 0 0 2.121 0.707 0 -2.121 0.707 0");
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void aTurnAboutAPivotFollowsItsArc() {
    String steps =
        "<translate>1 0 0</translate><rotate sid='r'>0 0 1 0</rotate><translate>-1 0 0</translate>";
    ModelData model = load(animation("a", "n/r.ANGLE", "0 2", "0 180"), node(steps));
    assertCorners(ReferencePose.at(model, 1), "1 -1 0 1 0 0 0 -1 0");
    assertThat(model.nodes()).hasSize(2);
  }

  @Test
  void everyInstanceOfANodeMoves() {
    String library = "<library_nodes>" + node(PLACE) + "</library_nodes>";
    String twice = "<node><instance_node url='#n'/></node>".repeat(2);
    ModelData model = load(library + animation("a", "n/t.X", "0 2", "0 4"), twice);
    assertCorners(ReferencePose.at(model, 1), "2 0 0 3 0 0 2 1 0 2 0 0 3 0 0 2 1 0");
  }

  @Test
  void clipsCutTheirPartsFromASharedCurve() {
    String clips = clip("walk", 0, 1, "a") + clip("run", 2.5, 4, "a");
    ModelData model = load(animation("a", "n/t.X", "0 2 4", "0 2 10") + clips, node(PLACE));
    assertThat(model.animations()).extracting(Animation::name).containsExactly("walk", "run");
    Keyframes run = model.animations().get(1).samplers().get(0);
    assertThat(floats(run.input())).containsExactly(0, 1.5f);
    assertThat(floats(run.output())).containsExactly(4, 0, 0, 10, 0, 0);
  }

  @Test
  void animationsPlayTogetherUnlessTheyDriveTheSameNumber() {
    String first = animation("a", "n/t.X", "0 2", "0 4");
    ModelData together = load(first + animation("b", "n/t.Y", "0 4", "0 4"), node(PLACE));
    assertThat(together.animations()).hasSize(1);
    assertThat(ReferencePose.at(together, 1).min()).containsExactly(2, 1, 0);
    ModelData apart = load(first + animation("b", "n/t.X", "0 4", "0 4"), node(PLACE));
    assertThat(apart.animations()).extracting(Animation::name).containsExactly("a", "b");
  }

  @ParameterizedTest
  @CsvSource({
    "n/t.X,     0 2, 0 4,   BSPLINE, BSPLINE curves",
    "n/t.X,     0 2, 0 4,   BEZIER,  without tangents",
    "n/t.X,     2 0, 0 4,   LINEAR,  not in order",
    "n/t.X,     0 2, 0 NaN, LINEAR,  not a finite number",
    "n/gone.X,  0 2, 0 4,   LINEAR,  no such target",
    "n/visible, 0 2, 0 1,   STEP,    glTF cannot move that",
    "n/m(1),    0 2, 0 1,   LINEAR,  animated shear"
  })
  void whatCannotBeKeptIsNamed(
      String target, String times, String values, String kind, String said) {
    String steps = PLACE + MATRIX + "<extra><visibility sid='visible'>1</visibility></extra>";
    assertThat(load(animation("a", target, times, values, kind), node(steps)).warnings())
        .singleElement()
        .asString()
        .contains(said);
  }

  private static ModelData load(String libraries, String nodes) {
    models.newFolder();
    return models.load("a.dae", file(libraries, nodes)).toData();
  }
}
