package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.DecodedMemory;
import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ProcessMemory;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * An hour of imports, compressed reads and evictions in a JVM that has no collector. Its heap only
 * grows, so the work is paced to fit 10 GB.
 */
@Tag("long")
@EnabledOnOs(OS.LINUX)
class ChurnRun {
  private static final int ROUNDS_A_MINUTE = 30;
  private static final int KEYS_A_ROUND = 6;
  private static final int CATALOG_BYTES_A_KEY = 130;
  private static final long BUDGET = 4 << 20;
  private static final long DECODED_BOUND = 8 << 20;
  private static final int PACKED_MODELS = 100;
  private static final int PACKED_VERTICES = 30_000;

  private static final String TEXTURED =
      """
      "images":[{"uri":"a.png"}],"textures":[{"source":0}],
      "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]
      """;

  /** How far the last third's peak may lie above the first's, while the JIT is still at work. */
  private static final Map<String, Long> SLACK =
      Map.of(
          "native KiB", 24L << 10,
          "direct KiB", 2L << 10,
          "disk KiB", 1L << 10,
          "mappings", 8L,
          "descriptors", 8L);

  @TempDir Path temp;

  @Test
  void churnWithNoCollectionKeepsAllButOldCatalogsFlat() throws IOException {
    int minutes = Math.max(12, Integer.getInteger("meshcache.minutes", 60));
    Map<String, ModelData> packed = new HashMap<>();
    for (int i = 0; i < PACKED_MODELS; i++) {
      packed.put(
          "m" + i,
          Meshes.model(PACKED_VERTICES, i).toBuilder().compression(Compression.ALL).build());
    }
    try (ModelStore store = ModelStore.open(temp.resolve("pack"))) {
      store.putAll(packed);
    }
    String heap = 1024 + 150 * minutes + "m";
    Process game =
        ChildJvm.of(Game.class, temp, minutes)
            .flags("-XX:-UseSerialGC", "-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC")
            .flags(
                "-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch", "-XX:EpsilonMaxTLABSize=32k")
            .flags("-Djava.io.tmpdir=" + Files.createDirectory(temp.resolve("tmp")))
            .start();
    Map<String, List<Long>> samples = new TreeMap<>();
    try (BufferedReader lines = game.inputReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        System.out.println(line);
        for (String figure : line.startsWith("churn") ? line.split(", ", -1) : new String[0]) {
          String[] parts = figure.split("=", 2);
          samples.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(Long.valueOf(parts[1]));
        }
      }
      assertThat(game.onExit().join().exitValue()).isZero();
    } finally {
      game.destroyForcibly();
    }

    SLACK.forEach(
        (name, slack) -> {
          List<Long> all = samples.get(name);
          assertThat(all).hasSize(minutes);
          assertThat(peak(all.subList(minutes - minutes / 3, minutes)))
              .as(name)
              .isLessThanOrEqualTo(peak(all.subList(0, minutes / 3)) + slack);
        });
    assertThat(peak(samples.get("evictions"))).isGreaterThan(minutes * ROUNDS_A_MINUTE * 2L);
    // The one thing that does grow: hits read a catalog with no lease, so only a collection ends
    // it.
    assertThat(peak(samples.get("old catalogs KiB")) << 10)
        .isLessThan((long) minutes * ROUNDS_A_MINUTE * KEYS_A_ROUND * CATALOG_BYTES_A_KEY);
    assertThat(peak(samples.get("direct KiB"))).isLessThan(2 * DECODED_BOUND >> 10);
    assertThat(peak(samples.get("disk KiB"))).isLessThan(3 * BUDGET >> 10);
  }

  private static long peak(List<Long> samples) {
    return samples.stream().mapToLong(Long::longValue).max().orElseThrow();
  }

  /** Has a cache of each kind of segment, and a compressed pack. */
  static final class Game {
    private final Path root;
    private final List<ModelCache> caches = new ArrayList<>();
    private final ModelStore pack;
    private final FloatBuffer onHeap = FloatBuffer.allocate(3 * PACKED_VERTICES);
    private final ByteBuffer direct = ByteBuffer.allocateDirect(12 * PACKED_VERTICES);

    Game(Path root) {
      this.root = root;
      pack = ModelStore.openReadOnly(root.resolve("pack"));
      for (SegmentKind kind : SegmentKind.values()) {
        caches.add(
            ModelCache.builder(root.resolve(kind.name()))
                .assetRoot(root)
                .segments(kind)
                .maxBytes(BUDGET)
                .importOptions(TexturedProject.RGBA.withCompression(Compression.ALL))
                .open());
      }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
      DecodedMemory.setMaxBytes(DECODED_BOUND);
      Game game = new Game(Path.of(args[0]));
      long start = System.nanoTime();
      for (int round = 1; round <= Integer.parseInt(args[1]) * ROUNDS_A_MINUTE; round++) {
        game.importNewModels(round);
        game.readCompressed(round);
        if (round % ROUNDS_A_MINUTE == 0) {
          game.report(round / ROUNDS_A_MINUTE);
        }
        long due = start + TimeUnit.MINUTES.toNanos(round) / ROUNDS_A_MINUTE;
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      }
    }

    private void importNewModels(int round) throws IOException {
      Path level = Files.createDirectory(root.resolve("level" + round));
      for (int i = 0; i < 2; i++) {
        Files.write(
            level.resolve(i + ".glb"), GlbFiles.glb(4000, GlbFiles.UNSIGNED_INT, 2 * round + i));
      }
      Files.writeString(level.resolve("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 " + round + " 0\nf 1 2 3\n");
      // glTF 1.0 goes through Assimp.
      Files.write(level.resolve("old.bin"), GeneratedFiles.triangle());
      Files.writeString(level.resolve("old.gltf"), GeneratedFiles.version1("b", "old.bin"));
      Files.write(level.resolve("a.bin"), GlbFiles.triangleBin(round));
      Files.write(level.resolve("a.gltf"), GlbFiles.gltfWith("a.bin", TEXTURED));
      Files.write(
          level.resolve("a.png"),
          ImageFiles.write("png", 128, 128, (x, y) -> noise(round, x, y) | 0xFF0000FF).array());
      PreloadReport report = caches.get(round % caches.size()).preload(List.of(level)).join();
      if (report.imported() != 5 || report.uncached() > 0) {
        throw new AssertionError(report + " " + report.failures());
      }
      Folders.delete(level);
    }

    private static int noise(int round, int x, int y) {
      long mixed = ((long) round << 16 | x << 8 | y) * 0x9E3779B97F4A7C15L;
      return (int) ((mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L >>> 32);
    }

    /** Goes round models that decode to five times the bound, by each way of reading them. */
    private void readCompressed(int round) {
      for (int i = 0; i < 30; i++) {
        Geometry geometry = Labelled.geometry(pack.require("m" + (30 * round + i) % PACKED_MODELS));
        Attribute positions = geometry.attribute("POSITION");
        positions.copyTo(onHeap, 0);
        positions.copyTo(direct, 0);
        int vertex = geometry.index(round);
        if (positions.getFloat(vertex, 2) != onHeap.get(3 * vertex + 2)) {
          throw new AssertionError("wrong bytes in round " + round);
        }
      }
    }

    private void report(int minute) throws IOException {
      long catalogBytes = ProcessMemory.deletedMappedBytes("/catalog-");
      long catalogs =
          ProcessMemory.mappings("/catalog-").stream()
              .filter(it -> it.endsWith("(deleted)"))
              .count();
      long diskBytes = ProcessMemory.deletedMappedBytes(root.toString()) - catalogBytes;
      long evictions = 0;
      for (ModelCache cache : caches) {
        diskBytes += cache.stats().store().diskBytes();
        evictions += cache.stats().store().evictions();
      }
      for (Path file : Folders.files(root.resolve("tmp"))) {
        diskBytes += file.toFile().length();
      }
      String anonymous =
          Files.readAllLines(Path.of("/proc/self/status")).stream()
              .filter(line -> line.startsWith("RssAnon"))
              .findAny()
              .orElseThrow();
      Runtime heap = Runtime.getRuntime();
      System.out.printf(
          "churn minute=%d, native KiB=%d, direct KiB=%d, disk KiB=%d, mappings=%d, descriptors=%d,"
              + " evictions=%d, old catalogs KiB=%d, garbage MiB=%d%n",
          minute,
          Long.parseLong(anonymous.replaceAll("\\D", "")) - (heap.totalMemory() >> 10),
          ProcessMemory.directBytes() >> 10,
          diskBytes >> 10,
          ProcessMemory.mappings(root.toString()).size() - catalogs,
          new File("/proc/self/fd").list().length,
          evictions,
          catalogBytes >> 10,
          heap.totalMemory() - heap.freeMemory() >> 20);
    }
  }
}
