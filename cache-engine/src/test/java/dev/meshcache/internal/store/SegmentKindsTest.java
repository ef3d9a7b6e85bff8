package dev.meshcache.internal.store;

import static dev.meshcache.SegmentKind.CHRONICLE;
import static dev.meshcache.SegmentKind.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.StoreStats;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.SegmentTable.Row;
import dev.meshcache.internal.store.layout.SegmentTable.State;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.MappedFiles;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Waiting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What differs between the two kinds of segment, and how they share a store. */
@Tag("chronicle")
class SegmentKindsTest {
  @TempDir Path directory;

  @Test
  void bothKindsMixAndEvictEachOther() {
    try (ModelStore plain = ModelStore.builder(directory).maxBytes(2 << 20).segments(PLAIN).open();
        ModelStore chronicle = open(CHRONICLE)) {
      plain.put("hot", Labelled.model("hot", 1, 30));
      for (int i = 0; i < 200; i++) {
        ModelStore writer = i / 50 % 2 == 0 ? plain : chronicle;
        ModelStore reader = writer == plain ? chronicle : plain;
        writer.put("m" + i, Labelled.model("m" + i, i, 2000));
        assertThat(Labelled.version("m" + i, reader.get("m" + i))).isEqualTo(i);
        assertThat(Labelled.version("hot", reader.get("hot"))).isOne();
        assertThat(rows().stream().mapToLong(Row::fileBytes).sum()).isLessThanOrEqualTo(2 << 20);
      }

      // If the last fifty took over a second, the idle plain segment was released and evicted.
      plain.put("last", Labelled.model("last", 1, 30));
      StoreStats stats = plain.stats();
      assertThat(stats.segments(PLAIN)).isPositive();
      assertThat(stats.segments(CHRONICLE))
          .isPositive()
          .isEqualTo(stats.segments() - stats.segments(PLAIN));
      assertThat(stats.evictions()).isPositive();
      assertThat(chronicle.stats().evictions()).isPositive();
      assertThat(plain.verify().damaged()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWriterAdoptsOnlyItsOwnKindAndSharesItsRecords(SegmentKind kind) {
    ModelData model = Meshes.model(3000, 0);
    for (String key : List.of("a", "b", "c")) {
      try (ModelStore store = open(kind)) {
        store.put(key, model);
      }
    }
    try (ModelStore other = open(kind == PLAIN ? CHRONICLE : PLAIN)) {
      assertThat(other.stats().segments()).isOne();
      assertThat(other.stats().sharedBytes()).isGreaterThan(2 * 3000 * 12);
      assertThat(other.stats().deadBytes()).isZero();

      other.put("d", model);
    }

    assertThat(rows()).extracting(Row::state).containsExactly(State.CLEAN, State.CLEAN);
  }

  /** A release that knows only Chronicle Maps would adopt a row with room for a record. */
  @Test
  void aPlainRowOffersNoRoomToAnEarlierRelease() {
    try (ModelStore store = open(PLAIN)) {
      store.put("a", Meshes.model(9, 0));
    }

    assertThat(rows())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.fill().freeRecords()).isZero();
              assertThat(row.fill().indexBytes()).isNegative();
            });
    assertThat(Folders.files(directory.resolve("segments")))
        .singleElement()
        .asString()
        .endsWith("-1.cmap");
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedRowIsListedAgainWithItsKind(SegmentKind kind) throws IOException {
    try (ModelStore store = open(kind)) {
      store.put("a", Meshes.model(9, 0));
    }
    ByteBuffer catalog = Mappings.map(directory.resolve("catalog-1"), true);
    catalog.put(CatalogHeader.BYTES, (byte) ~catalog.get(CatalogHeader.BYTES));

    try (ModelStore store = open(kind)) {
      store.put("b", Meshes.model(9, 1));
      assertThat(store.stats().segments(kind)).isEqualTo(2);
    }
  }

  @Test
  void aRunOfPutsFindsItsNextChronicleMapMadeAndLeavesNoEmptyOne() {
    try (ModelStore store = open(CHRONICLE)) {
      int next = 0;
      while (next == 0 || rows().size() == 1) {
        store.put("m" + next, Meshes.model(2000, next++));
      }
      assertThat(rows().get(1).fill().usedBytes()).isZero();

      while (rows().get(1).fill().usedBytes() == 0) {
        store.put("m" + next, Meshes.model(2000, next++));
      }
      assertThat(rows()).hasSize(2);

      while (rows().size() == 2) {
        store.put("m" + next, Meshes.model(2000, next++));
      }
    }

    assertThat(rows()).extracting(Row::state).containsExactly(State.CLEAN, State.CLEAN);
    assertThat(Folders.files(directory.resolve("segments"))).hasSize(2);
  }

  @Test
  void aSegmentThatWasMadeAheadAndDeletedIsMadeAgain() throws IOException {
    MappedFiles.assumeDeletable();
    Path segments = directory.resolve("segments");
    try (ModelStore store = open(CHRONICLE)) {
      for (int i = 0; i == 0 || rows().size() == 1; i++) {
        store.put("m" + i, Meshes.model(2000, i));
      }
      Waiting.until(
          "it is made",
          () ->
              Thread.getAllStackTraces().keySet().stream()
                  .noneMatch(thread -> thread.getName().equals("meshcache-segment")));
      for (Path file : Folders.files(segments)) {
        Files.delete(file);
      }

      assertThat(Labelled.version("a", store.put("a", Labelled.model("a", 1, 30)))).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theEmptySegmentOfADeadWriterGoesWithItsRow(SegmentKind kind) throws IOException {
    try (ModelStore store = open(kind)) {
      store.put("a", Meshes.model(9, 0));
    }
    StoreDirectory files = new StoreDirectory(directory);
    Catalog catalog = new CurrentCatalog(files, true).live();
    catalog.segments.put(new Row(2, 4096, State.OWNED, SegmentTable.Fill.empty(kind == PLAIN)));
    catalog.header.nextSegment(3);
    Files.write(files.segment(catalog.id, 2), new byte[4096]);

    try (ModelStore store = open(kind)) {
      store.put("b", Meshes.model(9, 1));
    }

    assertThat(rows()).extracting(Row::number).containsExactly(1);
    assertThat(files.segmentNumbers(catalog.id)).containsExactly(1);
  }

  @Test
  void theTwoKindsOfPackHaveDifferentIds() {
    Map<String, Model> models = Map.of("a", Meshes.model(9, 0).toModel());
    Set<Long> ids = new HashSet<>();
    for (SegmentKind kind : SegmentKind.values()) {
      Path pack = directory.resolve(kind.name());
      try (ModelStore like = ModelStore.builder(pack).segments(kind).open()) {
        Packs.write(pack, models, like);
        assertThat(like.stats().segments(kind)).isOne();
      }
      ids.add(new CurrentCatalog(new StoreDirectory(pack), false).live().id);
    }

    assertThat(ids).hasSize(2);
  }

  private ModelStore open(SegmentKind kind) {
    return ModelStore.builder(directory).segments(kind).open();
  }

  private List<Row> rows() {
    return new CurrentCatalog(new StoreDirectory(directory), false).live().segments.list();
  }
}
