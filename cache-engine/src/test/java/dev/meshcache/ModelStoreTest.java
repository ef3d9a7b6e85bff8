package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.StoreException.Reason;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelStoreTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  static void assertFails(Reason reason, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            StoreException.class, e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
  }

  @Test
  void randomOperationsOnTwoStoresMatchAHashMap() {
    ModelStore[] both = {stores.open(directory), stores.open(directory)};
    Map<String, Long> expected = new HashMap<>();
    Random random = new Random(7);
    for (long step = 0; step < 4000; step++) {
      int which = random.nextInt(2);
      ModelStore store = both[which];
      String key = "k" + random.nextInt(150);
      int choice = random.nextInt(1000);
      if (choice < 200) {
        assertThat(
                Labelled.version(
                    key, store.put(key, Labelled.model(key, step, 3 + random.nextInt(900)))))
            .isEqualTo(step);
        expected.put(key, step);
      } else if (choice < 240) {
        assertThat(store.remove(key)).isEqualTo(expected.remove(key) != null);
      } else if (choice < 242) {
        store.clear();
        expected.clear();
      } else if (choice < 247) {
        store.close();
        both[which] = stores.open(directory);
      } else if (choice < 260) {
        assertThat(store.keys()).containsExactlyInAnyOrderElementsOf(expected.keySet());
      } else if (choice < 500) {
        assertThat(Labelled.version(key, store.getIfResident(key))).isIn(-1L, expected.get(key));
      } else {
        assertThat(Labelled.version(key, store.get(key)))
            .as("step %d", step)
            .isEqualTo(expected.getOrDefault(key, -1L));
      }
    }
  }

  @Test
  void changesInAnotherProcessAreSeenByTheNextRead() throws IOException {
    ModelStore store = stores.open(directory);
    List.of("a", "b", "c").forEach(key -> store.put(key, Labelled.model(key, 1, 9)));
    Process other = ChildJvm.of(Other.class, directory).start();
    try {
      assertThat(other.inputReader().readLine()).isEqualTo("changed");
      assertThat(store.getIfResident("a")).isNull();
      assertThat(Labelled.version("a", store.get("a"))).isEqualTo(2);
      assertThat(store.get("b")).isNull();
      assertThat(store.getIfResident("c")).isNotNull();
      other.getOutputStream().close();
      assertThat(other.inputReader().readLine()).isEqualTo("cleared");
      assertThat(store.getIfResident("c")).isNull();
      assertThat(store.get("a")).isNull();
      assertThat(Labelled.version("a", store.put("a", Labelled.model("a", 3, 9)))).isEqualTo(3);
    } finally {
      other.destroyForcibly();
    }
  }

  static final class Other {
    public static void main(String[] args) throws IOException {
      try (ModelStore store = ModelStore.open(Path.of(args[0]))) {
        store.put("a", Labelled.model("a", 2, 9));
        store.remove("b");
        System.out.println("changed");
        System.in.readAllBytes();
        store.clear();
        System.out.println("cleared");
      }
    }
  }

  @Test
  void manyStoresCreateOneDirectoryAtOnce() {
    for (int round = 0; round < 10; round++) {
      Path fresh = directory.resolve("store" + round);
      CyclicBarrier start = new CyclicBarrier(6);
      ExecutorService threads = Executors.newFixedThreadPool(6);
      IntStream.range(0, 6)
          .mapToObj(
              i ->
                  CompletableFuture.runAsync(
                      () -> {
                        try {
                          start.await();
                        } catch (Exception e) {
                          throw new AssertionError(e);
                        }
                        try (ModelStore store = ModelStore.open(fresh)) {
                          IntStream.range(0, 20)
                              .forEach(n -> store.put(i + "-" + n, Meshes.model(9, n)));
                        }
                      },
                      threads))
          .toList()
          .forEach(CompletableFuture::join);
      threads.shutdown();
      assertThat(stores.open(fresh).keys()).hasSize(120);
    }
  }

  @Test
  void aResidentModelStaysResidentWhileTheCatalogGrows() {
    ModelStore store = stores.open(directory);
    Model first = store.put("first", Meshes.model(9, 0));
    IntStream.range(0, 900).forEach(i -> store.put("m" + i, Meshes.model(9, i)));
    MappedFiles.awaitDeletion(directory.resolve("catalog-1"));
    assertThat(store.getIfResident("first")).isSameAs(first).isSameAs(store.get("first"));
  }

  @Test
  @Tag("slow")
  void putAllStoresReplacesAndEvictsAsSinglePutsDo() {
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(16 << 20));
    ModelStore other = stores.open(directory);
    for (int version = 1; version <= 4; version++) {
      Map<String, ModelData> models = new LinkedHashMap<>();
      for (int i = 0; i < 1500; i++) {
        models.put("k" + i, Labelled.model("k" + i, version, i == 700 ? 200_000 : 3 + i % 300));
      }
      store.putAll(models);
      for (String key : models.keySet()) {
        assertThat(Labelled.version(key, other.get(key))).as(key).isEqualTo(version);
      }
    }
    store.putAll(Map.of());
    assertFails(Reason.TOO_LARGE, () -> store.putAll(Map.of("huge", Meshes.model(1_500_000, 0))));
    assertThat(store.keys()).hasSize(1500);
  }

  @Test
  void putAllNamesTheModelThatIsTooLarge() {
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(1 << 20));
    Map<String, ModelData> models =
        Map.of("small", Meshes.model(9, 0), "huge", Meshes.model(100_000, 0));
    assertThatThrownBy(() -> store.putAll(models)).hasMessageStartingWith("cannot store huge: ");
  }

  @Test
  void equalStreamsAreStoredOnce() {
    ModelStore store = stores.open(directory);
    Geometry shared = Meshes.strip(3000, 0);
    store.put("a", ModelData.of(shared));
    long alone = store.stats().liveBytes();
    Model twin = store.put("b", ModelData.of(shared, Meshes.strip(3000, 0)));
    assertThat(store.stats().liveBytes()).isLessThan(alone + 1000);
    assertThat(store.stats().sharedBytes()).isGreaterThan(42_000);
    assertThat(Labelled.geometry(twin).contentId())
        .isEqualTo(shared.contentId())
        .isNotEqualTo(Meshes.strip(3000, 3).contentId());
    store.remove("a");
    store.remove("b");
    assertThat(store.stats().deadBytes()).isGreaterThan(alone);
  }

  @Test
  void aReopenedStoreFillsTheSegmentThatItLeft() {
    for (int i = 0; i < 5; i++) {
      try (ModelStore store = ModelStore.open(directory)) {
        store.put("m" + i, Meshes.model(100, i));
      }
    }
    assertThat(stores.open(directory).stats().segments()).isEqualTo(1);
  }

  @Test
  void keysAreAnyWellFormedText() {
    ModelStore store = stores.open(directory);
    List<String> keys = List.of("", "../a/b", "a?", "дерево 🌲", "a\0b\n", "x".repeat(65_535));
    keys.forEach(key -> store.put(key, Labelled.model(key, 1, 3)));
    ModelStore other = stores.open(directory);
    keys.forEach(key -> assertThat(Labelled.version(key, other.get(key))).isEqualTo(1));
    assertThat(other.get("a\uD800")).isNull();
    assertThatThrownBy(() -> store.put("a\uD800", Meshes.model(3, 0)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", "segments/notes.txt", "catalog-1", "sub/file"})
  void aForeignDirectoryIsRefusedUntouched(String name) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), "the user's own file");
    Map<String, String> before = Folders.snapshot(directory);
    assertFails(Reason.NOT_A_STORE, () -> ModelStore.builder(directory).maxBytes(1 << 20).open());
    assertFails(Reason.NOT_A_STORE, () -> ModelStore.open(directory.resolve(name)));
    assertThat(Folders.snapshot(directory)).isEqualTo(before);
  }

  @Test
  void aReadOnlyStoreWritesNothing() {
    try (ModelStore store = ModelStore.open(directory)) {
      store.put("a", Meshes.model(9, 0));
    }
    Map<String, String> before = Folders.snapshot(directory);
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      assertThat(store.get("a")).isNotNull();
      assertFails(Reason.ABSENT, () -> store.require("b"));
      assertFails(Reason.READ_ONLY, () -> store.put("b", Meshes.model(9, 0)));
      assertFails(Reason.READ_ONLY, store::clear);
    }
    assertThat(Folders.snapshot(directory)).isEqualTo(before);
    assertFails(Reason.NOT_A_STORE, () -> ModelStore.openReadOnly(directory.resolve("missing")));
  }

  @Test
  void aDirectoryDeletedWhileOpenIsMadeAgain() {
    MappedFiles.assumeDeletable();
    Path inner = directory.resolve("store");
    ModelStore store = stores.open(inner);
    Model held = store.put("a", Labelled.model("a", 1, 900));
    Folders.delete(inner);
    store.put("b", Labelled.model("b", 1, 900));
    assertThat(store.get("a")).isNull();
    assertThat(Labelled.version("a", held)).isEqualTo(1);
    assertThat(Labelled.version("b", stores.open(inner).get("b"))).isEqualTo(1);
  }

  @Test
  void anInterruptedThreadCanDoEverythingAndStaysInterrupted() {
    Thread.currentThread().interrupt();
    try {
      try (ModelStore store = ModelStore.open(directory)) {
        store.put("a", Labelled.model("a", 1, 9));
      }
      ModelStore store = stores.open(directory);
      assertThat(Labelled.version("a", store.get("a"))).isEqualTo(1);
      assertThat(store.remove("a")).isTrue();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aClosedStoreSaysSo() {
    ModelStore store = stores.open(directory);
    store.put("a", Meshes.model(3, 0));
    store.close();
    assertThatThrownBy(() -> store.get("a"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("closed");
    assertThat(store.getIfResident("a")).isNull();
  }
}
