package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class EvictionTest {
  private static final long BUDGET = 2 << 20;

  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  private ModelStore bounded() {
    return stores.open(directory, builder -> builder.maxBytes(BUDGET));
  }

  private static void flood(ModelStore store, int models, Runnable afterEach) {
    for (int i = 0; i < models; i++) {
      store.put("cold" + i, Meshes.model(i % 40 == 39 ? 30_000 : 2000 + i, i));
      afterEach.run();
    }
  }

  /** A segment that a model pins takes disk on every system, but only on Windows keeps its name. */
  private long segmentBytes() {
    if (MappedFiles.canBeDeleted()) {
      return folderBytes();
    }
    StoreDirectory files = new StoreDirectory(directory);
    CurrentCatalog catalogs = CurrentCatalog.unshared(files);
    try {
      Catalog catalog = catalogs.live();
      return catalog.segments.numbers().stream()
          .mapToLong(number -> files.segment(catalog.id, number).toFile().length())
          .sum();
    } finally {
      catalogs.unmapAll();
    }
  }

  private long folderBytes() {
    return Stream.of(directory.resolve("segments").toFile().listFiles())
        .mapToLong(File::length)
        .sum();
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void theFolderIsWithinTheBudgetOnceNoModelPinsASegment() {
    flood(bounded(), 100, () -> {});
    MappedFiles.collectUntil("the evicted files are gone", () -> folderBytes() <= BUDGET);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void theBudgetHoldsAndModelsInUseStay() {
    ModelStore store = bounded();
    ModelStore other = stores.open(directory);
    List.of("frame", "elsewhere", "unread")
        .forEach(key -> store.put(key, Labelled.model(key, 1, 500)));
    flood(
        store,
        400,
        () -> {
          assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
          assertThat(Labelled.version("frame", store.getIfResident("frame"))).isEqualTo(1);
          assertThat(Labelled.version("elsewhere", other.get("elsewhere"))).isEqualTo(1);
        });
    assertThat(store.get("unread")).isNull();
    assertThat(store.get("cold399")).isNotNull();
    assertThat(store.stats().evictions()).isEqualTo(403 - store.keys().size());
    assertThat(store.stats().liveBytes()).isGreaterThan(BUDGET / 2);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void aModelWithASegmentOfItsOwnStaysWhileItIsInUse() {
    ModelStore store = bounded();
    ModelStore other = stores.open(directory);
    store.put("large", Labelled.model("large", 1, 30_000));
    flood(
        store,
        200,
        () -> {
          assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
          assertThat(other.get("large")).isNotNull();
        });
    assertThat(Labelled.version("large", store.get("large"))).isEqualTo(1);
    flood(store, 200, () -> {});
    assertThat(store.get("large")).isNull();
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void modelsOfJustOverHalfASegmentStillFillTheBudget() {
    // On Windows a Chronicle Map is a multiple of 64 KiB, which must be small beside a model.
    int scale = OS.WINDOWS.isCurrentOs() ? 6 : 1;
    ModelStore store = stores.open(directory, builder -> builder.maxBytes(scale * BUDGET));
    for (int i = 0; i < 50; i++) {
      store.put("m" + i, Meshes.model(scale * 9500 + i, i));
    }
    assertThat(store.stats().liveBytes()).isGreaterThan(scale * BUDGET * 3 / 4);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void aModelStaysResidentHoweverOftenAnotherStoreRelocatesIt() {
    ModelStore other = bounded();
    other.put("frame", Labelled.model("frame", 1, 500));
    ModelStore store = stores.open(directory);
    store.require("frame");
    List<Boolean> resident = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      // Few keys, so that the catalog does not grow.
      other.put("cold" + i % 20, Meshes.model(4000, i));
      resident.add(store.getIfResident("frame") != null);
    }
    assertThat(resident).containsOnly(true);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void theBudgetIsRecordedInTheStore() {
    assertThat(stores.open(directory).stats().maxBytes()).isEqualTo(4L << 30);
    flood(stores.open(directory, builder -> builder.maxBytes(ModelStore.UNLIMITED)), 150, () -> {});
    assertThat(stores.open(directory).stats().maxBytes()).isEqualTo(ModelStore.UNLIMITED);
    assertThat(segmentBytes()).isGreaterThan(BUDGET);
    bounded();
    assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
    ModelStore plain = stores.open(directory);
    plain.clear();
    assertThat(plain.stats().maxBytes()).isEqualTo(BUDGET);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void aModelPastTheBudgetEvictsNothing() {
    ModelStore store = bounded();
    store.put("small", Meshes.model(9, 0));
    ModelStoreTest.assertFails(
        StoreException.Reason.TOO_LARGE, () -> store.put("huge", Meshes.model(200_000, 0)));
    assertThat(store.keys()).containsExactly("small");
    assertThat(store.stats().failures()).isEqualTo(1);
    assertThat(store.put("nearly", Meshes.model(120_000, 0))).isNotNull();
    assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void moreWritersThanSegmentsStayWithinTheBudget() {
    List<ModelStore> writers = Stream.generate(this::bounded).limit(20).toList();
    for (int i = 0; i < 200; i++) {
      assertThat(
              Labelled.version(
                  "k" + i, writers.get(i % 20).put("k" + i, Labelled.model("k" + i, 1, 2000))))
          .isEqualTo(1);
      assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
    }
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void heldBuffersOutliveEverythingAndAreCountedAsPinned() {
    ModelStore store = bounded();
    Map<String, ByteBuffer> held = new HashMap<>();
    Consumer<String> hold =
        key -> held.put(key, positions(store.put(key, Labelled.model(key, 1, 900))));
    hold.accept("evicted");
    flood(store, 150, () -> {});
    assertThat(store.get("evicted")).isNull();
    List.of("replaced", "removed", "cleared").forEach(hold);
    store.put("replaced", Labelled.model("replaced", 2, 900));
    store.remove("removed");
    store.clear();
    hold.accept("closed");
    flood(store, 20, System::gc);
    assertThat(store.stats().pinnedBytes()).isGreaterThanOrEqualTo(BUDGET / 8);
    store.close();
    System.gc();
    held.forEach(
        (key, bytes) ->
            assertThat(bytes).as(key).isEqualTo(positions(Labelled.model(key, 1, 900).toModel())));
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void evictedSegmentsAreLetGoWithoutAnyCall() {
    ModelStore store = bounded();
    ModelStore other = stores.open(directory);
    other.put("a", Meshes.model(9, 0));
    WeakReference<Model> evicted = new WeakReference<>(store.get("a"));
    flood(other, 300, () -> {});
    Waiting.until(
        "the stale model is dropped",
        () -> {
          System.gc();
          return evicted.get() == null && store.stats().pinnedBytes() == 0;
        });
    assertThat(store.get("a")).isNull();
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void restoresAndEvictionsAreFlightRecorderEvents(@TempDir Path out) throws IOException {
    try (Recording recording = new Recording()) {
      recording.start();
      flood(bounded(), 100, () -> {});
      stores.open(directory).require("cold99");
      recording.dump(out.resolve("run.jfr"));
    }
    assertThat(RecordingFile.readAllEvents(out.resolve("run.jfr")))
        .anyMatch(
            event ->
                event.getEventType().getName().equals("dev.meshcache.Restore")
                    && event.getString("key").equals("cold99"))
        .anyMatch(
            event ->
                event.getEventType().getName().equals("dev.meshcache.Eviction")
                    && event.getInt("dropped") > 0);
  }

  private static ByteBuffer positions(Model model) {
    return Labelled.geometry(model).attribute("POSITION").bytes();
  }
}
