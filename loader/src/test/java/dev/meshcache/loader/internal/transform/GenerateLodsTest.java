package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.internal.bytes.Arena;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateLodsTest {
  private static final int SIDE = 21;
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

  /** A flat sheet, of which each target lifts the vertices by what the function gives. */
  private static Geometry morphed(int targets, ToDoubleBiFunction<Integer, Integer> lift) {
    float[] flat = new float[3 * SIDE * SIDE];
    for (int vertex = 0; vertex < SIDE * SIDE; vertex++) {
      flat[3 * vertex] = 10f * (vertex % SIDE) / (SIDE - 1);
      flat[3 * vertex + 1] = 10f * (vertex / SIDE) / (SIDE - 1);
    }
    List<MorphTarget> all = new ArrayList<>();
    for (int target = 0; target < targets; target++) {
      float[] moves = new float[flat.length];
      for (int vertex = 0; vertex < SIDE * SIDE; vertex++) {
        moves[3 * vertex + 2] = (float) lift.applyAsDouble(target, vertex);
      }
      all.add(new MorphTarget(List.of(Attribute.ofFloats("POSITION", 3, moves))));
    }
    return Geometry.builder()
        .attributes(List.of(Attribute.ofFloats("POSITION", 3, flat)))
        .morphTargets(all)
        .indices(IndexType.UINT32, Topology.indices(Samples.hill(SIDE)))
        .build();
  }

  private static List<Lod> levels(Geometry geometry) {
    return Samples.only(GenerateLods.apply(ModelData.of(geometry), SHARES, Samples.budget()))
        .lods();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void aVertexThatATargetMovesFarIsKept(int targets) {
    // The last target lifts it, and an earlier one lowers it as much.
    Geometry sheet =
        morphed(
            targets,
            (target, vertex) ->
                vertex != 220 ? 0 : target == targets - 1 ? 5 : target == targets - 9 ? -5 : 0);

    for (Lod lod : levels(sheet)) {
      assertThat(Topology.indices(lod.geometry())).contains(220);
      assertThat(lod.geometry().indexCount()).isLessThan(sheet.indexCount() * 6 / 10);
    }
  }

  @Test
  void theErrorCoversWhatATargetMovesAndTheLevelCannotKeep() {
    Geometry spikes =
        morphed(1, (target, vertex) -> vertex % SIDE % 2 == 1 && vertex / SIDE % 2 == 1 ? 5 : 0);

    assertThat(levels(spikes).get(2).error()).isBetween(0.49f, 0.75f);
  }

  @Test
  void driftIsMeasuredFromTheLevelsSurface() {
    Geometry sheet =
        morphed(2, (target, vertex) -> target * vertex % SIDE + (vertex == 220 ? 3 * target : 0));
    int[] all = IntStream.range(0, SIDE * SIDE).toArray();
    int last = all.length - 1;
    IntBuffer corners = IntBuffer.wrap(new int[] {0, SIDE - 1, last, 0, last, last - SIDE + 1});
    try (Arena arena = new Arena()) {
      FloatBuffer positions = Vertices.positions(sheet.attribute("POSITION"), all, arena);
      MorphDrift drift =
          new MorphDrift(sheet, all, positions, IntBuffer.wrap(Topology.indices(sheet)));

      assertThat(drift.measure(corners)).isBetween(2.999f, 3.001f);
    }
  }

  @Test
  void aTargetThatOnlyTiltsAddsNoError() {
    Geometry tilted = morphed(1, (target, vertex) -> vertex % SIDE);
    Geometry still = morphed(1, (target, vertex) -> 0);

    assertThat(levels(tilted).get(2).error()).isLessThan(levels(still).get(2).error() + 0.01f);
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
