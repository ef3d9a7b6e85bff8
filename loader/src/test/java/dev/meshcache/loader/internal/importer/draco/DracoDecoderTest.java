package dev.meshcache.loader.internal.importer.draco;

import static dev.meshcache.loader.internal.importer.ModelFolder.element;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Mesh;
import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.testing.ModelDigest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The sample holds a grid of 4 by 4 vertices twice: with a morph target, encoded in sequence, and
 * without one, encoded by edgebreaker. Vertex i is at (i % 4, i / 4).
 */
class DracoDecoderTest {
  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void dracoKeepsAttributeNamesTypesAndSkins() {
    Model model = models.loadSample("draco-grid.gltf");
    assertThat(model.extensionsUsed()).isEmpty();
    assertThat(model.meshes()).extracting(Mesh::name).containsExactly("morphed", "plain");
    assertThat(model.skins().get(0).joints()).hasSize(2);
    for (Mesh mesh : model.meshes()) {
      Geometry grid = mesh.primitives().get(0).geometry();
      assertThat(grid.indexType()).isEqualTo(IndexType.UINT16);
      assertThat(ModelFolder.areas(grid))
          .hasSize(18)
          .allMatch(area -> area.distance(0, 0, 0.5f) < 1e-3);
      assertThat(grid.attribute("_NUMBER").componentType()).isEqualTo(ComponentType.UNSIGNED_SHORT);
      assertThat(grid.attribute("JOINTS_0").componentType()).isEqualTo(ComponentType.UNSIGNED_BYTE);
      for (int i = 0; i < 16; i++) {
        int vertex = ModelFolder.vertexAt(grid, i % 4, i >> 2, 0);
        assertThat(element(grid.attribute("_NUMBER"), vertex)).containsExactly(1000 + i);
        assertThat(element(grid.attribute("JOINTS_0"), vertex))
            .containsExactly(i % 2, 1 - i % 2, 0, 0);
        assertThat(element(grid.attribute("WEIGHTS_0"), vertex)).containsExactly(1, 0, 0, 0);
        assertThat(element(grid.attribute("COLOR_0"), vertex))
            .containsExactly(i / 255f, 2 * i / 255f, 3 * i / 255f, 1);
        assertThat(grid.attribute("TEXCOORD_0").getFloat(vertex, 1))
            .isCloseTo((i >> 2) / 4f, within(1e-3f));
      }
    }
  }

  @Test
  void dracoKeepsTheVertexOrderThatMorphTargetsRelyOn() {
    Geometry grid = geometry(models.loadSample("draco-grid.gltf"));
    assertThat(grid.index(0)).isEqualTo(15);
    for (int i = 0; i < 16; i++) {
      assertThat(grid.attribute("_NUMBER").getFloat(i, 0)).isEqualTo(1000 + i);
      assertThat(element(grid.morphTargets().get(0).attribute("POSITION"), i))
          .containsExactly(0, 0, i + 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"16, 12", "16, 20", "16, 2000", "54, 30", "54, 60"})
  void dracoIsBelievedWhereTheAccessorsMiscount(int right, int wrong) {
    String plain = ModelFolder.sample("draco-grid.gltf").replaceAll(",\"targets\":\\[[^]]*]", "");
    String miscounted = plain.replace("\"count\":" + right, "\"count\":" + wrong);
    assertThat(miscounted).isNotEqualTo(plain);
    assertThat(ModelDigest.of(models.load("wrong.gltf", miscounted)))
        .isEqualTo(ModelDigest.of(models.load("right.gltf", plain)));
  }

  @Test
  void damagedDracoIsRefusedWithItsPlace() {
    String cut =
        ModelFolder.sample("draco-grid.gltf")
            .replaceAll("\"byteLength\":\\d+}", "\"byteLength\":40}");
    assertThatThrownBy(() -> models.load("cut.gltf", cut))
        .hasMessageContainingAll("cut.gltf: mesh 0", "Draco");
  }
}
