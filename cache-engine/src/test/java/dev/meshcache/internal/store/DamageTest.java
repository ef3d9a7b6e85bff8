package dev.meshcache.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.Verdict;
import dev.meshcache.Verification;
import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(1800)
class DamageTest {
  private static final boolean LONG = Boolean.getBoolean("meshcache.long");
  private static final Map<String, Long> VERSIONS = Map.of("a", 2L, "b", 1L, "gone", -1L);

  @TempDir Path temp;
  private Path sound;
  private int copies;

  @BeforeEach
  void makeASmallStoreWithAReplacedAndARemovedModel() {
    sound = temp.resolve("sound");
    try (ModelStore store = ModelStore.builder(sound).maxBytes(160 << 10).open()) {
      for (String key : List.of("a", "b", "gone")) {
        store.put(key, Labelled.model(key, 1, 9));
      }
      store.put("a", Labelled.model("a", 2, 9));
      store.remove("gone");
    }
  }

  @Test
  @Tag("slow")
  void aFlippedBitInAnyByteGivesTheRightBytesOrAMiss() throws IOException {
    int misses = 0;
    for (Path file : Folders.files(sound)) {
      ByteBuffer bytes = Mappings.map(file, true);
      for (int at = 0; at < bytes.capacity(); at++) {
        byte original = bytes.get(at);
        bytes.put(at, (byte) (original ^ 1 << at % 8));
        int missed = missesIn(sound);
        misses += missed;
        if (LONG || at % (missed > 0 ? 23 : original != 0 ? 37 : 307) == 0) {
          heal(copy());
        }
        bytes.put(at, original);
        if (at % 4000 == 0) {
          // Each opening leaves mappings behind, and a process may have only so many.
          System.gc();
        }
      }
    }
    assertThat(misses).isGreaterThan(500);
  }

  @Test
  void aDamagedSegmentRowCostsNoModel() throws IOException {
    ByteBuffer catalog = Mappings.map(sound.resolve("catalog-1"), true);
    catalog.put(CatalogHeader.BYTES, (byte) ~catalog.get(CatalogHeader.BYTES));
    try (ModelStore store = ModelStore.open(sound)) {
      store.put("new", Labelled.model("new", 1, 9));
      assertThat(store.keys()).containsExactly("a", "b", "new");
    }
    assertThat(missesIn(sound)).isZero();
  }

  @Test
  void filesCutShortOrDeletedAreHealed() throws IOException {
    for (Path file : Folders.files(sound)) {
      long size = Files.size(file);
      for (long length :
          new long[] {-1, 0, 1, 15, 16, 127, 128, size / 4, size / 2, size - 4096, size - 1}) {
        Path store = copy();
        Path victim = store.resolve(sound.relativize(file));
        if (length < 0) {
          Files.delete(victim);
        } else if (length < size) {
          truncate(victim, length);
        }
        heal(store);
      }
    }
  }

  @Test
  void zeroedPagesAreHealed() throws IOException {
    for (Path file : Folders.files(sound)) {
      for (int page : new int[] {512, 4096}) {
        for (int at = 0; at < Files.size(file); at += page) {
          Path store = copy();
          ByteBuffer bytes = Mappings.map(store.resolve(sound.relativize(file)), true);
          bytes.put(at, new byte[Math.min(page, bytes.capacity() - at)]);
          heal(store);
        }
      }
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be cut short")
  void aSegmentCutShortWhileMappedIsAMissForARestore() throws IOException {
    try (ModelStore store = ModelStore.open(sound)) {
      assertThat(store.get("a")).isNotNull();
      truncate(segment(), 100);
      assertThat(store.get("b")).isNull();
      assertThat(Labelled.version("b", store.put("b", Labelled.model("b", 5, 9)))).isEqualTo(5);
    }
  }

  @Test
  void verifyNamesTheDamageAndRepairDropsOnlyThat() throws IOException {
    flipAPositionOf("b");
    try (ModelStore store = ModelStore.open(sound)) {
      assertThatThrownBy(() -> store.require("b"))
          .hasMessageContainingAll("b: ", ".cmap", "checksum");
      assertThat(store.stats().damagedMisses()).isEqualTo(1);
      assertThat(store.verify().checked()).isEqualTo(2);
      assertThat(store.repair().damaged()).extracting(Verdict.Damage::key).containsExactly("b");
      assertThat(store.verify().isSound()).isTrue();
      assertThat(store.keys()).containsExactly("a");
    }
  }

  @Test
  void headersVerificationTrustsOnlyCleanSegments() throws IOException {
    flipAPositionOf("b");
    try (ModelStore store = ModelStore.builder(sound).verification(Verification.HEADERS).open()) {
      assertThat(store.get("b")).isNotNull();
    }
    Catalog catalog = new CurrentCatalog(new StoreDirectory(sound), true).live();
    SegmentTable.Row row = catalog.segments.list().get(0);
    catalog.segments.put(row.with(SegmentTable.State.OWNED, row.fill()));
    try (ModelStore store = ModelStore.builder(sound).verification(Verification.HEADERS).open()) {
      assertThat(store.get("b")).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void anOlderStoreIsReplaced(int version) throws IOException {
    setCatalogVersion(version);
    try (ModelStore store = ModelStore.open(sound)) {
      assertThatThrownBy(() -> store.require("a")).hasMessageContaining("version " + version);
      assertThat(store.stats().oldVersionMisses()).isEqualTo(1);
    }
    heal(sound);
  }

  @Test
  void anOlderEntryIsAMiss() throws IOException {
    Catalog catalog = new CurrentCatalog(new StoreDirectory(sound), false).live();
    long location = catalog.location(catalog.find(Key.hash(Key.encode("a"), catalog.id)));
    Mappings.map(segment(), true).putInt(Location.offset(location) + 4, 3);
    try (ModelStore store = ModelStore.open(sound)) {
      assertThatThrownBy(() -> store.require("a"))
          .isInstanceOfSatisfying(
              StoreException.class,
              e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.OLD_VERSION));
    }
    heal(sound);
  }

  @Test
  void aLaterStoreIsRefusedUntouched() throws IOException {
    setCatalogVersion(5);
    Map<String, String> before = Folders.snapshot(sound);
    assertThatThrownBy(() -> ModelStore.builder(sound).maxBytes(1).open())
        .hasMessageContainingAll("version 5", "version 4", "catalog-");
    assertThatThrownBy(() -> ModelStore.openReadOnly(sound)).isInstanceOf(StoreException.class);
    assertThat(Folders.snapshot(sound)).isEqualTo(before);
  }

  private void setCatalogVersion(int version) throws IOException {
    ByteBuffer bytes = Mappings.map(sound.resolve("catalog-1"), true).putInt(8, version);
    bytes.putInt(12, Checksum.of(bytes, 0, 12));
  }

  private void flipAPositionOf(String key) throws IOException {
    ByteBuffer positions =
        Labelled.geometry(Labelled.model(key, 1, 9).toModel()).attribute("POSITION").bytes();
    ByteBuffer bytes = Mappings.map(segment(), true);
    int at = 0;
    while (!bytes.slice(at, positions.capacity()).equals(positions)) {
      at += 64;
    }
    bytes.put(at, (byte) ~bytes.get(at));
  }

  private Path segment() {
    return Folders.files(sound.resolve("segments")).get(0);
  }

  private static void truncate(Path file, long length) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(length);
    }
  }

  private Path copy() {
    Path copy = temp.resolve("copy" + copies++);
    Folders.copy(sound, copy);
    return copy;
  }

  private static int missesIn(Path directory) {
    int misses = 0;
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      for (Map.Entry<String, Long> expected : VERSIONS.entrySet()) {
        long found = Labelled.version(expected.getKey(), store.get(expected.getKey()));
        assertThat(found).isIn(expected.getValue(), -1L);
        misses += found == expected.getValue() ? 0 : 1;
      }
    }
    return misses;
  }

  /** Does what a loader does, and then deletes the store. */
  private static void heal(Path directory) {
    missesIn(directory);
    try (ModelStore store = ModelStore.open(directory)) {
      Model held = store.get("b");
      VERSIONS.forEach(
          (key, version) -> {
            if (version > 0 && store.get(key) == null) {
              store.put(key, Labelled.model(key, version, 9));
            }
          });
      store.put("new", Labelled.model("new", 1, 9));
      assertThat(Labelled.version("b", held)).isIn(1L, -1L);
      store.repair();
      assertThat(store.verify().damaged()).isEmpty();
    }
    assertThat(missesIn(directory)).isZero();
    Folders.discard(directory);
  }
}
