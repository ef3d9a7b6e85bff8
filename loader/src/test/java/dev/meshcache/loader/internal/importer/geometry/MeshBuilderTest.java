package dev.meshcache.loader.internal.importer.geometry;

import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.floats;
import static dev.meshcache.loader.internal.importer.ModelFolder.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Geometry;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.importer.gltf.MemorySource;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeshBuilderTest {
  private final MemorySource source = new MemorySource(new byte[0]);
  private final Workspace workspace = new Workspace(source, new ParserBudget(source));
  private final Faces faces = new Faces(workspace);
  private final Values square = values(3, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);

  @Test
  void eachMaterialAndModeIsAPrimitiveWithTheAttributesThatItHas() {
    faces.corner(0).corner(1).corner(2).endLine(7);
    faces.corner(0).corner(1).corner(2).endPolygon(7);
    faces.corner(3).endPolygon(-1);
    faces.corner(0).corner(2).corner(3).endPolygon(7);
    Layer uvs = new Layer(values(2, 0, 0, 1, 1), Layer.Per.FACE, face -> face % 2 - face / 2 * 9);
    BuiltMesh mesh = new MeshBuilder(workspace, square, faces).uvs(uvs).build();
    assertThat(mesh.primitives())
        .extracting(
            p -> {
              Geometry g = p.geometry();
              return List.of(
                  p.material(), g.mode(), g.vertexCount(), g.indexCount(), g.attributes().size());
            })
        .containsExactly(
            List.of(7, PrimitiveMode.TRIANGLES, 6, 6, 2),
            List.of(7, PrimitiveMode.LINES, 3, 4, 2),
            List.of(-1, PrimitiveMode.POINTS, 1, 1, 1));
  }

  @Test
  void weldingKeepsEveryCornersValuesAndLeavesNoTwoVerticesAlike() {
    Random random = new Random(5);
    Values positions = values(3, random.ints(3 * 900, 0, 9).asDoubleStream().toArray());
    Values uvs = values(2, random.ints(2 * 90_000, 0, 4).asDoubleStream().toArray());
    while (faces.corners() < uvs.count()) {
      random.ints(3, 0, positions.count()).forEach(faces::corner);
      faces.endPolygon(0);
    }
    MeshBuilder builder = new MeshBuilder(workspace, positions, faces).uvs(Layer.perCorner(uvs));
    for (int from = 0; from < faces.count(); from += 10_000) {
      Geometry geometry = first(builder.build(from, from + 10_000));
      float[] xyz = floats(geometry.attribute("POSITION"));
      float[] uv = floats(geometry.attribute("TEXCOORD_0"));
      Set<List<Float>> distinct = new HashSet<>();
      for (int i = 0; i < geometry.indexCount(); i++) {
        int v = geometry.index(i);
        int corner = 3 * from + i;
        assertThat(xyz[3 * v + 1]).isEqualTo((float) positions.get(faces.vertex(corner), 1));
        assertThat(uv[2 * v + 1]).isEqualTo((float) (1 - uvs.get(corner, 1)));
        distinct.add(List.of(xyz[3 * v], xyz[3 * v + 1], xyz[3 * v + 2], uv[2 * v], uv[2 * v + 1]));
      }
      assertThat(geometry.vertexCount()).isEqualTo(distinct.size());
    }
  }

  @Test
  void verticesThatMoveApartAreNotJoined() {
    faces.corner(0).corner(1).corner(2).corner(3).endPoints(0);
    Influences influences = new Influences(workspace, 4);
    influences.add(2, 5, 1);
    influences.add(2, 6, 2);
    influences.add(2, 6, 1);
    influences.bindRest(() -> 9);
    Layer onlyLast = new Layer(values(3, 0, 0, 2), Layer.Per.VERTEX, vertex -> vertex - 3);
    Geometry points =
        first(
            new MeshBuilder(workspace, values(3, new double[12]), faces)
                .skin(influences)
                .target(onlyLast, null, true)
                .build());
    assertThat(floats(points.attribute("JOINTS_0")))
        .containsExactly(9, 0, 0, 0, 6, 5, 0, 0, 9, 0, 0, 0);
    assertThat(element(points.attribute("WEIGHTS_0"), 1)).containsExactly(0.75f, 0.25f, 0, 0);
    assertThat(element(points.morphTargets().get(0).attribute("POSITION"), 2))
        .containsExactly(0, 0, 2);
  }

  @Test
  void aHoleStaysOpen() {
    Values ring = values(3, 0, 0, 0, 9, 0, 0, 0, 9, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0);
    faces.corner(0).corner(1).corner(2).startHole();
    faces.corner(3).corner(4).corner(5).endPolygon(0);
    List<Vector3f> areas = areas(first(new MeshBuilder(workspace, ring, faces).build()));
    assertThat(areas).hasSize(6).allMatch(area -> area.z > 0);
    assertThat(areas.stream().mapToDouble(area -> area.z).sum()).isEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 1, false",
    "100.1, 0.05, false",
    "5000000, 1, false",
    "5000000.1, 0.2, true",
    "5000000.1, 3000, true",
    "47.123456, 0.0001, true",
    "-3000000000.1, 2, true"
  })
  void onlyAMeshThatWouldLoseDetailIsMoved(double x, double size, boolean moved) {
    faces.corner(0).corner(1).corner(2).endPolygon(0);
    Values positions = values(3, x, 0, 0, x + size, 0, 0, x, size, 0);
    BuiltMesh mesh = new MeshBuilder(workspace, positions, faces).movable().build();
    double origin = mesh.origin().x();
    assertThat(origin != 0).isEqualTo(moved);
    assertThat((double) (float) origin).isEqualTo(origin);
    assertThat(origin + position(first(mesh), 1).x).isCloseTo(x + size, within(1e-4 * size));
    assertThat(source.warnings).isEmpty();
  }

  @Test
  void detailThatNoOriginSavesIsAWarning() {
    faces.corner(0).corner(1).corner(2).endPolygon(0);
    Values positions = values(3, -1e8, 0, 0, 1e8 + 0.1, 0, 0, 1e8 + 0.2, 0, 0);
    new MeshBuilder(workspace, positions, faces).movable().build();
    new MeshBuilder(workspace, positions, new Faces(workspace)).movable().buildCloud(0);
    assertThat(source.warnings).hasSize(2).allMatch(warning -> warning.contains("lose detail"));
  }

  @Test
  void aVertexThatIsNotThereIsRefused() {
    faces.corner(0).corner(1).corner(4).endPolygon(0);
    assertThatThrownBy(() -> new MeshBuilder(workspace, square, faces).named("a").build())
        .hasMessage("face 0 of mesh \"a\" refers to vertex 4, but there are 4");
  }

  private Values values(int components, double... numbers) {
    ValueList list = new ValueList(workspace, components, true);
    Arrays.stream(numbers).forEach(list::add);
    return list;
  }

  private static Geometry first(BuiltMesh mesh) {
    return mesh.primitives().get(0).geometry();
  }
}
