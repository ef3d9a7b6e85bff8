package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveMode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GenerateLodsTest {
  private static final List<Double> SHARES = List.of(0.5, 0.25, 0.1);

  @Test
  void levelsReachTheirSharesOverTheSameVertices() {
    Geometry hill = Samples.hill(40);

    Geometry result =
        Samples.only(GenerateLods.apply(ModelData.of(hill), SHARES, Samples.budget()));

    assertThat(result.contentId()).isEqualTo(hill.contentId());
    assertThat(result.lods()).extracting(Lod::error).isSorted().allMatch(e -> e > 0 && e < 0.05);
    for (int i = 0; i < SHARES.size(); i++) {
      Geometry level = result.lods().get(i).geometry();
      assertThat(level.indexCount() / SHARES.get(i) / hill.indexCount()).isBetween(0.9, 1.0);
      assertThat(level.indexType()).isEqualTo(IndexType.UINT32);
      assertThat(level.attributes()).isEqualTo(hill.attributes());
      assertThat(level.morphTargets()).isEqualTo(hill.morphTargets());
    }
  }

  @Test
  void primitivesOfOneMeshKeepTheirBorders() {
    Geometry hill = Samples.hill(40);

    Geometry result =
        Samples.geometries(GenerateLods.apply(ModelData.of(hill, hill), SHARES, Samples.budget()))
            .get(0);

    assertThat(Topology.indices(result.lods().get(2).geometry()))
        .contains(IntStream.range(0, 40).toArray());
  }

  @Property(tries = 100, seed = "5")
  void onlyTrianglesGetLevelsAndNoneIsEmpty(@ForAll PrimitiveMode mode, @ForAll long seed) {
    Random random = new Random(seed);
    Geometry source =
        Samples.random(seed, mode, 3 + random.nextInt(100), random.nextBoolean() ? -1 : 90);

    List<Lod> lods =
        Samples.only(GenerateLods.apply(ModelData.of(source), SHARES, Samples.budget())).lods();

    assertThat(lods).hasSize(mode.name().startsWith("TRIANGLE") ? 3 : 0);
    assertThat(lods)
        .extracting(lod -> -lod.geometry().indexCount())
        .isSorted()
        .allMatch(count -> count != 0 && count % 3 == 0);
  }
}
