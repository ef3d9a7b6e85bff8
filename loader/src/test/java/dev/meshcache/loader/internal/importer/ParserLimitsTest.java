package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Geometry;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ImportLimits;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.importer.fbx.BinaryFbx;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that are small beside the memory that parsing them takes are refused before it is. */
@Tag("slow")
class ParserLimitsTest {
  private static final ImportLimits LIMITS = ImportLimits.DEFAULT.withMaxDecodedBytes(16 << 20);
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  /** A file with one thing in it any number of times, and a number that is too many. */
  record Growth(String name, int tooMany, IntFunction<byte[]> file) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Growth> growths() {
    return Stream.concat(xml(), Stream.concat(fbx(), others()));
  }

  @ParameterizedTest
  @MethodSource({"growths", "longLines"})
  void aFewLoadAndTooManyAreRefused(Growth growth) {
    Path few = models.write("few-" + growth.name(), growth.file().apply(3));
    Path many = models.write(growth.name(), growth.file().apply(growth.tooMany()));
    try (ModelCache cache = models.builder("limited").limits(LIMITS).open()) {
      assertThat(cache.loadModel(few).nodes()).isNotEmpty();
      assertThatThrownBy(() -> cache.loadModel(many))
          .isInstanceOf(ImportException.class)
          .hasMessageContainingAll(growth.name(), "of memory to parse", "maxDecodedBytes");
    }
  }

  @Test
  void whatTakesLittleMemoryInOurOwnParsersLoads() {
    try (ModelCache cache = models.builder("limited").limits(LIMITS).open()) {
      Path faces = models.write("a.obj", TRIANGLE + "f 1 2 3\n".repeat(500_000));
      assertThat(geometry(cache.loadModel(faces)).indexCount()).isEqualTo(1_500_003);
      String unread = "<a/>".repeat(600_000) + "<a" + " b=''".repeat(700_000) + "/>";
      assertThat(cache.loadModel(models.write("a.3mf", threeMf(unread))).meshes()).hasSize(1);
    }
  }

  @Test
  void oneEndlessLineIsRefused() {
    Path file = models.write("line.obj", TRIANGLE + "f 1 2 3\ns" + " 1".repeat(4_000_000));
    try (ModelCache cache = models.builder("limited").limits(LIMITS).open()) {
      assertThatThrownBy(() -> cache.loadModel(file)).hasMessageContaining("maxDecodedBytes");
    }
  }

  /** A triangle after a line of any length. The line that is too long fills the budget alone. */
  static Stream<Growth> longLines() {
    String off = "OFF\n#%s\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
    String stl =
        "solid a\n%s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
            + "endloop\nendfacet\nendsolid\n";
    return Stream.of(
        text("long.obj", 9 << 20, n -> "#" + " ".repeat(n) + "\n" + TRIANGLE),
        text("long.off", 9 << 20, n -> off.formatted(" ".repeat(n))),
        text("long.stl", 9 << 20, n -> stl.formatted(" ".repeat(n))));
  }

  /** Files that are large only for a reader that copies what it could share or pass over. */
  static Stream<Growth> harmless() {
    return Stream.of(
        text("stall.dae", 360, n -> turning("10000000 10000001", "0 " + n)),
        text("comments.dae", 600_000, n -> collada("<scene>", "<!---->".repeat(n))),
        text(
            "materials.dae",
            4000,
            n ->
                collada(
                    "</library_materials>",
                    each(n, "<material id='m#'><instance_effect url='%fx'/></material>"))),
        text(
            "bindings.dae",
            100,
            n ->
                manyQuads(
                    collada(
                        "<node id=\"third",
                        each(
                            n,
                            "<node><instance_geometry url='%quad'><bind_material><technique_common>"
                                + "<instance_material symbol='slot' target='%m#'/>"
                                + "</technique_common></bind_material></instance_geometry></node>")))));
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void whatTakesLittleMemoryLoadsHoweverOftenItIsThere(Growth growth) {
    Path many = models.write(growth.name(), growth.file().apply(growth.tooMany()));
    try (ModelCache cache = models.builder("limited").limits(LIMITS).open()) {
      assertThat(cache.loadModel(many).meshes()).isNotEmpty();
    }
  }

  /** Exporters name the interpolation of each key, and may write animations after controllers. */
  @Test
  void namesInAnAnimationAreNeitherMorphTargetsNorJoints() {
    String names =
        "<source id='ways'><Name_array id='w' count='100000'>"
            + "LINEAR ".repeat(100_000)
            + "</Name_array></source><sampler id";
    Path file = models.write("face.dae", morphs(2).replace("<sampler id", names).getBytes(UTF_8));
    try (ModelCache cache = models.builder("default").open()) {
      Geometry face = cache.loadModel(file).meshes().get(0).primitives().get(0).geometry();
      assertThat(face.morphTargets()).hasSize(2);
    }
  }

  private static Stream<Growth> xml() {
    return Stream.of(
        new Growth("attributes.3mf", 700_000, n -> threeMf("<object" + " b=''".repeat(n) + "/>")),
        new Growth("objects.3mf", 20_000, n -> threeMf(each(n, "<object id='9#'/>"))),
        new Growth(
            "materials.3mf",
            70_000,
            n ->
                threeMf(
                    "<basematerials id='2'>" + "<base name='a'/>".repeat(n) + "</basematerials>")),
        text("elements.dae", 600_000, n -> collada("<scene>", "<a/>".repeat(n))),
        text("morphs.dae", 400, ParserLimitsTest::morphs),
        // Blender writes the morph controller, but no node names it.
        text("unnamed-morphs.dae", 400, n -> shown(morphs(n))),
        text("turns.dae", 120_000, n -> turning("0 2", "0 " + 360L * n)),
        text(
            "clips.dae",
            400,
            n ->
                keyed(sample("scene.dae"))
                    .replace(
                        "<library_visual_scenes>",
                        "<library_animation_clips>"
                            + each(
                                n,
                                "<animation_clip id='c#'><instance_animation url='%slide'/>"
                                    + "</animation_clip>")
                            + "</library_animation_clips><library_visual_scenes>")),
        text("nodes.dae", 20_000, n -> collada("<node id=\"third", "<node/>".repeat(n))),
        text(
            "channels.dae",
            400,
            n ->
                keyed(
                        collada(
                            "<node id=\"third",
                            each(n, "<node id='n#'><translate sid='t'>0 0 0</translate></node>")))
                    .replace(
                        "</animation>",
                        each(n, "<channel source='%curve' target='n#/t.X'/>") + "</animation>")));
  }

  /** Gives the sample's curve 2,000 keys. */
  private static String keyed(String collada) {
    return collada
        .replace("count=\"2\"", "count=\"2000\"")
        .replace(">0 2<", ">" + each(2000, "# ") + "<")
        .replace(">0 4<", ">" + each(2000, "# ") + "<");
  }

  private static String turning(String times, String degrees) {
    return collada("<translate sid", "<rotate sid='turn'>0 0 1 0</rotate>")
        .replace("place.X", "turn.ANGLE")
        .replace(">0 2<", ">" + times + "<")
        .replace(">0 4<", ">" + degrees + "<");
  }

  private static String shown(String morphs) {
    return morphs
        .replace("instance_controller", "instance_geometry")
        .replace("url=\"#morph", "url=\"#quad");
  }

  /** Returns a mesh of 3,000 quads that is each of its own morph targets. */
  private static String morphs(int targets) {
    String controller =
        """
        <library_controllers><controller id="morph"><morph source="#quad">
        <source id="shapes"><IDREF_array id="ids" count="%1$d">%2$s</IDREF_array><technique_common>
        <accessor source="#ids" count="%1$d"><param type="IDREF"/></accessor></technique_common></source>
        <source id="weights"><float_array id="ws" count="%1$d">%3$s</float_array><technique_common>
        <accessor source="#ws" count="%1$d"><param type="float"/></accessor></technique_common></source>
        <targets><input semantic="MORPH_TARGET" source="#shapes"/>
        <input semantic="MORPH_WEIGHT" source="#weights"/></targets>
        </morph></controller></library_controllers>
        """
            .formatted(targets, "quad ".repeat(targets), "0 ".repeat(targets));
    return manyQuads(collada("<library_animations>", controller))
        .replace("instance_geometry", "instance_controller")
        .replace("url=\"#quad", "url=\"#morph");
  }

  private static String manyQuads(String collada) {
    return collada
        .replace("polylist count=\"1\"", "polylist count=\"3000\"")
        .replace("<vcount>4", "<vcount>" + "4 ".repeat(3000))
        .replace("<p>0 1 2 3", "<p>" + "0 1 2 3 ".repeat(3000));
  }

  private static Stream<Growth> fbx() {
    return Stream.of(
        text("records.fbx", 400_000, n -> "a: 1\n".repeat(n) + sample("rig.fbx")),
        text("nodes.fbx", 20_000, GeneratedFiles::fbxChain),
        text(
            "shapes.fbx",
            300,
            n ->
                sample("rig.fbx")
                    .replace(
                        "*4 {\n\t\t\ta: 0,1,2,-4",
                        "*12000 { a: 0,1,2,-4" + ",0,1,2,-4".repeat(2999))
                    .replace(
                        "Deformer: 50,",
                        each(
                                n,
                                "Deformer: 1000#, \"SubDeformer::s#\", \"BlendShapeChannel\" {\n}\n")
                            + "Deformer: 50,")
                    .replace(
                        "C: \"OO\",61,60",
                        each(n, "C: \"OO\",1000#,50\nC: \"OO\",11,1000#\n") + "C: \"OO\",61,60")),
        text(
            "takes.fbx",
            400,
            n ->
                sample("rig.fbx")
                    .replace(
                        "*2 {\n\t\t\ta: 0,92372316000", "*2000 { a: " + each(1999, "#,") + "2000")
                    .replace("*2 {\n\t\t\ta: 0,90", "*2000 { a: " + "0,".repeat(1999) + "90")
                    .replace("*2 {\n\t\t\ta: 0,100", "*2000 { a: " + "0,".repeat(1999) + "100")
                    .replace(
                        "AnimationLayer: 61",
                        each(n, "AnimationStack: 1000#, \"AnimStack::t#\", \"\" {\n}\n")
                            + "AnimationLayer: 61")
                    .replace(
                        "C: \"OO\",61,60", each(n, "C: \"OO\",61,1000#\n") + "C: \"OO\",61,60")),
        text("blanks.fbx", 400, ParserLimitsTest::sharedBlanks),
        new Growth("corners.fbx", 1_000_000, ParserLimitsTest::binaryFbx));
  }

  private static Stream<Growth> others() {
    return Stream.of(
        text("faces.obj", 1_200_000, n -> TRIANGLE + "f 1 2 3\n".repeat(n)),
        text("polygon.obj", 100_000, n -> TRIANGLE + "f" + " 1 2 3".repeat(n)),
        text("solids.stl", 15_000, n -> sample("quad.stl").repeat(n)),
        text("groups.obj", 15_000, n -> TRIANGLE + "g a\nf 1 2 3\n".repeat(n)),
        text("materials.obj", 12_000, n -> TRIANGLE + each(n, "usemtl m#\nf 1 2 3\n")),
        text(
            "strips.ply",
            500_000,
            n ->
                GeneratedFiles.plyHeader(
                        "ascii", 3, "element tristrips 1\nproperty list int int vertex_indices\n")
                    + "0 0 0\n1 0 0\n0 1 0\n"
                    + 3 * n
                    + " 0 1 2".repeat(n)
                    + "\n"),
        new Growth("materials.3ds", 3000, ParserLimitsTest::threeDs),
        text(
            "values.gltf",
            600_000,
            n -> gltf1("\"scene\":", "\"extras\": [0" + ",0".repeat(n) + "],")),
        text(
            "primitives.gltf",
            10_000,
            n -> gltf1("{\"mode\"", "{\"attributes\": {\"POSITION\": \"p\"}},".repeat(n))));
  }

  private static Growth text(String name, int tooMany, IntFunction<String> file) {
    return new Growth(name, tooMany, n -> file.apply(n).getBytes(UTF_8));
  }

  /** Repeats a text with its number for each {@code #}, and {@code #} for each {@code %}. */
  private static String each(int count, String text) {
    return IntStream.range(0, count)
        .mapToObj(i -> text.replace("#", "" + i).replace('%', '#'))
        .collect(Collectors.joining());
  }

  private static String collada(String before, String added) {
    return sample("scene.dae").replace(before, added + before);
  }

  private static String gltf1(String before, String added) {
    models.write("data.bin", GeneratedFiles.triangle());
    return GeneratedFiles.version1("data", "data.bin").replace(before, added + before);
  }

  private static byte[] threeMf(String resources) {
    return GeneratedFiles.threeMf(
        "a.model",
        "<model><resources>"
            + resources
            + "<object id='1'><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
            + "<vertex x='0' y='1' z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/>"
            + "</triangles></mesh></object></resources><build><item objectid='1'/></build></model>");
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] threeDs(int materials) {
    int mesh = 6 + 44 + 16;
    int editor = 6 + 8 + mesh + 14 * materials;
    ByteBuffer out = buffer(6 + editor);
    out.putChar((char) 0x4D4D).putInt(6 + editor).putChar((char) 0x3D3D).putInt(editor);
    for (int i = 0; i < materials; i++) {
      out.putChar((char) 0xAFFF).putInt(14).putChar((char) 0xA000).putInt(8).putChar('m');
    }
    out.putChar((char) 0x4000).putInt(8 + mesh).putChar('o').putChar((char) 0x4100).putInt(mesh);
    out.putChar((char) 0x4110).putInt(44).putChar((char) 3);
    for (float value : new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0}) {
      out.putFloat(value);
    }
    return out.putChar((char) 0x4120).putInt(16).putChar((char) 1).putLong(0x2_0001_0000L).array();
  }

  /** Returns meshes that share a skin, whose weights are mostly blanks to read through. */
  private static String sharedBlanks(int meshes) {
    return "; FBX 7.4.0 project file\nObjects: {\nDeformer: 1, \"\", \"Skin\"\n"
        + "Deformer: 2, \"\", \"Cluster\" { Weights: *1 { a: "
        + " ".repeat(100_000)
        + "1 } }\n"
        + each(
            meshes,
            "Model: 1000#, \"\", \"Mesh\"\nGeometry: 2000#, \"\", \"Mesh\" { Vertices: 0,0,0 }\n")
        + "}\nConnections: {\nC: \"OO\",2,1\n"
        + each(meshes, "C: \"OO\",2000#,1000#\nC: \"OO\",1,2000#\n")
        + "}\n";
  }

  /** Returns a mesh whose triangles are all the same, and so deflate to almost nothing. */
  private static byte[] binaryFbx(int triangles) {
    return new BinaryFbx(7400, ByteOrder.LITTLE_ENDIAN, 2048 + triangles).triangles(triangles);
  }
}
