package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.GeneratedFiles.plyHeader;
import static dev.meshcache.loader.internal.importer.ModelFolder.node;
import static dev.meshcache.loader.internal.importer.ModelFolder.origin;
import static dev.meshcache.loader.internal.importer.ModelFolder.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.Node;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Coordinates far from the origin keep their detail, and their place. */
class FarAwayTest {
  private static final double[][] CORNERS = {
    {512000.01, 5403000.01, 310}, {512000.21, 5403000.01, 310}, {512000.01, 5403000.21, 310}
  };
  private static final String FACE = "element face 1\nproperty list uchar uchar vertex_indices\n";

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @ValueSource(strings = {"a.obj", "cloud.obj", "a.stl", "a.off", "a.ply", "binary.ply", "a.3mf"})
  void aSmallTriangleIsWhereItWas(String name) {
    Model model = models.load(models.write(name, file(name)));
    Node node = model.nodes().get(model.nodes().size() - 1);
    for (int i = 0; i < CORNERS.length; i++) {
      assertThat(place(node, i).distance(new Vector3d(CORNERS[i]))).isLessThan(1e-6);
    }
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void groupsKeepTheirDistancesAndOneNearTheOriginStaysAsItIs() {
    String near = "g near\nv 0.1 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";
    String far = "g %s\nv %s.1 0 0\nv %2$s.3 0 0\nv %2$s.1 1 0\nf -3 -2 -1\n";
    Model model =
        models.load(
            "a.obj",
            far.formatted("a", 900_000_001)
                + near
                + far.formatted("b", 900_000_004)
                + far.formatted("c", -7_000_001));
    assertThat(place(node(model, "a"), 0).x).isCloseTo(900_000_001.1, within(1e-5));
    assertThat(place(node(model, "b"), 0).x).isCloseTo(900_000_004.1, within(1e-5));
    assertThat(place(node(model, "c"), 0).x).isCloseTo(-7_000_001.1, within(1e-5));
    assertThat(origin(node(model, "near"))).isEqualTo(new Vector3f());
  }

  @Test
  void a3mfItemKeepsAFarTranslation() {
    String part = threeMfPart(" transform='1 0 0 0 1 0 0 0 1 -512000.01 3000000.1 0'");
    Model model = models.load(models.write("a.3mf", GeneratedFiles.threeMf("a.model", part)));
    assertThat(place(node(model, "a"), 0).distance(0, 8403000.11, 310)).isLessThan(1e-6);
  }

  /** Adds up translations in doubles. No node here turns, but for the root of a 3MF file. */
  private static Vector3d place(Node node, int vertex) {
    Vector3d place = new Vector3d(position(node.mesh().primitives().get(0).geometry(), vertex));
    float[] matrix = new float[16];
    for (Node at = node; at != null; at = at.parent()) {
      at.transform().copyMatrixTo(matrix, 0);
      place.add(matrix[12], matrix[13], matrix[14]);
    }
    return place;
  }

  private static byte[] file(String name) {
    if (name.equals("a.3mf")) {
      return GeneratedFiles.threeMf("a.model", threeMfPart(""));
    }
    if (name.equals("binary.ply")) {
      String header = plyHeader("binary_big_endian", 3, FACE).replace("float", "double");
      ByteBuffer file = ByteBuffer.allocate(header.length() + 76);
      file.put(header.getBytes(StandardCharsets.UTF_8));
      Stream.of(CORNERS).flatMapToDouble(Arrays::stream).forEach(file::putDouble);
      return file.put(new byte[] {3, 0, 1, 2}).array();
    }
    String text =
        switch (name) {
          case "a.obj" -> corners("v %s %s %s\n") + "f 1 2 3\n";
          case "cloud.obj" -> corners("v %s %s %s\n");
          case "a.stl" -> "solid\nfacet\n" + corners("vertex %s %s %s\n") + "endloop\nendsolid\n";
          case "a.off" -> "OFF 3 1 0\n" + corners("%s %s %s\n") + "3 0 1 2\n";
          default -> plyHeader("ascii", 3, FACE) + corners("%s %s %s\n") + "3 0 1 2\n";
        };
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String threeMfPart(String item) {
    return "<model><resources><object id='1' name='a'><mesh><vertices>"
        + corners("<vertex x='%s' y='%s' z='%s'/>")
        + "</vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh></object>"
        + "</resources><build><item objectid='1'"
        + item
        + "/></build></model>";
  }

  private static String corners(String line) {
    return Stream.of(CORNERS)
        .map(c -> line.formatted(c[0], c[1], c[2]))
        .collect(Collectors.joining());
  }
}
