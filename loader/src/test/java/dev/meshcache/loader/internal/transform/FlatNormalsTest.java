package dev.meshcache.loader.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FlatNormalsTest {
  private static final float[] SQUARE = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};

  private static Geometry flat(Geometry geometry) {
    return Samples.only(FlatNormals.apply(ModelData.of(geometry), Samples.budget()));
  }

  private static Geometry.Builder square() {
    return Geometry.builder().positions(SQUARE).indices(0, 1, 2, 0, 2, 3);
  }

  private static Vector3d value(Geometry geometry, int target, String name, int vertex) {
    Vector3d value = Samples.vector(geometry.attribute(name), vertex);
    return target < 0
        ? value
        : value.add(Samples.vector(geometry.morphTargets().get(target).attribute(name), vertex));
  }

  /** Holds the normals, at rest and in each target, against the triangles that have an area. */
  private static void assertFlat(Geometry geometry) {
    int[] corners = Topology.list(geometry);
    double worst = 0;
    for (int target = -1; target < geometry.morphTargets().size(); target++) {
      for (int i = 0; i < corners.length; i++) {
        int at = i - i % 3;
        Vector3d origin = value(geometry, target, "POSITION", corners[at]);
        Vector3d face =
            value(geometry, target, "POSITION", corners[at + 1])
                .sub(origin)
                .cross(value(geometry, target, "POSITION", corners[at + 2]).sub(origin));
        Vector3d normal = value(geometry, target, "NORMAL", corners[i]);
        worst = Math.max(worst, Math.abs(normal.length() - 1));
        worst = Math.max(worst, face.length() > 0 ? normal.distance(face.normalize()) : 0);
      }
    }
    assertThat(worst).isLessThan(1e-4);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"})
  void everyTriangleFacesItsWayAndKeepsItsCorners(PrimitiveMode mode) {
    for (int corners : new int[] {-1, 0, 2, 200}) {
      Geometry before = Samples.withLevel(Samples.random(corners, mode, 60, corners));

      Geometry after = flat(before);

      assertFlat(after);
      Geometry stripped = Samples.without(after, Set.of("NORMAL"));
      assertThat(Samples.shapes(stripped)).isEqualTo(Samples.shapes(before));
      assertThat(Samples.shapes(stripped.lods().get(0).geometry()))
          .isEqualTo(Samples.shapes(before.lods().get(0).geometry()));
    }
  }

  @Test
  void aSlantedPlaneIsNotSplitForItsRounding() {
    float[] slanted = SQUARE.clone();
    for (int i = 0; i < slanted.length; i += 3) {
      slanted[i + 2] = 0.7f + 0.1f * slanted[i] + 0.3f * slanted[i + 1];
    }
    Geometry before =
        Geometry.builder().mode(PrimitiveMode.TRIANGLE_FAN).positions(slanted).build();

    Geometry after = flat(before);

    assertThat(after.attribute("POSITION")).isSameAs(before.attribute("POSITION"));
    assertThat(after.mode()).isEqualTo(PrimitiveMode.TRIANGLE_FAN);
    assertThat(after.isIndexed()).isFalse();
  }

  @Test
  void aFoldThatOnlyATargetMakesIsSplit() {
    float[] lift = new float[12];
    lift[11] = 1;
    MorphTarget target = new MorphTarget(List.of(Attribute.ofFloats("POSITION", 3, lift)));

    Geometry after = flat(square().morphTargets(List.of(target)).build());

    assertThat(after.vertexCount()).isEqualTo(6);
    assertFlat(after);
  }

  /** Triangles times targets would be 10^11 steps. */
  @Test
  @Tag("slow")
  @Timeout(30)
  void targetsThatMoveNothingCostNothingForEachTriangle() {
    Geometry before =
        Geometry.builder()
            .positions(SQUARE)
            .indices(new int[3 * 500_000])
            .morphTargets(Collections.nCopies(200_000, new MorphTarget(List.of())))
            .build();

    Geometry after = flat(before);

    assertThat(after.attribute("NORMAL").count()).isEqualTo(4);
    assertThat(after.morphTargets()).hasSize(200_000);
  }

  @Test
  void tangentsWithoutNormalsGo() {
    MorphTarget target = new MorphTarget(List.of(Attribute.ofFloats("TANGENT", 3, SQUARE)));

    Geometry after =
        flat(
            square()
                .attribute(Attribute.ofFloats("TANGENT", 4, new float[16]))
                .morphTargets(List.of(target))
                .build());

    assertThat(Vertices.streams(after))
        .extracting(Attribute::name)
        .containsExactly("POSITION", "NORMAL");
  }

  @Test
  void pointsLinesAndGivenNormalsStay() {
    for (Geometry geometry :
        List.of(
            square().mode(PrimitiveMode.POINTS).build(),
            square().mode(PrimitiveMode.LINE_LOOP).build(),
            Samples.hill(3))) {
      assertThat(flat(geometry)).isSameAs(geometry);
    }
  }

  @Test
  void indicesWidenJustWhenTheCountPasses65535() {
    for (int count : new int[] {65_535, 65_536, 65_537}) {
      // A fold along the diagonal gives two more vertices.
      float[] xyz = Arrays.copyOf(SQUARE, 3 * (count - 2));
      xyz[11] = 1;

      Geometry after =
          flat(
              Geometry.builder()
                  .positions(xyz)
                  .indices(IndexType.UINT16, 0, 1, 2, 0, 2, 3)
                  .build());

      assertThat(after.indexType())
          .isEqualTo(count == 65_535 ? IndexType.UINT16 : IndexType.UINT32);
      assertThat(Topology.list(after)).containsExactly(0, 1, 2, count - 2, count - 1, 3);
      assertFlat(after);
    }
  }
}
