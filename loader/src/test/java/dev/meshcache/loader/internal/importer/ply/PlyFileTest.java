package dev.meshcache.loader.internal.importer.ply;

import static dev.meshcache.loader.internal.importer.GeneratedFiles.plyHeader;
import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlyFileTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void aPlyKeepsItsEdgesStripsAndTheTextureCoordinatesOfItsFaces() {
    String elements =
        "comment TextureFile wood.png\nelement face 2\nproperty list uchar int vertex_index\n"
            + "property list uchar float texcoord\nelement edge 1\nproperty int vertex1\n"
            + "property int vertex2\nelement tristrips 1\nproperty list int int vertex_indices\n";
    Model model =
        models.load(
            "a.ply",
            plyHeader("ascii", 4, elements)
                + "0 0 0\n1 0 0\n0 1 0\n1 1 0\n3 0 1 2 6 0 0 1 0 0 1\n3 2 1 3 6 .5 .5 1 0 1 1\n0 3\n5 0 1 2 3 -1\n");
    Geometry faces = geometry(model);
    assertThat(areas(faces)).hasSize(4).allMatch(area -> area.z > 0);
    assertThat(element(faces.attribute("TEXCOORD_0"), faces.index(2))).containsExactly(0, 0);
    assertThat(element(faces.attribute("TEXCOORD_0"), faces.index(3))).containsExactly(0.5f, 0.5f);
    assertThat(model.meshes().get(0).primitives().get(1).geometry().mode())
        .isEqualTo(PrimitiveMode.LINES);
    assertThat(model.materials().get(0).baseColorTexture()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({
    "char, 255 51 0",
    "char, -1 51 0",
    "ushort, 255 51 0",
    "ushort, 65535 13107 0",
    "int, 255 51 0"
  })
  void coloursOfEightBitsMayBeDeclaredAsAnyWholeType(String type, String values) {
    String color = "property # red\nproperty # green\nproperty # blue\n".replace("#", type);
    Model model = models.load("a.ply", plyHeader("ascii", 1, color) + "0 0 0 " + values);
    assertThat(floats(geometry(model).attribute("COLOR_0")))
        .containsExactly(new float[] {1, 0.2f, 0, 1}, within(ModelFolder.CLOSE));
  }

  @ParameterizedTest
  @CsvSource({
    "property float f_dc_0, 1, Gaussian splats",
    "property uint rgba, 1, packed",
    "element face 1|property list uchar int vertex_indices|property list uchar float color, |1 0 3 1 0 0, corners",
    "element multi_texture_face 1|property uchar tx, |0, multi_texture_face"
  })
  void coloursAndTexturesThatAreNotReadAreNamed(String header, String values, String warning) {
    String text = plyHeader("ascii", 1, header + "|") + "0 0 0 " + values;
    assertThat(models.load("a.ply", text.replace('|', '\n')).warnings())
        .singleElement()
        .asString()
        .contains(warning);
  }

  @ParameterizedTest
  @CsvSource({"big, LF", "little, LF", "little, CRLF", "little, CR"})
  void aBinaryPlyMayStartWithALineFeed(String order, String lineEnd) {
    float first = Float.intBitsToFloat(0x0A00000A);
    String header =
        plyHeader("binary_" + order + "_endian", 1, "")
            .replace("\n", lineEnd.replace("CR", "\r").replace("LF", "\n"));
    ByteBuffer file = ByteBuffer.allocate(header.length() + 12);
    file.order(order.equals("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    file.put(header.getBytes(StandardCharsets.UTF_8)).putFloat(first).putFloat(2).putFloat(3);
    assertThat(
            floats(
                geometry(models.load(models.write("a.ply", file.array()))).attribute("POSITION")))
        .containsExactly(first, 2, 3);
  }

  @Test
  void eachFaceHasTheTextureThatItNumbers() {
    models.write("oak.png", ModelFolder.PNG);
    String elements =
        "comment TextureFile wood.png\ncomment TextureFile oak.png\nelement face 2\n"
            + "property list uchar int vertex_index\nproperty list uchar float texcoord\n"
            + "property int texnumber\n";
    String data = "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1 1\n3 2 1 0 6 0 0 1 0 0 1 0\n";
    Model model = models.load("a.ply", plyHeader("ascii", 3, elements) + data);
    assertThat(model.meshes().get(0).primitives())
        .extracting(p -> model.textures().get(p.material().baseColorTexture().texture()).image())
        .extracting(image -> model.images().get(image).uri())
        .containsExactly("oak.png", "wood.png");
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void anEdgeKeepsItsColor() {
    String edge = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
    String color = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    Model model =
        models.load("a.ply", plyHeader("ascii", 2, edge + color) + "0 0 0\n1 0 0\n0 1 0 255 0\n");
    assertThat(element(geometry(model).attribute("COLOR_0"), 1)).containsExactly(0, 1, 0, 1);
  }
}
