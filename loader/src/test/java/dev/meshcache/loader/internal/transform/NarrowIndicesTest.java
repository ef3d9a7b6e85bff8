package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowIndicesTest {
  @ParameterizedTest
  @CsvSource({"2,UINT16", "65534,UINT16", "65535,UINT32", "69999,UINT32"})
  void narrowsUpTo65534(int largest, IndexType expected) {
    Geometry wide =
        Geometry.builder()
            .positions(new float[210_000])
            .indices(IndexType.UINT32, 0, largest, 1)
            .build();

    Geometry result = Samples.only(NarrowIndices.apply(ModelData.of(wide), Samples.budget()));

    assertThat(result.indexType()).isEqualTo(expected);
    assertThat(Topology.indices(result)).containsExactly(0, largest, 1);
  }

  @Test
  void narrowsLevelsToo() {
    Geometry source = Samples.withLevel(Samples.hill(10));

    Geometry level =
        Samples.only(NarrowIndices.apply(ModelData.of(source), Samples.budget()))
            .lods()
            .get(0)
            .geometry();

    assertThat(level.indexType()).isEqualTo(IndexType.UINT16);
    assertThat(Samples.shapes(level)).isEqualTo(Samples.shapes(source.lods().get(0).geometry()));
  }
}
