package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
  private static final int[] VERTEX_COUNTS = {
    3, 255, 256, 257, 32_767, 32_768, 32_769, 65_534, 65_535, 65_536, 65_537, 70_000
  };

  @TempDir Path directory;

  @Test
  void indexWidthSurvivesOnBothSidesOfEveryBoundary() {
    try (ModelStore store = ModelStore.open(directory)) {
      for (int vertices : VERTEX_COUNTS) {
        checkStrip(store.put("mesh" + vertices, Meshes.model(vertices, 0)), vertices);
        checkStrip(store.require("mesh" + vertices), vertices);
      }
    }
    String loaded =
        ChildJvm.of(Restart.class, directory).withoutWriteFlags().flags("-verbose:class").output();
    assertThat(loaded)
        .contains("all equal")
        .doesNotContain("net.openhft")
        .doesNotContain("internal.store.write");
  }

  static final class Restart {
    public static void main(String[] args) {
      try (ModelStore store = ModelStore.open(Path.of(args[0]))) {
        for (int vertices : VERTEX_COUNTS) {
          checkStrip(store.require("mesh" + vertices), vertices);
        }
      }
      System.out.println("all equal");
    }
  }

  private static void checkStrip(Model model, int vertices) {
    Geometry geometry = model.meshes().get(0).primitives().get(0).geometry();
    assertThat(geometry.indexType())
        .isEqualTo(vertices <= 65_535 ? IndexType.UINT16 : IndexType.UINT32);
    int[] expected = new int[geometry.indexCount()];
    int[] actual = new int[geometry.indexCount()];
    Arrays.setAll(expected, i -> Math.floorMod(vertices - 1 - i, vertices));
    Arrays.setAll(actual, geometry::index);
    assertThat(actual).hasSizeGreaterThanOrEqualTo(vertices).isEqualTo(expected);
    assertThat(ModelDigest.of(model)).isEqualTo(ModelDigest.of(Meshes.model(vertices, 0)));
  }

  @Test
  void randomModelsComeBackEqual() {
    try (ModelStore store = ModelStore.open(directory)) {
      for (int seed = 0; seed < 300; seed++) {
        ModelData data = Meshes.random(seed);
        String expected = ModelDigest.of(data);
        assertThat(ModelDigest.of(store.put("m" + seed, data)))
            .as("seed %d", seed)
            .isEqualTo(expected);
        assertThat(ModelDigest.of(data.toModel())).as("seed %d", seed).isEqualTo(expected);
      }
    }
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      for (int seed = 0; seed < 300; seed++) {
        assertThat(ModelDigest.of(store.require("m" + seed)))
            .as("seed %d", seed)
            .isEqualTo(ModelDigest.of(Meshes.random(seed)));
      }
      assertThat(store.verify().damaged()).isEmpty();
      assertThat(store.keys()).hasSize(300);
    }
  }
}
