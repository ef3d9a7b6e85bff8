package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.collada.Dae.SHOWN;
import static dev.meshcache.loader.internal.importer.collada.Dae.animation;
import static dev.meshcache.loader.internal.importer.collada.Dae.assertCorners;
import static dev.meshcache.loader.internal.importer.collada.Dae.file;
import static dev.meshcache.loader.internal.importer.collada.Dae.geometry;
import static dev.meshcache.loader.internal.importer.collada.Dae.input;
import static dev.meshcache.loader.internal.importer.collada.Dae.node;
import static dev.meshcache.loader.internal.importer.collada.Dae.primitive;
import static dev.meshcache.loader.internal.importer.collada.Dae.source;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.testing.ReferencePose;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColladaMeshTest {
  private static final String SQUARES = "0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 1 3 0 3 3 0 3 1 0 2 5 2";
  private static final String JOINT =
      "<node id='%s' sid='bone'><translate sid='t'>0 0 %s</translate></node>";
  private static final String SKINNED = "<node><instance_controller url='#skin'/></node>";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @CsvSource({
    "polygons,  <ph><p>0 1 2 3</p><h>4 5 6 7</h></ph>,               8,  12",
    "polygons,  <p>4 7 6 5</p><ph><p>0 1 2 3</p><h>4 7 6 5</h></ph>, 10, 16",
    "polylist,  <vcount>4 3</vcount><p>0 1 2 3 4 7 6</p>,            3,  18",
    "tristrips, <p>0 1 3 2</p><p>4 7 5</p>,                          3,  18",
    "trifans,   <p>0&#32;1&#x0D;&#x0a;2&#x9;3</p>,                   2,  16",
    "trifans,   <p>0 1 2 3</p>,                                      2,  16",
    "triangles, <p>0 1 <!-- a note --> 2&#13;<![CDATA[0 2 3]]></p>,  2,  16"
  })
  void everyKindOfFaceFacesForward(String tag, String content, int triangles, double area) {
    Model model =
        models.load("a.dae", file(geometry("g", SQUARES, primitive(tag, content)), node("")));
    assertThat(ReferencePose.atRest(model.toData()).area()).isEqualTo(area);
    assertThat(ModelFolder.areas(ModelFolder.geometry(model)))
        .hasSize(triangles)
        .allMatch(a -> a.z > 0);
  }

  @Test
  void aBentPolygonGivesTwoTrianglesFewerThanItsCorners() {
    String bent = geometry("g", SQUARES, primitive("polygons", "<p>0 1 2 8 3</p>"));
    assertThat(ReferencePose.atRest(load(bent, node(""))).triangles()).isEqualTo(3);
  }

  @Test
  void anAccessorSkipsItsOffsetAndItsUnnamedParameters() {
    String padded =
        geometry("g", "9 0 9 0 0 1 9 0 0 0 9 1 0", primitive("triangles", "<p>0 1 2</p>"))
            .replace(
                "count='4' stride='3'><param name='X' type='float'/>",
                "offset='1' stride='4'><param name='X' type='float'/><param/>");
    assertCorners(ReferencePose.atRest(load(padded, node(""))), "0 0 0 1 0 0 0 1 0");
  }

  @Test
  void aParameterIsAsWideAsItsType() {
    String mixed =
        geometry("g", "9 9 0 0 0 9 9 1 0 0 9 9 0 1 0", primitive("triangles", "<p>0 1 2</p>"))
            .replaceFirst(
                "count='5' stride='3'>.*</accessor>",
                "stride='5'><param type='float2'/><param name='P' type='float3'/></accessor>");
    assertCorners(ReferencePose.atRest(load(mixed, node(""))), "0 0 0 1 0 0 0 1 0");
  }

  @ParameterizedTest
  @CsvSource({"Blender 2.79.0, 2", "Maya, 1"})
  void aMorphThatNothingShowsHasWeightOnlyInBlendersFiles(String tool, double x) {
    String libraries =
        "<asset><contributor><authoring_tool>%s</authoring_tool></contributor></asset>"
                .formatted(tool)
            + geometry("wide", "0 0 0 3 0 0 0 1 0", primitive("triangles", "<p>0 1 2</p>"))
            + "<library_controllers><controller id='morph'><morph source='#g'>"
            + (source("shapes", 1, "wide") + source("w", 1, "0.5"))
            + ("<targets>" + input("MORPH_TARGET", "shapes") + input("MORPH_WEIGHT", "w"))
            + "</targets></morph></controller></library_controllers>";
    ModelData model = load(libraries + animation("a", "w(0)", "0 1", "0 1"), node(""));
    assertThat(ReferencePose.atRest(model).max()[0]).isEqualTo(x);
    assertThat(ReferencePose.at(model, 0.5).max()[0]).isEqualTo(x);
    assertThat(model.meshes().get(0).weights()).hasSize(1);
  }

  @Test
  void anElementWithEndlessAttributesIsRefused() {
    String many = IntStream.range(0, 300).mapToObj(i -> " a" + i + "=''").collect(joining());
    assertThatThrownBy(() -> load("", "<node" + many + "/>" + node("")))
        .hasMessageContaining("<node> has more than 256 attributes");
  }

  @Test
  void primitivesMayTakeAnAttributeFromDifferentSources() {
    String faces =
        source("red", 3, "1 0 0")
            + source("blue", 4, "0 0 1 0.5")
            + primitive(
                "triangles", "<input semantic='COLOR' source='#red' offset='1'/><p>0 0 1 0 2 0</p>")
            + primitive(
                "lines", "<input semantic='COLOR' source='#blue' offset='1'/><p>0 0 1 0</p>");
    List<PrimitiveData> primitives =
        load(geometry("g", SQUARES, faces), node("")).meshes().get(0).primitives();
    assertThat(floats(primitives.get(0).geometry().attribute("COLOR_0"))).startsWith(1, 0, 0, 1);
    assertThat(floats(primitives.get(1).geometry().attribute("COLOR_0"))).startsWith(0, 0, 1, 0.5f);
  }

  @Test
  void whatIsFarFromTheOriginKeepsItsDetail() {
    String far = "4500000.1 7000000.1 0 4500000.3 7000000.1 0 4500000.1 7000000.3 0";
    String back = "<translate>-4500000.1 -7000000.1 0</translate>";
    ModelData model = load(geometry("g", far, primitive("triangles", "<p>0 1 2</p>")), node(back));
    assertCorners(ReferencePose.atRest(model), "0 0 0 0.2 0 0 0 0.2 0");
    assertThat(model.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "<asset><unit meter='2'/><up_axis> X_UP </up_axis></asset>, , 0 0 0 0 2 0 -2 0 0",
    "<asset><up_axis>Z_UP</up_axis></asset>, , 0 0 0 1 0 0 0 0 -1",
    ", <lookat>5 0 0 0 0 0 0 1 0</lookat>, 5 0 0 5 0 -1 5 1 0",
    ", <skew>45 0 1 0 1 0 0</skew>, 0 0 0 1 0 0 1 1 0",
    ", <asset><unit meter='2'/></asset><translate>1 0 0</translate>, 2 0 0 3 0 0 2 1 0"
  })
  void unitsAxesAndTransformsPlaceAMesh(String asset, String transform, String corners) {
    ModelData model = load(Objects.toString(asset, ""), node(Objects.toString(transform, "")));
    assertCorners(ReferencePose.atRest(model), corners);
  }

  @Test
  void aSkinStartsFromItsBindShapeAndLeavesJointMinusOneThere() {
    String nodes =
        JOINT.formatted("j", 1) + SKINNED.replace("<node>", "<node><scale>5 5 5</scale>");
    ModelData model = load(skin("g") + animation("a", "j/t.Z", "0 1", "1 3"), nodes);
    assertCorners(ReferencePose.atRest(model), "10 0 0 12 0 0 10 2 0");
    assertCorners(ReferencePose.at(model, 1), "10 0 2 12 0 1 10 2 0");
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void eachInstanceOfASkinFindsItsOwnSkeleton() {
    String second = SKINNED.replace("/>", "><skeleton>#k</skeleton></instance_controller>");
    ModelData model =
        load(skin("g"), JOINT.formatted("j", 1) + JOINT.formatted("k", 5) + SKINNED + second);
    assertCorners(ReferencePose.atRest(model), "10 0 0 12 0 0 10 2 0 10 0 4 12 0 2 10 2 0");
    assertThat(model.meshes()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"2.79.0, 10", "2.93.1, 17", "4.2.0, 17"})
  void laterBlendersGiveTheBindShapeBelowTheArmature(String version, double x) {
    String tool =
        "<asset><contributor><authoring_tool>Blender %s</authoring_tool></contributor></asset>";
    String armature = "<node><translate>7 0 0</translate>" + SKINNED + "</node>";
    ModelData model = load(tool.formatted(version) + skin("g"), JOINT.formatted("j", 1) + armature);
    assertThat(ReferencePose.atRest(model).min()[0]).isEqualTo(x);
  }

  @ParameterizedTest
  @CsvSource({"w(1), 0 1", "morph/w(1), 0 1", "w-array(1), 0 1", "w, 0.5 0 0.5 1"})
  void weightsMoveAMorphBelowASkin(String target, String values) {
    String faces = primitive("triangles", "<p>0 1 2</p>");
    String morph =
        geometry("wide", "0 0 0 3 0 0 0 1 0", faces)
            + geometry("tall", "0 0 0 1 0 0 0 5 0", faces)
            + "<library_controllers><controller id='morph'><morph source='#g'>"
            + (source("shapes", 1, "wide tall") + source("w", 1, "0.5 0"))
            + ("<targets>" + input("MORPH_TARGET", "shapes") + input("MORPH_WEIGHT", "w"))
            + "</targets></morph></controller></library_controllers>";
    String steps = animation("a", target, "0 1", values, "STEP");
    ModelData model =
        load(
            morph + skin("morph") + steps,
            JOINT.formatted("j", 1) + SKINNED + "<node>" + SHOWN + "</node>");
    assertThat(ReferencePose.at(model, 0.9).max())
        .containsExactly(new double[] {14, 2, 0}, within(1e-5));
    assertCorners(ReferencePose.at(model, 1), "10 0 0 14 0 0 10 10 0 0 0 0 1 0 0 0 1 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<p>0 1 2</p> | <p>0 1 2 0</p> | ends within a face",
        "<p>0 1 2</p> | <p>0 1 two</p> | expected a number, but found \"two\"",
        "slot' count='1'> | slot' count='2'> | claims 2 faces, but has 1",
        "count='9'    | count='12'     | claims 12 values, but has 9",
        "-1 0</v>     | 1 0</v>        | vertex 2 refers to a joint or weight",
        "-1 0</v>     | </v>           | the weights end",
        "count='1' stride='16' | count='0' stride='16' | fewer bind matrices than joints",
        "</mesh>      | </mush>        | <mesh> is closed by another"
      })
  void aFaultIsNamedWithItsLine(String from, String to, String cause) {
    String text = file(skin("g"), JOINT.formatted("j", 1) + SKINNED).replace(from, to);
    assertThatThrownBy(() -> models.load("a.dae", text))
        .hasMessageContainingAll("a.dae: line ", cause);
  }

  /**
   * The first vertex follows the bone, the last stays in the bind shape, and one does half each.
   */
  private static String skin(String source) {
    return "<library_controllers><controller id='skin'><skin source='#%s'>".formatted(source)
        + "<bind_shape_matrix>2 0 0 10 0 2 0 0 0 0 2 0 0 0 0 1</bind_shape_matrix>"
        + (source("joints", 1, "bone") + source("weights", 1, "1"))
        + source("binds", 16, "1 0 0 0 0 1 0 0 0 0 1 -1 0 0 0 1")
        + ("<joints>" + input("JOINT", "joints") + input("INV_BIND_MATRIX", "binds") + "</joints>")
        + ("<vertex_weights>" + input("JOINT", "joints"))
        + "<input semantic='WEIGHT' source='#weights' offset='1'/>"
        + "<vcount>1 2 1</vcount><v>0 0 0 0 -1 0 -1 0</v></vertex_weights>"
        + "</skin></controller></library_controllers>";
  }

  private static ModelData load(String libraries, String nodes) {
    return models.load("a.dae", file(libraries, nodes)).toData();
  }
}
