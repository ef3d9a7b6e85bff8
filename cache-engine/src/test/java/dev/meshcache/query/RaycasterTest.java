package dev.meshcache.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.DecodedMemory;
import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.SceneData;
import dev.meshcache.Skin;
import dev.meshcache.Transform;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ProcessMemory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RaycasterTest {
  private static final double FAR = Double.POSITIVE_INFINITY;
  private static final Geometry TRIANGLE =
      Geometry.builder().positions(0, 0, 0, 4, 0, 0, 0, 4, 0).build();

  private final Hit hit = new Hit();

  private static Raycaster of(ModelData data) {
    return Raycaster.of(ModelAccess.withTrees(data).toModel());
  }

  private static ModelData.Builder placed(Geometry geometry, NodeData... nodes) {
    return ModelData.builder()
        .meshes(List.of(MeshData.of("", new PrimitiveData(geometry, -1))))
        .nodes(List.of(nodes));
  }

  private static NodeData node(Transform transform, int skin, Attribute... instances) {
    return new NodeData(
        Metadata.NONE, transform, 0, skin, -1, List.of(), List.of(), List.of(instances));
  }

  private static Transform scale(float x, float y, float z) {
    return Transform.of(new float[3], new float[] {0, 0, 0, 1}, new float[] {x, y, z});
  }

  private int touching(Raycaster rays, double... box) {
    return rays.overlap(box[0], box[1], box[2], box[3], box[4], box[5], hit, each -> true);
  }

  @Test
  void aHitSaysWhereItIsInTheWorld() {
    Attribute moves = Attribute.ofFloats("TRANSLATION", 3, new float[] {0, 0, -1, 0, 0, 1});
    Raycaster rays =
        of(placed(TRIANGLE, node(Transform.IDENTITY, -1), node(scale(2, 1, 3), -1, moves)).build());

    assertThat(rays.cast(2, 2, 10, 0, 0, -1e-200, FAR, hit)).isTrue();
    assertThat(List.of(hit.node(), hit.instance(), hit.primitive(), hit.triangle()))
        .containsExactly(1, 1, 0, 0);
    assertThat(List.of(hit.distance(), hit.u(), hit.v())).containsExactly(7f, 0.25f, 0.5f);
    assertThat(List.of(hit.normalX(), hit.normalY(), hit.normalZ())).containsExactly(0f, 0f, 1f);

    assertThat(rays.cast(1, 1, -1, -0.0, 0, 1e200, FAR, hit)).isTrue();
    assertThat(List.of(hit.node(), hit.instance())).containsExactly(0, -1);
    assertThat(List.of(hit.distance(), hit.normalZ())).containsExactly(1f, 1f);
  }

  @Test
  void aMirrorKeepsTheFrontAndAFlattenedMeshIsStillHit() {
    for (float[] sizes : new float[][] {{-1, 1, 1, 1}, {-1, 1, -1, -1}, {-1, -1, 0, 1}}) {
      Raycaster rays = of(placed(TRIANGLE, node(scale(sizes[0], sizes[1], sizes[2]), -1)).build());
      assertThat(rays.cast(-1, sizes[1], 5, 0, 0, -1, FAR, hit)).isTrue();
      assertThat(List.of(hit.distance(), hit.normalZ())).containsExactly(5f, sizes[3]);
    }
  }

  @Test
  void bothEndsOfARayCountAndSoDoEdges() {
    Raycaster rays = of(ModelData.of(TRIANGLE));
    assertThat(rays.cast(1, 1, 0, 0, 0, -1, 0, hit)).isTrue();
    assertThat(Float.floatToRawIntBits(hit.distance())).isZero();
    assertThat(rays.cast(1, 1, 2, 0, 0, -9, 2, hit)).isTrue();
    assertThat(rays.cast(1, 1, 2, 0, 0, -9, Math.nextDown(2f), hit)).isFalse();
    assertThat(rays.cast(1, 1, 2, 0, 0, 1, FAR, hit)).isFalse();
    assertThat(rays.cast(-1, 1, 0, 1, 0, 0, FAR, hit)).as("in its plane").isFalse();
    assertThat(rays.cast(5, 7, 3, -1, -7, -3, FAR, hit)).as("at a corner").isTrue();
    assertThat(rays.cast(2, 2, 1, 0, 0, -1, FAR, hit)).isTrue();
    assertThat(rays.cast(2, 2 + 1e-14, 1, 0, 0, -1, FAR, hit)).isFalse();
    for (int i = 1; i < 50; i++) {
      assertThat(rays.cast(1, 1, i / 7.0, 0.01, 0.02, -1, FAR, hit)).isTrue();
      assertThat(rays.cast(1, 1, i / 7.0, 0.01, 0.02, -1, hit.distance(), hit)).isTrue();
    }
  }

  @Test
  void aRayThatIsNoneMissesAndLeavesTheHit() {
    Raycaster rays = of(ModelData.of(TRIANGLE));
    rays.cast(1, 1, 3, 0, 0, -1, FAR, hit);
    for (int i = 0; i < 7; i++) {
      for (double wrong : new double[] {Double.NaN, -FAR, i < 6 ? FAR : -1}) {
        double[] r = {1, 1, 1, 0, 0, -1, 9};
        r[i] = wrong;
        assertThat(rays.cast(r[0], r[1], r[2], r[3], r[4], r[5], r[6], hit)).isFalse();
        assertThat(rays.castAny(r[0], r[1], r[2], r[3], r[4], r[5], r[6], hit)).isFalse();
      }
    }
    assertThat(rays.cast(1, 1, 0, 0, 0, 0, FAR, hit)).isFalse();
    assertThat(hit.distance()).isEqualTo(3);
  }

  @Test
  void aBoxFindsWhatItOnlyTouchesAndNothingBeside() {
    Raycaster rays = of(ModelData.of(TRIANGLE));
    assertThat(touching(rays, 2, 2, 0, 3, 3, 1)).isOne();
    assertThat(touching(rays, 2 + 1e-14, 2, 0, 3, 3, 1)).isZero();
    assertThat(touching(rays, 1, 1, 0, 1, 1, 0)).isOne();
    assertThat(touching(rays, 3, 1, -FAR, FAR, FAR, FAR)).isOne();
    assertThat(touching(rays, 3, 1.5, -FAR, FAR, FAR, FAR)).isZero();
    assertThat(touching(rays, 2, 1, -1, 1, 2, 1)).isZero();
    assertThat(touching(rays, Double.NaN, 0, -1, 1, 2, 1)).isZero();
  }

  @Test
  void aVisitorMayStopOrCastButNotNestWithItsOwnHit() {
    Raycaster rays = of(ModelData.of(TRIANGLE, TRIANGLE, TRIANGLE));
    assertThat(rays.overlap(0, 0, 0, 1, 1, 1, hit, each -> false)).isOne();
    assertThatIllegalStateException()
        .isThrownBy(
            () -> rays.overlap(0, 0, 0, 1, 1, 1, hit, each -> touching(rays, new double[6]) > 0))
        .withMessageContaining("a Hit of its own");
    assertThat(rays.overlap(0, 0, 0, 1, 1, 1, hit, it -> rays.cast(1, 1, 1, 0, 0, -1, 2, it)))
        .isEqualTo(3);
  }

  @Test
  void aSkinnedMeshIsWhereItsHeaviestJointPutsIt() {
    Geometry skinned =
        TRIANGLE.toBuilder()
            .attribute(Attribute.ofFloats("JOINTS_0", 2, new float[] {0, 1, 0, 1, 0, 1}))
            .attribute(Attribute.ofFloats("WEIGHTS_0", 2, new float[] {0, 1, 0, 1, 0, 1}))
            .build();
    float[] binds = new float[32];
    scale(10, 10, 10).copyMatrixTo(binds, 16);
    Skin skin = new Skin(Metadata.NONE, List.of(0, 1), -1, Attribute.ofFloats("binds", 16, binds));
    PrimitiveData rigid = new PrimitiveData(TRIANGLE, -1);
    NodeData joint = NodeData.of("", Transform.translation(0, 0, 2), -1);
    Raycaster rays =
        of(
            placed(skinned, node(Transform.translation(0, 0, 7), 0), joint)
                .meshes(List.of(MeshData.of("", rigid, new PrimitiveData(skinned, -1))))
                .skins(List.of(skin))
                .build());

    assertThat(rays.cast(30, 1, 10, 0, 0, -1, FAR, hit)).isTrue();
    assertThat(List.of(hit.node(), hit.primitive(), (int) hit.distance())).containsExactly(0, 1, 8);
    assertThat(rays.cast(1, 1, 10, 0, 0, -1, FAR, hit)).isTrue();
    assertThat(List.of(hit.node(), hit.primitive(), (int) hit.distance())).containsExactly(0, 0, 3);
  }

  @Test
  void onlyTheSceneCountsAndEachNodeOnce() {
    NodeData node = node(Transform.IDENTITY, -1);
    List<SceneData> twice = List.of(new SceneData(Metadata.NONE, List.of(1, 1)));
    assertThat(touching(of(placed(TRIANGLE, node, node).scenes(twice).build()), new double[6]))
        .isOne();
    assertThat(hit.node()).isOne();
    assertThat(of(ModelData.builder().build()).cast(0, 0, 0, 1, 1, 1, FAR, hit)).isFalse();
  }

  @Test
  void withoutTreesItNamesTheOptionAndAChangedModelGetsNewOnes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Raycaster.of(ModelData.of(TRIANGLE).toModel()))
        .withMessageContainingAll("ImportOptions.withRaycast(true)", "--raycast");

    Model first = ModelAccess.withTrees(ModelData.of(TRIANGLE)).toModel();
    List<NodeData> moved = List.of(node(Transform.translation(0, 0, 4), -1));
    Raycaster rays = Raycaster.of(first.toData().toBuilder().nodes(moved).build().toModel());
    assertThat(rays.cast(1, 1, 10, 0, 0, -1, FAR, hit)).isTrue();
    assertThat(hit.distance()).isEqualTo(6);
  }

  private static double sweep(Raycaster rays, Random random, Hit hit, Predicate<Hit> visitor) {
    double sum = 0;
    for (int i = 0; i < 300; i++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      sum += rays.cast(x, y, 5, 0.01, 0, -1, FAR, hit) ? hit.distance() + hit.triangle() : 0;
      sum += rays.castAny(x, y, -5, 0, 0.01, 1, FAR, hit) ? 1 : 0;
      sum += rays.overlap(x, y, -1, x + 0.01, y + 0.01, 1, hit, visitor);
    }
    return sum;
  }

  private static Raycaster compressed() {
    Geometry strip = Meshes.strip(100, 1);
    return of(
        placed(strip, node(Transform.IDENTITY, -1), node(scale(1, 1, 0), -1))
            .compression(Compression.ALL)
            .build());
  }

  @Test
  void queriesAllocateNothingEvenAfterDecodedMemoryHasLetGo() {
    Raycaster rays = compressed();
    Random random = new Random(1);
    Predicate<Hit> visitor = each -> true;
    Runnable queries = () -> sweep(rays, random, hit, visitor);
    assertThat(sweep(rays, random, hit, visitor)).isGreaterThan(300);
    // The JVM makes a class's string constants when it first compiles it.
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 3; round++) {
      DecodedMemory.clear();
      least = Math.min(least, Heap.allocatedBy(queries));
    }
    assertThat(least).isZero();
  }

  @Test
  void primitivesThatShareCompressedPositionsShareOneDecodedCopy() {
    int bytes = 120_000;
    Geometry all = Geometry.builder().positions(new float[bytes / Float.BYTES]).build();
    Geometry[] parts = new Geometry[100];
    Arrays.setAll(parts, i -> all.toBuilder().indices(new int[] {i, i + 1, i + 2}).build());
    ModelData data = ModelData.of(parts).toBuilder().compression(Compression.ALL).build();
    Model model = ModelAccess.withTrees(data).toModel();
    long bound = DecodedMemory.maxBytes();
    DecodedMemory.setMaxBytes(bytes / 2);
    try {
      long before = ProcessMemory.directBytes();
      Raycaster rays = Raycaster.of(model);
      assertThat(ProcessMemory.directBytes() - before).isLessThan(10L * bytes);
      assertThat(touching(rays, new double[6])).isEqualTo(parts.length);
    } finally {
      DecodedMemory.setMaxBytes(bound);
    }
  }

  @Test
  void threadsThatShareOneGetTheSameAnswers() {
    Raycaster rays = compressed();
    double alone = sweep(rays, new Random(1), hit, each -> true);
    assertThat(
            IntStream.range(0, 8)
                .parallel()
                .mapToDouble(i -> sweep(rays, new Random(1), new Hit(), each -> true))
                .toArray())
        .containsOnly(alone);
  }
}
