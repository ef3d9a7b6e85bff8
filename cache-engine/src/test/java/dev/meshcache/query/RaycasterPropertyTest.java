package dev.meshcache.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Transform;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.testing.BruteForce;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.SceneTriangles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RaycasterPropertyTest {
  private static final int QUERIES = 30;

  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  private static void check(int from, int to, IntFunction<List<Model>> copies) {
    long hits = 0;
    long touches = 0;
    for (int seed = from; seed < to; seed++) {
      List<Model> models = copies.apply(seed);
      BruteForce expected = new BruteForce(models.get(0));
      try {
        expected.check(models, new Random(seed), QUERIES);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
      hits += expected.hits();
      touches += expected.touches();
    }
    assertThat(hits).isGreaterThan((to - from) * QUERIES / 4L);
    assertThat(touches).isGreaterThan((long) (to - from) * QUERIES);
  }

  @Test
  void raysAndBoxesAgreeWithBruteForce() {
    check(0, 16, seed -> List.of(RandomScenes.of(seed).toModel()));
  }

  @Test
  @Tag("slow")
  void theyDoSoAsPutAsRestoredAndFromAPack() {
    Map<String, Model> put = new HashMap<>();
    ModelStore store = stores.open(directory.resolve("store"));
    for (int seed = 16; seed < 160; seed++) {
      put.put("m" + seed, store.put("m" + seed, RandomScenes.of(seed)));
    }
    Packs.write(directory.resolve("pack"), put);
    ModelStore again = stores.open(directory.resolve("store"));
    ModelStore pack = stores.open(directory.resolve("pack"));
    check(
        16,
        160,
        seed -> List.of(put.get("m" + seed), again.require("m" + seed), pack.require("m" + seed)));
  }

  @Test
  @Tag("long")
  void theyDoSoInManyMoreScenes() {
    check(160, 6000, seed -> List.of(RandomScenes.of(seed).toModel()));
  }

  /** Each face of a lumpy, closed cube is a primitive, and they are spread over two nodes. */
  private static Model closed(Random random, Transform transform) {
    int n = 4;
    Map<List<Integer>, Float> lumps = new HashMap<>();
    List<PrimitiveData> faces = new ArrayList<>();
    for (int face = 0; face < 6; face++) {
      float[] xyz = new float[n * n * 18];
      for (int corner = 0; corner < n * n * 6; corner++) {
        int[] at = new int[3];
        at[face % 3] = face < 3 ? 0 : n;
        at[(face + 1) % 3] = corner / 6 % n + (0b010110 >> (corner % 6) & 1);
        at[(face + 2) % 3] = corner / 6 / n + (0b110100 >> (corner % 6) & 1);
        float lump =
            lumps.computeIfAbsent(
                Arrays.stream(at).boxed().toList(), unused -> 1 + random.nextFloat() / 8);
        for (int axis = 0; axis < 3; axis++) {
          xyz[corner * 3 + axis] = (at[axis] - n / 2f) * lump;
        }
      }
      faces.add(new PrimitiveData(Geometry.builder().positions(xyz).build(), -1));
    }
    return ModelAccess.withTrees(
            ModelData.builder()
                .meshes(
                    List.of(
                        MeshData.of("", faces.get(0)),
                        MeshData.of("", faces.subList(1, 6).toArray(PrimitiveData[]::new))))
                .nodes(List.of(NodeData.of("", transform, 0), NodeData.of("", transform, 1)))
                .build())
        .toModel();
  }

  @Test
  void noRayLeavesAClosedMeshThroughACornerOrAnEdge() {
    Random random = new Random(1);
    Hit hit = new Hit();
    float[] turn = {0.1825742f, 0.3651484f, 0.5477226f, 0.7302967f};
    float[][] scales = {
      {1, 1, 1}, {-3, 0.01f, 70}, {1e-25f, 1e-25f, 1e-25f}, {1e30f, 1e30f, 1e22f}
    };
    for (int round = 0; round < 12; round++) {
      float[] scale = scales[round % 4];
      float shift = round < 4 ? 0 : 1000 * scale[0];
      float[] rotation = round < 8 ? turn : new float[] {0, 0, 0, 1};
      Model model = closed(random, Transform.of(new float[] {shift, 0, -shift}, rotation, scale));
      Raycaster rays = Raycaster.of(model);
      int escaped = 0;
      for (SceneTriangles.Placed triangle : SceneTriangles.of(model).values()) {
        for (int i = 0; i < 12; i++) {
          double[] from = triangle.corners()[i % 3];
          double[] to = triangle.corners()[(i + 1) % 3];
          double along = i < 3 ? 0 : i < 6 ? 0.5 : random.nextDouble();
          double x = from[0] + along * (to[0] - from[0]) - shift;
          double y = from[1] + along * (to[1] - from[1]);
          double z = from[2] + along * (to[2] - from[2]) + shift;
          escaped += rays.cast(shift, 0, -shift, x, y, z, Double.POSITIVE_INFINITY, hit) ? 0 : 1;
        }
      }
      assertThat(escaped).as("round %d", round).isZero();
    }
  }
}
