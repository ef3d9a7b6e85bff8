package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveMode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OptimizeTest {
  @Property(tries = 200, seed = "5")
  void drawsTheSameShapesWithTheSameWinding(@ForAll PrimitiveMode mode, @ForAll long seed) {
    Random random = new Random(seed);
    int corners = random.nextInt(4) == 0 ? -1 : random.nextInt(400);
    Geometry source =
        Samples.withLevel(Samples.random(seed, mode, 1 + random.nextInt(200), corners));

    Geometry result = Samples.only(Optimize.apply(ModelData.of(source), Samples.budget()));

    assertThat(result.mode()).isEqualTo(mode);
    assertThat(result.indexType()).isEqualTo(source.indexType());
    assertThat(Samples.shapes(result)).isEqualTo(Samples.shapes(source));
    assertThat(Samples.shapes(result.lods().get(0).geometry()))
        .isEqualTo(Samples.shapes(source.lods().get(0).geometry()));
    if (result.isIndexed()) {
      assertThat(IntStream.range(0, result.vertexCount()).mapToObj(i -> Samples.vertex(result, i)))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aShuffledSurfaceMissesTheVertexCacheLess() {
    Geometry hill = Samples.hill(40);
    List<Integer> order =
        IntStream.range(0, hill.indexCount() / 3).boxed().collect(Collectors.toList());
    Collections.shuffle(order, new Random(1));
    int[] shuffled = new int[hill.indexCount()];
    Arrays.setAll(shuffled, i -> hill.index(order.get(i / 3) * 3 + i % 3));
    Geometry source = hill.toBuilder().indices(shuffled).build();

    assertThat(missesPerTriangle(source)).isGreaterThan(2.5);
    assertThat(
            missesPerTriangle(Samples.only(Optimize.apply(ModelData.of(source), Samples.budget()))))
        .isLessThan(0.8);
  }

  @Test
  void positionsThatAreNoNumbersSurvive() {
    Geometry source =
        Geometry.builder()
            .positions(0, 0, 0, Float.NaN, 1, 0, 3e38f, Float.NEGATIVE_INFINITY, 1, -3e38f, 0, 0)
            .indices(0, 1, 2, 2, 1, 3)
            .build();

    ModelData result =
        GenerateLods.apply(
            Optimize.apply(ModelData.of(source), Samples.budget()), List.of(0.5), Samples.budget());

    assertThat(Samples.shapes(Samples.only(result))).isEqualTo(Samples.shapes(source));
    assertThat(Samples.only(result).lods().get(0).error()).isFinite();
  }

  @Test
  void primitivesOverOneLargeStreamTakeOnlyWhatTheyDraw() {
    Geometry.Builder shared = Samples.hill(260).toBuilder();
    ModelData source =
        ModelData.of(
            shared.indices(7, 67_000, 0, 0, 67_000, 9).build(),
            shared.indices(7, 67_000, 0, 0, 67_000, 9).build(),
            shared.indices(7, 67_000, 0, 0, 67_000, 8).build());

    for (ModelData result :
        List.of(
            Optimize.apply(source, Samples.budget()), Split16.apply(source, Samples.budget()))) {
      List<Geometry> geometries = Samples.geometries(result);
      assertThat(Samples.shapes(geometries)).isEqualTo(Samples.shapes(Samples.geometries(source)));
      assertThat(geometries).allMatch(geometry -> geometry.vertexCount() == 4);
      assertThat(geometries.get(1)).isSameAs(geometries.get(0));
    }
  }

  private static double missesPerTriangle(Geometry geometry) {
    Deque<Integer> cache = new ArrayDeque<>();
    int misses = 0;
    for (int index : Topology.indices(geometry)) {
      if (!cache.contains(index)) {
        cache.addLast(index);
        if (++misses > 16) {
          cache.removeFirst();
        }
      }
    }
    return misses * 3.0 / geometry.indexCount();
  }
}
