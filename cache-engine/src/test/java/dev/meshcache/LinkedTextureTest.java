package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bridge.Bridges;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.read.CatalogScan;
import dev.meshcache.testing.Addresses;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import dev.meshcache.testing.Textures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Textures are entries of their own, and every guarantee holds across the links to them. */
@Tag("slow")
class LinkedTextureTest {
  private static final long BUDGET = 2 << 20;

  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  private ModelStore bounded() {
    return stores.open(directory, builder -> builder.maxBytes(BUDGET));
  }

  private static void put(ModelStore store, String key, int side, int... seeds) {
    assertThat(Labelled.version(key, store.put(key, Textures.model(key, 1, side, seeds))))
        .isEqualTo(1);
  }

  private static long address(Model model, int image) {
    return Addresses.addressOf(model.images().get(image).pixels().level(0));
  }

  private long segmentBytes() {
    return Folders.files(directory.resolve("segments")).stream()
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  @Test
  void modelsInOtherSegmentsShareOneCopyAndCountsMeanModels() {
    ModelStore store = stores.open(directory);
    put(store, "a", 512, 1, 2, 1);
    store.put("filler", Meshes.model(100_000, 1));
    store.putAll(Map.of("b", Textures.model("b", 1, 512, 2)));
    store.remove("filler");

    ModelStore other = stores.open(directory);
    assertThat(address(other.require("b"), 0)).isEqualTo(address(other.require("a"), 1));
    assertThat(other.keys()).containsExactly("a", "b");
    assertThat(other.verify().checked()).isEqualTo(2);
    int texture = Textures.levels(1, 512).limit();
    assertThat(other.stats().models()).isEqualTo(2);
    assertThat(other.stats().hits()).isEqualTo(2);
    assertThat(other.stats().liveBytes()).isBetween(2L * texture, 2L * texture + 4000);
    assertThat(other.stats().sharedBytes()).isBetween((long) texture, texture + 2000L);
    assertThat(ModelAccess.entry(other.require("a")).textures().keySet())
        .hasSize(2)
        .allMatch(key -> other.get(key) == null);
  }

  @Test
  void aTextureOutlivesItsModelUntilUnlinkedOnesAreDropped() {
    ModelStore store = stores.open(directory);
    put(store, "a", 64, 1, 2);
    long first = address(store.require("a"), 0);
    store.remove("a");
    put(store, "b", 64, 1);
    assertThat(address(store.require("b"), 0)).isEqualTo(first);

    TextureStore textures = new TextureStore(store);
    assertThat(textures.find("id2x64", false, Lease.FOREVER)).isNotNull();
    StoreAccess.dropUnlinkedTextures(store);
    assertThat(textures.find("id2x64", false, Lease.FOREVER)).isNull();
    assertThat(Labelled.version("b", store.get("b"))).isEqualTo(1);
  }

  @Test
  void otherBytesUnderATexturesKeyMakeItsModelsMisses() {
    ModelStore store = stores.open(directory);
    ModelStore other = stores.open(directory);
    put(store, "a", 64, 1);
    Model held = other.require("a");
    store.put(
        "b",
        Labelled.model("b", 1, 9).toBuilder()
            .images(List.of(Textures.image("id1x64", 2, 64)))
            .build());

    assertThat(other.getIfResident("a")).isNull();
    assertThat(other.get("a")).isNull();
    assertThat(other.keys()).containsExactly("b");
    assertThat(Labelled.version("b", other.get("b"))).isEqualTo(1);
    assertThat(Labelled.version("a", held)).isEqualTo(1);
  }

  /** The textures fill whole segments, or share them, or each have their own. */
  @ParameterizedTest
  @CsvSource({"128, 50", "256, 12", "512, 4", "1024, 1", "32, 2"})
  void evictionKeepsTheTexturesOfModelsInUse(int side, int count) {
    ModelStore store = bounded();
    ModelStore other = stores.open(directory);
    put(store, "frame", side, IntStream.range(0, count).toArray());
    put(store, "elsewhere", side, 0);

    for (int i = 0; i < 150; i++) {
      assertThat(Labelled.version("frame", store.getIfResident("frame")))
          .as("before %d", i)
          .isEqualTo(1);
      assertThat(Labelled.version("elsewhere", other.get("elsewhere")))
          .as("before %d", i)
          .isEqualTo(1);
      put(store, "cold" + i, i % 10 == 9 ? 512 : 256, 1000 + i);
      assertThat(segmentBytes()).isLessThanOrEqualTo(BUDGET);
    }
    assertThat(store.keys()).contains("frame", "elsewhere", "cold149").doesNotContain("cold80");
    assertThat(store.keys()).allMatch(key -> other.get(key) != null);
  }

  @ParameterizedTest
  @CsvSource({"110, 128", "80, 512"})
  void texturesInUseStayThoughEverySegmentHoldsMany(int hot, int coldSide) {
    ModelStore store = bounded();
    for (int i = 0; i < hot + 120; i++) {
      if (i < hot) {
        put(store, "hot" + i, 128, i);
      }
      if (i >= hot || i % 2 == 0) {
        put(store, "cold" + i, i < hot ? 128 : coldSide, 1000 + i);
      }
      for (int j = 0; j <= Math.min(i, hot - 1); j++) {
        assertThat(store.get("hot" + j)).as("hot%d after %d", j, i).isNotNull();
      }
    }
    assertThat(store.stats().evictions())
        .isPositive()
        .isLessThanOrEqualTo(hot * 3L / 2 + 120 - store.keys().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 300, 430, 460, 600, 900})
  void aModelOfUpToHalfTheBudgetIsStoredWhateverItsTexturesSize(int side) {
    ModelStore store = bounded();
    int count = (int) ((BUDGET / 2 - 20_000) / Textures.levels(0, side).limit());
    for (int round = 0; round < 3; round++) {
      put(store, "m" + round, side, IntStream.range(round * count, (round + 1) * count).toArray());
    }
  }

  @Test
  void aTextureThatAModelLinksToWhileUnlinkedOnesAreDroppedStays() {
    ModelStore store = stores.open(directory);
    put(store, "a", 64, 1, 2);
    store.remove("a");
    CatalogScan.Unlinked unlinked =
        Bridges.<ModelStore, Model>store(ModelStore.class).entries(store).scan().unlinkedTextures();
    assertThat(unlinked.stillUnlinked()).hasSize(2);
    put(stores.open(directory), "b", 64, 1);
    assertThat(unlinked.stillUnlinked()).hasSize(1);
  }

  @Test
  void aNewModelKeepsTheOldTextureThatItLinksTo() {
    ModelStore store = bounded();
    for (int i = 0; i < 200; i++) {
      put(store, "m" + i, 256, 0, 1 + i);
      assertThat(store.keys()).contains("m" + Math.max(0, i - 10));
    }
  }

  @Test
  void aModelWhoseTexturesPassTheBudgetEvictsNothing() {
    ModelStore store = bounded();
    put(store, "small", 64, 1);
    assertThatThrownBy(() -> put(store, "huge", 1024, 1, 2, 3, 4))
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.TOO_LARGE))
        .hasMessageContainingAll("huge", "textures", "budget");
    assertThat(store.keys()).containsExactly("small");
    assertThat(store.stats().evictions()).isZero();
  }

  @Test
  void aDamagedTextureIsNamedByItsModelsAndOnePutHealsThemAll(@TempDir Path copy)
      throws IOException {
    try (ModelStore store = ModelStore.open(directory)) {
      put(store, "a", 64, 1, 2);
      put(store, "b", 64, 1);
      put(store, "c", 64, 2);
    }
    ByteBuffer segment = Mappings.map(Folders.files(directory.resolve("segments")).get(0), true);
    ByteBuffer levels = Textures.levels(1, 64);
    int at = 0;
    while (!segment.slice(at, levels.limit()).equals(levels)) {
      at += 64;
    }
    segment.put(at, (byte) ~segment.get(at));
    Folders.copy(directory, copy);
    try (ModelStore store = ModelStore.open(copy)) {
      assertThat(store.repair().damaged())
          .extracting(Verdict.Damage::key)
          .containsExactly("a", "b");
      assertThat(store.verify().isSound()).isTrue();
      assertThat(store.keys()).containsExactly("c");
    }

    ModelStore store = stores.open(directory);
    assertThatThrownBy(() -> store.require("b"))
        .hasMessageContainingAll("b: ", "texture:", "checksum");
    assertThat(store.verify().checked()).isEqualTo(3);
    put(store, "a", 64, 1, 2);
    assertThat(Labelled.version("b", store.get("b"))).isEqualTo(1);
  }

  @Test
  void aFlippedBitInAnyByteGivesTheRightPixelsOrAMissThatVerifyAgreesWith() throws IOException {
    try (ModelStore store = ModelStore.builder(directory).maxBytes(160 << 10).open()) {
      put(store, "a", 8, 1, 2);
    }
    int misses = 0;
    for (Path file : Folders.files(directory)) {
      ByteBuffer bytes = Mappings.map(file, true);
      for (int at = 0; at < bytes.capacity(); at++) {
        // Stretches of zeros are free room.
        if (at % 8 == 0 && at + 8 <= bytes.capacity() && bytes.getLong(at) == 0) {
          at += 7;
          continue;
        }
        bytes.put(at, (byte) (bytes.get(at) ^ 1 << at % 8));
        try (ModelStore store = ModelStore.openReadOnly(directory)) {
          Model model = store.get("a");
          Verdict verdict = store.verify();
          if (Labelled.version("a", model) == -1) {
            misses++;
            assertThat(verdict.checked() - verdict.damaged().size())
                .as("byte %d of %s", at, file)
                .isNotPositive();
            // A push refuses what is listed and cannot be read, so damage must hide no key.
            assertThat(
                    store.keys().contains("a")
                        || verdict.damaged().stream().noneMatch(it -> it.key().equals("a")))
                .isTrue();
          } else {
            assertThat(model.images()).hasSize(2);
          }
        }
        bytes.put(at, (byte) (bytes.get(at) ^ 1 << at % 8));
      }
    }
    assertThat(misses).isGreaterThan(700);
  }

  @Test
  void theFilesAtEveryStepOfAPutHoldTheOldModelOrTheNew(@TempDir Path images) {
    ModelStore store = stores.open(directory);
    put(store, "a", 64, 1);
    List<Path> copies = new ArrayList<>();
    CrashPoints.observer =
        step -> {
          copies.add(images.resolve("image" + copies.size()));
          Folders.copy(directory, copies.get(copies.size() - 1));
        };
    try {
      store.put("a", Textures.model("a", 2, 64, 1, 2, 3));
    } finally {
      CrashPoints.observer = null;
    }
    Set<Long> versions = new HashSet<>();
    for (Path copy : List.copyOf(copies)) {
      try (ModelStore crashed = ModelStore.openReadOnly(copy)) {
        versions.add(Labelled.version("a", crashed.get("a")));
        assertThat(crashed.verify().damaged()).isEmpty();
      }
    }
    assertThat(versions).containsExactlyInAnyOrder(1L, 2L);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "ALL"})
  void packsAndBundlesHoldEachTextureOnce(Compression compression) {
    Map<String, Model> models = new TreeMap<>();
    for (String key : List.of("a", "b", "c")) {
      models.put(
          key,
          Textures.model(key, 1, 512, 1).toBuilder().compression(compression).build().toModel());
    }
    ByteArrayOutputStream bundle = new ByteArrayOutputStream();
    Bundles.write(models, Channels.newChannel(bundle));
    Packs.write(directory, models);

    int texture = Textures.levels(1, 512).limit();
    assertThat(List.of((long) bundle.size(), segmentBytes()))
        .allMatch(size -> size < texture * 5L / 4);
    Map<String, Model> unbundled = Bundles.read(ByteBuffer.wrap(bundle.toByteArray()));
    ModelStore pack = stores.open(directory);
    assertThat(pack.keys()).containsExactlyElementsOf(unbundled.keySet()).hasSize(3);
    models.forEach(
        (key, model) ->
            assertThat(ModelDigest.of(model))
                .isEqualTo(ModelDigest.of(pack.require(key)))
                .isEqualTo(ModelDigest.of(unbundled.get(key))));
  }
}
