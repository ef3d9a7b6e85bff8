package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.GeneratedFiles.plyHeader;
import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.vertexAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.IndexType;
import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.Primitive;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.Explanation;
import dev.meshcache.loader.ImportSource;
import dev.meshcache.loader.Importer;
import dev.meshcache.loader.ModelCache;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Geometry and materials come out as glTF has them. */
class ConventionsTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @ValueSource(strings = {"obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf"})
  void whatTheFirstReleaseImportedIsStale(String extension) {
    Path file = models.write("old." + extension, "any");
    Importer released =
        new Importer() {
          @Override
          public String version() {
            return "assimp/2";
          }

          @Override
          public Set<String> extensions() {
            return Set.of(extension);
          }

          @Override
          public ModelData read(ImportSource source) {
            return ModelData.builder().build();
          }
        };
    try (ModelCache old = models.builder("old").importer(released).open();
        ModelCache now = models.builder("old").open()) {
      old.loadModel(file);

      assertThat(now.explain(file).reason()).isEqualTo(Explanation.Reason.IMPORTER_CHANGED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"quad.obj", "quad.ply", "quad.stl", "quad.off", "scene.dae"})
  void aQuadIsFourJoinedVerticesAndCounterClockwise(String sample) {
    Model model = models.loadSample(sample);
    Geometry quad = geometry(model);
    assertThat(model.warnings()).isEmpty();
    assertThat(quad.vertexCount()).isEqualTo(4);
    assertThat(quad.indexType()).isEqualTo(IndexType.UINT16);
    assertThat(areas(quad)).hasSize(2).allMatch(area -> area.distance(0, 0, 0.5f) == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quad.obj", "quad.ply", "scene.dae"})
  void textureCoordinatesStartAtTheTop(String sample) {
    Geometry quad = geometry(models.loadSample(sample));
    assertThat(element(quad.attribute("TEXCOORD_0"), vertexAt(quad, 0, 0, 0)))
        .containsExactly(0, 1);
    assertThat(element(quad.attribute("TEXCOORD_0"), vertexAt(quad, 1, 1, 0)))
        .containsExactly(1, 0.25f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quad.obj", "quad.stl"})
  void longAndMissingNormalsBecomeUnitOnes(String sample) {
    assertThat(floats(geometry(models.loadSample(sample)).attribute("NORMAL")))
        .containsExactly(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quad.ply", "quad.off"})
  void colorsRunFromZeroToOne(String sample) {
    assertThat(element(geometry(models.loadSample(sample)).attribute("COLOR_0"), 2))
        .containsExactly(1, 0, 0.2f, 1);
  }

  @ParameterizedTest
  @CsvSource({"127.5 0 0, 0.5, 0", "1.5 0 0, 1, 0", "0.5 0 0 1, 0.5, 0", "0.5 0 0 0.5, 0.5, 1"})
  void unusualColorsAreScaledOrWarnedOf(String color, float red, int warnings) {
    Model model = models.load("a.obj", TRIANGLE.replace("\n", " " + color + "\n") + "f 1 2 3\n");
    assertThat(element(geometry(model).attribute("COLOR_0"), 0)[0]).isEqualTo(red);
    assertThat(model.warnings()).hasSize(warnings);
  }

  @Test
  void aMaterialKeepsItsNameColorAndTexture() {
    Model model = models.loadSample("quad.obj");
    Material material = node(model, "Façade wall").mesh().primitives().get(0).material();
    assertThat(material.name()).isEqualTo("Crème paint");
    assertThat(material.baseColorFactor()).containsExactly(0.5f, 0.25f, 1f, 0.5f);
    assertThat(material.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
    assertThat(material.metallicFactor()).isZero();
    Image image =
        model.images().get(model.textures().get(material.baseColorTexture().texture()).image());
    assertThat(image.bytes()).isEqualTo(ByteBuffer.wrap(ModelFolder.PNG));
    assertThat(image.mimeType()).isEqualTo("image/png");
  }

  @Test
  void textureOptionsBecomeASamplerAndATransform() {
    models.write("my maps/old wood.png", ModelFolder.PNG);
    models.write(
        "quad.mtl",
        "newmtl Crème paint\nKd 0 0 0\nmap_Kd -s 2 4 -o 0.5 0.25 -clamp on My Maps\\Old Wood.PNG\n"
            + "map_Bump -bm 0.5 wood.png\nmap_Ks wood.png\n");
    Model model = models.load("quad.obj", ModelFolder.sample("quad.obj"));
    Material material = model.materials().get(0);
    assertThat(model.warnings()).isEmpty();
    assertThat(material.baseColorFactor()).containsOnly(1f);
    assertThat(material.baseColorTexture().extensions())
        .contains("\"offset\":[0.5,-3.25]", "\"scale\":[2.0,4.0]");
    assertThat(model.extensionsUsed()).containsExactly("KHR_texture_transform");
    assertThat(model.samplers().get(0).wrapS()).isEqualTo(33071);
    assertThat(material.normalTexture().scale()).isEqualTo(0.5f);
    assertThat(material.extras()).contains("\"specular\":" + material.normalTexture().texture());
  }

  @Test
  void aTextureIsNotUsedWithoutCoordinatesAndAMaterialNotBeforeItIsChosen() {
    models.write("quad.mtl", ModelFolder.sample("quad.mtl"));
    Model model =
        models.load(
            "a.obj", "mtllib quad.mtl\n" + TRIANGLE + "f 1 2 3\nusemtl Crème paint\nf 3 2 1\n");
    assertThat(model.meshes().get(0).primitives())
        .extracting(primitive -> primitive.material().name())
        .containsExactly("", "Crème paint");
    assertThat(model.materials().get(1).baseColorTexture()).isNull();
  }

  @Test
  void pointsAndLinesAreKept() {
    Model model = models.load("a.obj", TRIANGLE + "vn 0 0 1\nf 1//1 2//1 3//1\nl 1 2 3\np 2\n");
    assertThat(model.meshes().get(0).primitives())
        .extracting(Primitive::geometry)
        .extracting(g -> g.mode() + " " + g.indexCount() + " " + g.attributes().size())
        .containsExactly("TRIANGLES 3 2", "LINES 4 1", "POINTS 1 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"obj", "off", "ply"})
  void verticesAloneAreAPointCloud(String format) {
    String text =
        switch (format) {
          case "obj" -> "o scan\nv 1 2 3 255 0 0\nv 4 5 6 0 255 0\n";
          case "off" -> "COFF 2 0 0\n1 2 3 255 0 0 255\n4 5 6 0 255 0 255\n";
          default ->
              plyHeader("ascii", 3, "property uchar red\n") + "1 2 3 255\nnan nan nan 0\n4 5 6 0\n";
        };
    Geometry cloud = geometry(models.load("cloud." + format, text));
    assertThat(cloud.mode()).isEqualTo(PrimitiveMode.POINTS);
    assertThat(floats(cloud.attribute("POSITION"))).containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(cloud.attribute("COLOR_0").getFloat(0, 0)).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"65535, UINT16", "65536, UINT32"})
  void theIndexWidthFitsTheJoinedVertices(int vertices, IndexType type) {
    StringBuilder text = new StringBuilder("OFF\n" + 2 * vertices + " " + vertices + " 0\n");
    for (int i = 0; i < 2 * vertices; i++) {
      text.append(i % vertices).append(" 0 0\n");
    }
    for (int i = 0; i < vertices; i++) {
      text.append(
          "3 " + i + " " + (vertices + (i + 1) % vertices) + " " + (i + 2) % vertices + "\n");
    }
    Geometry geometry = geometry(models.load("wide.off", text.toString()));
    assertThat(geometry.vertexCount()).isEqualTo(vertices);
    assertThat(geometry.indexType()).isEqualTo(type);
    for (int i = 0; i < geometry.indexCount(); i++) {
      assertThat(geometry.attribute("POSITION").getFloat(geometry.index(i), 0))
          .isEqualTo((i / 3 + i % 3) % vertices);
    }
  }

  @Test
  void concavePolygonsKeepTheirAreaAndWindingInAnyPlane() {
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      int corners = 4 + round % 20;
      Quaternionf turn =
          new Quaternionf().rotateXYZ(random.nextInt(7), random.nextInt(7), random.nextInt(7));
      StringBuilder text = new StringBuilder("OFF\n" + corners + " 1 0\n");
      StringBuilder face = new StringBuilder().append(corners);
      double[] radii = random.doubles(corners, 0.2, 2).toArray();
      double step = 2 * Math.PI / corners;
      double area = 0;
      for (int i = 0; i < corners; i++) {
        Vector3f at = new Vector3f((float) radii[i], 0, 0).rotateZ((float) step * i).rotate(turn);
        text.append(at.x + " " + at.y + " " + at.z + "\n");
        face.append(' ').append(i);
        area += radii[i] * radii[(i + 1) % corners] * Math.sin(step) / 2;
      }
      Vector3f front = new Vector3f(0, 0, 1).rotate(turn);
      List<Vector3f> areas =
          areas(geometry(models.load(round + ".off", text.append(face).toString())));
      assertThat(areas)
          .as("round %d", round)
          .hasSize(corners - 2)
          .allMatch(each -> each.dot(front) > -1e-6);
      assertThat(areas.stream().mapToDouble(Vector3f::length).sum()).isCloseTo(area, within(1e-4));
    }
  }

  @Test
  void bentAndSelfCrossingPolygonsLoseNoTriangle() {
    Random random = new Random(3);
    StringBuilder text = new StringBuilder();
    int triangles = 0;
    for (int corners = 5; corners < 40; corners++) {
      StringBuilder face = new StringBuilder("f");
      for (int i = corners; i > 0; i--) {
        text.append("v " + random.nextInt(9) + " " + random.nextInt(9) + " " + i % 3 + "\n");
        face.append(" -").append(i);
      }
      text.append(face).append('\n');
      triangles += corners - 2;
    }
    assertThat(areas(geometry(models.load("bent.obj", text.toString())))).hasSize(triangles);
  }
}
