package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Split16Test {
  @Property(tries = 14, seed = "5")
  @Tag("slow")
  void drawsTheSameShapesWithTheSameWinding(@ForAll PrimitiveMode mode, @ForAll long seed) {
    Random random = new Random(seed);
    int corners = random.nextInt(3) == 0 ? -1 : 150_000 + random.nextInt(3);
    Geometry source = Samples.random(seed, mode, 90_000 + random.nextInt(50_000), corners);

    List<Geometry> pieces =
        Samples.geometries(Split16.apply(ModelData.of(source), Samples.budget()));

    assertThat(pieces)
        .hasSizeBetween(2, 3)
        .allMatch(piece -> piece.vertexCount() <= 65_535 && piece.indexType() == IndexType.UINT16);
    assertThat(Arrays.mismatch(Samples.shapes(pieces), Samples.shapes(source))).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource({"65535,1", "65536,2"})
  void splitsJustPastTheLimit(int vertices, int pieces) {
    Geometry points =
        Geometry.builder()
            .mode(PrimitiveMode.POINTS)
            .positions(new float[3 * vertices])
            .indices(IndexType.UINT32, IntStream.range(0, vertices).toArray())
            .build();

    assertThat(Samples.geometries(Split16.apply(ModelData.of(points), Samples.budget())))
        .hasSize(pieces)
        .allMatch(piece -> piece.indexType() == IndexType.UINT16);
  }

  @Test
  void piecesKeepTheMaterialAndGetLevels() {
    PrimitiveData primitive =
        new PrimitiveData(new Metadata("", null, "7"), Samples.withLevel(Samples.hill(260)), 0);
    ModelData source =
        ModelData.builder()
            .materials(List.of(Material.ofColor("red", 1, 0, 0, 1)))
            .meshes(List.of(MeshData.of("hill", primitive)))
            .build();

    assertThat(Split16.apply(source, Samples.budget()).meshes().get(0).primitives())
        .hasSize(2)
        .allMatch(piece -> piece.material() == 0 && "7".equals(piece.extras()))
        .allMatch(piece -> piece.geometry().lods().size() == 1);
  }
}
