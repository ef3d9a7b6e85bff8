package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.s3.testing.FaultProxy;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Times filling an empty store by importing and by pulling, and counts a large manifest. */
@EnabledIfSystemProperty(named = "meshcache.benchmark", matches = "true")
class PullBenchmark {
  private static final int DELAY_MS = 20;
  private static final int JVMS = Integer.getInteger("jvms", 3);
  private static final int ROUNDS = 4;

  @TempDir Path directory;

  @Test
  void pullBesideImport() throws IOException {
    S3Server server = S3Server.shared();
    System.out.println(
        "| Models | Options | Import, first | Pull, first | Import, warm | Pull, warm | Pulled | Requests |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    try (FaultProxy proxy = new FaultProxy(server.endpoint())) {
      proxy.rule(
          request -> {
            Thread.sleep(DELAY_MS);
            return proxy.forward(request);
          });
      for (String folder : List.of("game", "large")) {
        for (boolean processed : List.of(false, true)) {
          compare(
              Corpus.root().resolve(folder),
              processed,
              S3Server.location(server.newPrefix()),
              proxy.endpoint());
        }
      }
    }
    System.out.printf(
        "%d cores, load average %.1f, Java %s%n",
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        Runtime.version());
  }

  private void compare(Path assets, boolean processed, String location, URI endpoint)
      throws IOException {
    Path built = Files.createTempDirectory(directory, "built");
    importAll(built, assets, processed);
    Transfer pulled;
    try (ModelStore store = ModelStore.open(built);
        ModelStore copy = ModelStore.open(Files.createTempDirectory(directory, "copy"));
        S3Remote remote = S3Server.remote(location, endpoint).open()) {
      remote.push(store, S3Remote.DEFAULT_TAG);
      pulled = remote.pull(copy, S3Remote.DEFAULT_TAG);
      assertThat(copy.keys()).isEqualTo(store.keys());
    }
    List<double[]> imports = new ArrayList<>();
    List<double[]> pulls = new ArrayList<>();
    for (int i = 0; i < JVMS; i++) {
      imports.add(time("import", assets, processed));
      pulls.add(time("pull", location, endpoint));
    }
    System.out.printf(
        Locale.ROOT,
        "| %d in `%s/` | %s | %.2f s | %.2f s | %.2f s | %.2f s | %.1f MB | %d |%n",
        pulled.models(),
        assets.getFileName(),
        processed ? "`--optimize --lods 0.5,0.25`" : "none",
        median(imports, 0),
        median(pulls, 0),
        median(imports, ROUNDS - 1),
        median(pulls, ROUNDS - 1),
        pulled.movedBytes() / 1e6,
        pulled.requests());
  }

  private double[] time(String job, Object first, Object second) throws IOException {
    return ChildJvm.of(
            PullBenchmark.class, job, Files.createTempDirectory(directory, job), first, second)
        .flags("-XX:TieredStopAtLevel=4")
        .output()
        .lines()
        .filter(line -> line.matches("\\d+"))
        .mapToDouble(nanos -> Long.parseLong(nanos) / 1e9)
        .toArray();
  }

  private static double median(List<double[]> runs, int round) {
    return runs.stream().mapToDouble(run -> run[round]).sorted().toArray()[runs.size() / 2];
  }

  /** Fills several empty stores in turn, and prints each one's nanoseconds from open to close. */
  public static void main(String[] args) {
    for (int round = 0; round < ROUNDS; round++) {
      Path directory = Path.of(args[1], "store" + round);
      long start = System.nanoTime();
      if (args[0].equals("import")) {
        importAll(directory, Path.of(args[2]), Boolean.parseBoolean(args[3]));
      } else {
        try (ModelStore store = ModelStore.open(directory);
            S3Remote remote = S3Server.remote(args[2], URI.create(args[3])).open()) {
          remote.pull(store, S3Remote.DEFAULT_TAG);
        }
      }
      System.out.println(System.nanoTime() - start);
    }
  }

  private static void importAll(Path store, Path assets, boolean processed) {
    ImportOptions options =
        processed
            ? ImportOptions.DEFAULT.withOptimize(true).withLods(0.5, 0.25)
            : ImportOptions.DEFAULT;
    try (ModelCache cache =
        ModelCache.builder(store).assetRoot(assets).importOptions(options).open()) {
      cache.preload(List.of(assets)).join();
      if (cache.keys().size() != cache.findModels(List.of(assets)).size()) {
        throw new IllegalStateException("not every model in " + assets + " was imported");
      }
    }
  }

  @Test
  void growth() {
    System.out.println(
        "| Models | Bytes | Bundles | Pages | Manifest | One change: objects | One change: bytes |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (int count : List.of(1_000, 10_000, 100_000, 1_000_000)) {
      List<Inventory.Summary> items = SyntheticModels.items(count, 1);
      long total = items.stream().mapToLong(Inventory.Summary::bytes).sum();
      int limit = SizeLimits.bundle(total, 0);
      SyntheticModels before = SyntheticModels.of(items, limit);
      SplittableRandom random = new SplittableRandom(2);
      List<ObjectId> moved = new ArrayList<>();
      int trials = 5;
      for (int trial = 0; trial < trials; trial++) {
        List<Inventory.Summary> edited = new ArrayList<>(items);
        int at = random.nextInt(count);
        edited.set(at, SyntheticModels.item(items.get(at).key(), random));
        SyntheticModels after = SyntheticModels.of(edited, limit);
        moved.addAll(SyntheticModels.added(before.bundles(), after.bundles()));
        moved.addAll(SyntheticModels.added(before.pages(), after.pages()));
      }
      System.out.printf(
          Locale.ROOT,
          "| %,d | %,.0f MB | %,d | %,d | %.2f MB | %.1f | %.1f MB |%n",
          count,
          total / 1e6,
          before.bundles().size(),
          before.pages().size(),
          SyntheticModels.bytes(before.pages()) / 1e6,
          moved.size() / (double) trials,
          SyntheticModels.bytes(moved) / 1e6 / trials);
    }
  }
}
