package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The long runs whose figures the manual gives. Times are printed, and never asserted. */
@Tag("long")
class SoakRun {
  @TempDir Path directory;

  @Test
  void eightProcessesSurviveRandomKills(@TempDir Path scratch) throws Exception {
    int kills = Integer.getInteger("meshcache.kills", 1000);
    long acknowledged = new KillRun(directory, 8).withFastStarts(scratch).run(kills, 256 << 20);
    System.out.printf(
        "soak: 8 processes, %d kills, %d acknowledged puts and removes, none lost%n",
        kills, acknowledged);
    assertThat(acknowledged).isGreaterThan(kills);
  }

  @Test
  void writingTwentyBudgetsKeepsEverythingFlat() throws IOException {
    long budget = 128 << 20;
    StoreDirectory files = new StoreDirectory(directory);
    List<long[]> samples = new ArrayList<>();
    long largest = 0;
    try (ModelStore store = ModelStore.builder(directory).maxBytes(budget).open()) {
      int next = 0;
      for (int round = 1; round <= 20; round++) {
        for (long written = 0; written < budget; next++) {
          int vertices = 500 + next * 7919 % 30_000;
          store.put("m" + next, Meshes.model(vertices, next));
          written += vertices * 12L;
          largest =
              Math.max(
                  largest,
                  files.diskBytes() - Files.size(files.catalog(files.generations().get(0))));
        }
        Waiting.until(
            "evicted segments are let go",
            () -> {
              System.gc();
              return mappings() <= store.stats().segments() + 1;
            });
        Runtime heap = Runtime.getRuntime();
        samples.add(
            new long[] {
              new File("/proc/self/fd").list().length,
              mappings(),
              heap.totalMemory() - heap.freeMemory()
            });
      }
    }
    long[] early = samples.get(2);
    long[] late = samples.get(19);
    System.out.printf(
        "soak: 20 budgets of %d: segments at most %d; descriptors, mappings, heap after 3: %s, after 20: %s%n",
        budget, largest, Arrays.toString(early), Arrays.toString(late));
    assertThat(largest).isLessThanOrEqualTo(budget);
    assertThat(late[0]).isLessThanOrEqualTo(early[0] + 6);
    assertThat(late[1]).isLessThanOrEqualTo(early[1] + 3);
    assertThat(late[2]).isLessThanOrEqualTo(early[2] + (4 << 20));
  }

  private long mappings() {
    String maps = new String(Folders.read(Path.of("/proc/self/maps")), StandardCharsets.UTF_8);
    return maps.lines().filter(line -> line.contains(directory + "/segments")).count();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.7, 0.9, 1.1})
  void zipfHitRateIsCloseToAnExactLru(double exponent) {
    int vertices = 2000;
    int modelBytes = vertices * 14;
    long budget = 32 << 20;
    int capacity = (int) (budget / modelBytes);
    double[] cumulative = new double[4 * capacity];
    Arrays.setAll(cumulative, i -> (i == 0 ? 0 : cumulative[i - 1]) + Math.pow(i + 1, -exponent));
    Map<Integer, Boolean> lru = new LinkedHashMap<>(16, 0.75f, true);
    SplittableRandom random = new SplittableRandom(1);
    int requests = 60_000;
    int hits = 0;
    int lruHits = 0;
    try (ModelStore store = ModelStore.builder(directory).maxBytes(budget).open()) {
      for (int i = -requests / 4; i < requests; i++) {
        int found =
            Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
        int model = found < 0 ? -found - 1 : found;
        boolean hit = store.get("m" + model) != null;
        if (!hit) {
          store.put("m" + model, ModelData.of(unshared(vertices, model)));
        }
        hits += hit && i >= 0 ? 1 : 0;
        lruHits += lru.put(model, true) != null && i >= 0 ? 1 : 0;
        if (lru.size() > capacity) {
          lru.remove(lru.keySet().iterator().next());
        }
      }
    }
    System.out.printf(
        "soak: Zipf %.1f: hit rate %.1f%%, exact LRU %.1f%%%n",
        exponent, 100.0 * hits / requests, 100.0 * lruHits / requests);
    assertThat(100.0 * (lruHits - hits) / requests).isLessThan(5);
  }

  private static Geometry unshared(int vertices, int seed) {
    return Meshes.strip(vertices, seed).toBuilder()
        .indices(new Random(seed).ints(vertices, 0, vertices).toArray())
        .build();
  }

  @Test
  void aMillionModelsCostNoMoreThanAThousand() {
    Path small = fill("small", 1000);
    Path large = fill("large", 1_000_000);
    long[][] opens = new long[2][2000];
    for (int i = 0; i < opens[0].length; i++) {
      opens[0][i] = openAndRestore(small, i % 1000);
      opens[1][i] = openAndRestore(large, i * 499);
    }
    long[][] puts = new long[2][500];
    try (ModelStore few = ModelStore.open(small);
        ModelStore many = ModelStore.open(large)) {
      for (int i = 0; i < puts[0].length; i++) {
        puts[0][i] = put(few, 2_000_000 + i);
        puts[1][i] = put(many, 2_000_000 + i);
      }
      assertThat(many.stats().models()).isEqualTo(1_000_500);
    }
    report("open and first restore", opens);
    report("put", puts);
  }

  private Path fill(String name, int models) {
    try (ModelStore store = ModelStore.open(directory.resolve(name))) {
      for (int first = 0; first < models; first += 1000) {
        Map<String, ModelData> batch = new HashMap<>();
        for (int i = first; i < first + 1000; i++) {
          batch.put("m" + i, Meshes.model(24, i));
        }
        store.putAll(batch);
      }
    }
    System.gc();
    return directory.resolve(name);
  }

  private static long put(ModelStore store, int index) {
    ModelData data = Meshes.model(24, index);
    long start = System.nanoTime();
    store.put("m" + index, data);
    return System.nanoTime() - start;
  }

  private static long openAndRestore(Path directory, int index) {
    long start = System.nanoTime();
    try (ModelStore store = ModelStore.open(directory)) {
      store.require("m" + index);
      return System.nanoTime() - start;
    }
  }

  private static void report(String what, long[][] nanos) {
    Arrays.stream(nanos).forEach(Arrays::sort);
    double few = nanos[0][nanos[0].length / 2] / 1e3;
    double many = nanos[1][nanos[1].length / 2] / 1e3;
    System.out.printf(
        "soak: %s, median: %.0f us at 1,000 models, %.0f us at 1,000,000: %.2f times%n",
        what, few, many, many / few);
  }
}
